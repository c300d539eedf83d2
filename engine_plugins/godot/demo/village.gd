extends Node2D
## The demo's game: a purse, four errands, the tools that they need, and saves.

const Hud := preload("hud.gd")
const PersonaEditor := preload("persona_editor.gd")
const REPAIR_PRICE := 8
const DESSERT_TIP := 1
const ERRANDS := {
	"sword": "Ask Chen to repair your sword.",
	"tour": "Ask Tobin to show you around.",
	"dessert": "Take Mabel's order.",
	"rumour": "Tell Tobin a rumour, and leave.",
}
const SLOT := "demo"
const SAVE_FILE := "user://demo.cfg"

var gold := 20
## The errands that have been run.
var done := []
var is_sword_sharp: bool:
	get:
		return "sword" in done

@onready var _player: Node2D = $Player
@onready var _guide: Node2D = $Tobin
@onready var _hud: Hud = $Interface/Hud
@onready var _editor: PersonaEditor = $Interface/PersonaEditor


func _ready() -> void:
	$Chen/Npc.handle_tool("repair_weapon", _repair_weapon)
	$Mabel/Npc.handle_tool("place_order", _place_order)
	$Gossip.passed_on.connect(_on_passed_on)
	Townsfolk.flow_stepped.connect(_on_flow_stepped)
	Townsfolk.set_facts({"weather": "a warm, clear afternoon"})
	_hud.add_command("Save  F5", KEY_F5, save_game)
	_hud.add_command("Load  F9", KEY_F9, load_game)
	_hud.add_command("Edit persona  F2", KEY_F2, _edit_persona)
	_show_progress()


func save_game() -> void:
	# Noted before the wait, so that both halves of the save are of one moment.
	var file := ConfigFile.new()
	file.set_value("game", "gold", gold)
	file.set_value("game", "is_sword_sharp", is_sword_sharp)
	file.set_value("game", "done", done.duplicate())
	file.set_value("game", "position", _player.position)
	file.set_value("game", "guide", _guide.position)
	var saved := await Townsfolk.save_slot(SLOT)
	if not saved.ok:
		_hud.announce(saved.message)
		return
	file.set_value("game", "snapshot", saved.data.snapshot)
	var error := file.save(SAVE_FILE)
	_hud.announce("Saved." if error == OK else "Could not save: %s." % error_string(error))


func load_game() -> void:
	var file := ConfigFile.new()
	if file.load(SAVE_FILE) != OK:
		_hud.announce("There is no save yet.")
		return
	var loaded := await Townsfolk.load_slot(SLOT, file.get_value("game", "snapshot"))
	if not loaded.ok:
		Townsfolk.request("keep_state")
		_hud.announce(loaded.message)
		return
	gold = file.get_value("game", "gold")
	done = file.get_value("game", "done", ["sword"] if file.get_value("game", "is_sword_sharp") else [])
	_guide.position = file.get_value("game", "guide", _guide.position)
	_player.position = file.get_value("game", "position")
	_show_progress()
	_hud.announce("Loaded. Nobody remembers what happened since.")


func _repair_weapon(arguments: Dictionary) -> Variant:
	if arguments.item != "sword":
		return TownsfolkTools.refuse("The customer has no %s." % arguments.item)
	if is_sword_sharp:
		return TownsfolkTools.refuse("The sword is already in good repair.")
	if gold < REPAIR_PRICE:
		return TownsfolkTools.refuse("The customer cannot pay %d gold." % REPAIR_PRICE)
	gold -= REPAIR_PRICE
	_finish_errand("sword")
	_hud.announce("Sword repaired for %d gold." % REPAIR_PRICE)
	return "The sword is repaired, and the customer paid %d gold." % REPAIR_PRICE


func _place_order(arguments: Dictionary) -> Variant:
	gold += DESSERT_TIP
	_finish_errand("dessert")
	_hud.announce(
		"Served: %d × %s. Mabel tips %d gold." % [arguments.count, arguments.dessert.replace("_", " "), DESSERT_TIP]
	)
	return true


func _on_flow_stepped(_npc: String, flow: TownsfolkFlow) -> void:
	if flow.id == "tour" and flow.state == "more":
		_finish_errand("tour")


func _on_passed_on(news: Dictionary) -> void:
	_finish_errand("rumour")
	_hud.announce("%s has passed it on. Ask Chen what he has heard." % Townsfolk.roster.name_of(news.teller))


func _finish_errand(errand: String) -> void:
	if errand not in done:
		done.append(errand)
	_show_progress()


func _show_progress() -> void:
	var left := ERRANDS.keys().filter(func(errand: String) -> bool: return errand not in done)
	_hud.show_progress(gold, is_sword_sharp, left.map(func(errand: String) -> String: return ERRANDS[errand]))


func _edit_persona() -> void:
	_editor.open(Townsfolk.partner.persona if Townsfolk.partner else "chen")
