extends Node2D
## The demo's game: a purse, a chipped sword, a tool that repairs it, and saves.

const Hud := preload("hud.gd")
const PersonaEditor := preload("persona_editor.gd")
const REPAIR_PRICE := 8
const SLOT := "demo"
const SAVE_FILE := "user://demo.cfg"

var gold := 20
var is_sword_sharp := false

@onready var _player: Node2D = $Player
@onready var _hud: Hud = $Interface/Hud
@onready var _editor: PersonaEditor = $Interface/PersonaEditor


func _ready() -> void:
	$Chen/Npc.handle_tool("repair_weapon", _repair_weapon)
	Townsfolk.set_facts({"weather": "a warm, clear afternoon"})
	_hud.add_command("Save  F5", KEY_F5, save_game)
	_hud.add_command("Load  F9", KEY_F9, load_game)
	_hud.add_command("Edit persona  F2", KEY_F2, _edit_persona)
	_hud.show_belongings(gold, is_sword_sharp)


func save_game() -> void:
	# Noted before the wait, so that both halves of the save are of one moment.
	var file := ConfigFile.new()
	file.set_value("game", "gold", gold)
	file.set_value("game", "is_sword_sharp", is_sword_sharp)
	file.set_value("game", "position", _player.position)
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
	is_sword_sharp = file.get_value("game", "is_sword_sharp")
	_player.position = file.get_value("game", "position")
	_hud.show_belongings(gold, is_sword_sharp)
	_hud.announce("Loaded. Nobody remembers what happened since.")


func _repair_weapon(arguments: Dictionary) -> Variant:
	if arguments.item != "sword":
		return TownsfolkTools.refuse("The customer has no %s." % arguments.item)
	if is_sword_sharp:
		return TownsfolkTools.refuse("The sword is already in good repair.")
	if gold < REPAIR_PRICE:
		return TownsfolkTools.refuse("The customer cannot pay %d gold." % REPAIR_PRICE)
	gold -= REPAIR_PRICE
	is_sword_sharp = true
	_hud.show_belongings(gold, is_sword_sharp)
	_hud.announce("Sword repaired for %d gold." % REPAIR_PRICE)
	return "The sword is repaired, and the customer paid %d gold." % REPAIR_PRICE


func _edit_persona() -> void:
	_editor.open(Townsfolk.partner.persona if Townsfolk.partner else "chen")
