extends Node
## Plays the demo with real input events, as an autoload. It prints what it finds as lines that start with TOUR.

const LINES: Array[String] = [
	"What do you know about the old mine?",
	"Tell me about your apprentice.",
	"What happened in the great flood?",
	"How did you learn your trade?",
	"What makes a good blade?",
	"Who runs this town?",
]
## The scripted engine repeats the line, so this makes a reply of three rows.
const LONG_AFTERTHOUGHT := (
	", for I walked here from the coast along the river road and past the mill and over the bridge and up the hill"
	+ " and through the north gate and across the square to ask you that"
)

var _village: Node2D
var _box: TownsfolkDialogueBox
var _chen: TownsfolkNpc
var _frame_started := 0
var _frames: Array[float] = []
var _work: Array[float] = []


func _ready() -> void:
	process_priority = 1000
	await get_tree().process_frame
	_village = get_tree().current_scene
	_box = _village.get_node("Interface/DialogueBox")
	_chen = _village.get_node("Chen/Npc")
	get_tree().process_frame.connect(_on_frame_started)
	while Townsfolk.status.get("state", "loading") == "loading" and not Townsfolk.client.failure:
		await get_tree().process_frame
	_report("status", Townsfolk.status)
	if Townsfolk.status.get("state") == "ready":
		await call(OS.get_environment("TOUR"))
	get_tree().quit()


func _process(_delta: float) -> void:
	_note_work.call_deferred(3)


func conversation() -> void:
	await _walk_up()
	await _village.save_game()
	await _say("Please repair my sword.")
	_report("repaired", {"sharp": _village.is_sword_sharp, "gold": _village.gold})
	await _say(LINES[1])
	await _say(LINES[2])
	await _village.load_game()
	var memories := await Townsfolk.request("memories", {"npc": "chen"})
	var has_forgotten := memories.ok and "Please repair" not in str(memories.data)
	_report("loaded", {"ok": has_forgotten, "sharp": _village.is_sword_sharp, "gold": _village.gold})
	# It is killed from outside, while the model is speaking.
	await Townsfolk.say("chen", LINES[0]).text_received
	_report("waiting", Townsfolk.client.pid)
	await _wait(60)


func screenshot() -> void:
	# Drawing without a GPU would leave the model little of the processor.
	Engine.max_fps = 10
	await _walk_up()
	await _say("Please repair my sword.")
	await _say(LINES[0])
	await _settle()
	await _type("Any work for me?")
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png(OS.get_environment("TOUR_PICTURE"))


## Idle and busy spells take turns, so that a slow spell of the machine falls on both.
func frame_times() -> void:
	# Suggestions would keep the model at work in the idle spells.
	_box.suggests = TownsfolkDialogueBox.Suggest.NEVER
	await _walk_up()
	var idle: Array[float] = []
	var busy: Array[float] = []
	for line in LINES:
		await _settle()
		_frames.clear()
		await _wait(3)
		idle.append_array(_frames)
		_frames.clear()
		await Townsfolk.say("chen", line).wait()
		busy.append_array(_frames)
	_report("idle", idle)
	_report("busy", busy)


## With the demo's own scripts stopped, all of a frame's work is the addon's.
func addon_time() -> void:
	await _walk_up()
	for node in _village.find_children("*", "Node2D"):
		node.set_process(false)
		node.set_process_internal(false)
	await Townsfolk.configure({"max_tokens_per_second": 30})
	var streaming: Array[float] = []
	for line in LINES:
		var turn := Townsfolk.say("chen", line.trim_suffix("?").trim_suffix(".") + LONG_AFTERTHOUGHT)
		await turn.text_received
		_work.clear()
		await turn.wait()
		streaming.append_array(_work)
		await _wait(1)
	_report("streaming", streaming)


func _walk_up() -> void:
	var player := _village.get_node("Player")
	player.destination = _chen.get_parent().position + Vector2(90, 42)
	while player.destination.is_finite():
		await get_tree().process_frame
	await _wait(0.3)
	await _press(KEY_E, "e")
	_report("greeting", (await _chen.turn.wait()).text)


func _say(line: String) -> void:
	await _type(line)
	await _press(KEY_ENTER)
	var reply := await _chen.turn.wait()
	_report(reply.source, {"to": line, "text": reply.text})
	await _wait(1.5)


## Waits until the model has nothing left to do.
func _settle() -> void:
	await _wait(2)
	while _box.suggestions.is_asking():
		await get_tree().process_frame
	await _wait(1)


func _type(line: String) -> void:
	for character in line:
		await _press(KEY_NONE, character)


func _press(key: Key, character := "") -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.unicode = character.unicode_at(0) if character else 0
		event.pressed = pressed
		Input.parse_input_event(event)
		await get_tree().process_frame


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


func _on_frame_started() -> void:
	var now := Time.get_ticks_usec()
	_frames.append((now - _frame_started) / 1000.0)
	_frame_started = now


## Layout and text shaping are deferred calls that defer others, so this goes to the back of that queue a few times.
func _note_work(rounds: int) -> void:
	if rounds:
		_note_work.call_deferred(rounds - 1)
	else:
		_work.append((Time.get_ticks_usec() - _frame_started) / 1000.0)


func _report(what: String, value: Variant) -> void:
	print("TOUR ", JSON.stringify([what, value]))
