extends "godot_probe.gd"
## Plays the demo with real input events.

const Visitor := preload("visitor.gd")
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
var _visitor := Visitor.new()


func begin() -> void:
	_village = get_tree().current_scene
	add_child(_visitor)
	_visitor.visit(_village)
	_box = _visitor.box
	# Drawing without a GPU would leave the model little of the processor.
	RenderingServer.render_loop_enabled = not OS.has_environment("TOUR_PICTURE")


func scenes() -> void:
	Engine.max_fps = 20
	_box.suggests = TownsfolkDialogueBox.Suggest.NEVER
	var folder := OS.get_environment("TOUR_PICTURE")
	if folder:
		_visitor.moment_reached.connect(func(moment: String) -> void: _take_picture(folder.path_join(moment + ".png")))
	for scene in OS.get_environment("TOUR_SCENES").split(","):
		var found: Dictionary = await _visitor.call(scene)
		report(scene, found.merged({"transcript": _visitor.transcript}))
		_visitor.transcript.clear()


func conversation() -> void:
	await _walk_up()
	await _village.save_game()
	await _say("Please repair my sword.")
	report("repaired", {"sharp": _village.is_sword_sharp, "gold": _village.gold})
	await _say(LINES[1])
	await _say(LINES[2])
	await _village.load_game()
	var memories := await Townsfolk.request("memories", {"npc": "chen"})
	var has_forgotten := memories.ok and "Please repair" not in str(memories.data)
	report("loaded", {"ok": has_forgotten, "sharp": _village.is_sword_sharp, "gold": _village.gold})
	# It is killed from outside, while the model is speaking.
	await Townsfolk.say("chen", LINES[0]).text_received
	report("waiting", Townsfolk.client.pid)
	await _visitor.wait(60)


func screenshot() -> void:
	await _walk_up()
	await _say("Please repair my sword.")
	await _say(LINES[0])
	await _settle()
	await _visitor.type("Any work for me?")
	_take_picture(OS.get_environment("TOUR_PICTURE"))


## Idle and busy spells take turns, so that a slow spell of the machine falls on both.
func frame_times() -> void:
	# Suggestions would keep the model at work in the idle spells.
	_box.suggests = TownsfolkDialogueBox.Suggest.NEVER
	await _walk_up()
	var idle: Array[float] = []
	var busy: Array[float] = []
	var busy_work: Array[float] = []
	for line: String in LINES.slice(0, 4):
		await _settle()
		frames.clear()
		await _visitor.wait(3)
		idle.append_array(frames)
		frames.clear()
		work.clear()
		await Townsfolk.say("chen", line).wait()
		busy.append_array(frames)
		busy_work.append_array(work)
	report("idle", idle)
	report("busy", busy)
	report("busy_work", busy_work)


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
		work.clear()
		await turn.wait()
		streaming.append_array(work)
		await _visitor.wait(1)
	report("streaming", streaming)


func _walk_up() -> void:
	var chen := await _visitor.walk_up("Chen", Vector2(90, 42))
	report("greeting", chen.turn.text)


func _say(line: String) -> void:
	var reply := await _visitor.say(line)
	report(reply.source, {"to": line, "text": reply.text})


## Waits until the model has nothing left to do.
func _settle() -> void:
	await _visitor.wait(2)
	while _box.suggestions.is_asking():
		await get_tree().process_frame
	await _visitor.wait(1)


func _take_picture(path: String) -> void:
	RenderingServer.force_draw()
	get_viewport().get_texture().get_image().save_png(path)
