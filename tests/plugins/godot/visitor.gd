extends Node
## Plays the demo with real input events. The tests and the benchmarks both play its three scenes through this.

## Something worth a picture is on the screen.
signal moment_reached(name: String)

const RUMOUR := "I saw a dragon sleeping under the old bridge last night."

var village: Node2D
var box: TownsfolkDialogueBox
var player: Node2D
## Every line, as "speaker: words".
var transcript: Array[String] = []
## Whether to leave each line on the screen for as long as it takes to read.
var is_patient := true


func visit(scene: Node2D) -> void:
	village = scene
	box = village.get_node("Interface/DialogueBox")
	player = village.get_node("Player")
	TownsfolkService.instance.turn_started.connect(_note)


## Tobin leads the player to the inn.
func tour() -> Dictionary:
	var tobin := await walk_up("Tobin")
	var body: TownsfolkBody = village.get_node("Tobin/Body")
	var guide: Node2D = tobin.get_parent()
	var inn: Vector2 = village.get_node("Places/Inn").position
	await say("Could you show me round the town?")
	await moment("tour_options")
	await say("I'd like to see the inn.")
	var found := {"longest_step": 0.0, "inside_a_prop": false, "waited": false}
	if not is_patient:
		await press(KEY_ESCAPE)
	var is_following := false
	while "tour" not in village.done and await TownsfolkService.instance.get_flow("tobin"):
		for _step in 10:
			var last := guide.position
			await get_tree().physics_frame
			found.longest_step = maxf(
				found.longest_step, last.distance_to(guide.position) / get_physics_process_delta_time()
			)
			found.inside_a_prop = found.inside_a_prop or _is_in_a_prop(guide.position)
		# The player dawdles until Tobin has stopped to wait.
		if not is_following and not body.velocity and not tobin.is_talking:
			is_following = guide.position.distance_to(player.position) > 200
			found.waited = is_following and guide.position.distance_to(inn) > 100
		if is_following and guide.position.distance_to(player.position) > 110:
			player.destination = guide.position + guide.position.direction_to(player.position) * 90
	await moment("tour_arrived")
	found.pixels_from_the_inn = guide.position.distance_to(inn)
	await TownsfolkService.instance.stop_flow("tobin")
	return found


## The player offers Mabel the walnut cake, and then leaves the choice to her.
func dessert() -> Dictionary:
	var mabel := await walk_up("Mabel")
	var found := {"gold_before": village.gold}
	await say("Good afternoon! What can I get you?")
	found.options = box.suggestions.get_children().map(func(button: Button) -> String: return button.text)
	found.after_walnut = (await say("How about the walnut cake?")).flow.slots.get("dessert")
	await moment("dessert_refused")
	await say("How is the ferry doing these days?")
	found.picked = (await say("Pick whatever you fancy.")).flow.slots.get("dessert")
	found.state = (await say("Coming right up.")).flow.state
	found.gold_after = village.gold
	await moment("dessert_served")
	mabel.end_talk()
	return found


## The player tells Tobin, who walks over and tells Chen.
func rumour() -> Dictionary:
	await walk_up("Tobin")
	await say(RUMOUR)
	var found := {"knew_before": await _knows("chen")}
	var chen: TownsfolkNpc = village.get_node("Chen/Npc")
	var tobin: TownsfolkNpc = village.get_node("Tobin/Npc")
	await press(KEY_ESCAPE)
	player.destination = chen.get_parent().position + Vector2(200, 160)
	while not tobin.turn.is_overheard():
		await tobin.turn_started
	await tobin.turn.wait()
	await moment("rumour_told")
	while await chen.doing() == "chatting" or is_patient and not village.get_node("Tobin/Body").velocity:
		await wait(0.1)
	found.knew_after = await _knows("chen")
	await walk_up("Chen", Vector2(-60, 30))
	found.answer = (await say("Have you heard anything about a dragon?")).text
	found.source = (await say("Who told you that?")).text
	await moment("rumour_asked")
	chen.end_talk()
	return found


func walk_up(character: String, side := Vector2(80, 42)) -> TownsfolkNpc:
	var npc: TownsfolkNpc = village.get_node(character + "/Npc")
	while not npc.can_be_addressed():
		player.destination = npc.get_parent().position + side
		await wait(0.1)
	while player.destination.is_finite():
		await get_tree().process_frame
	await press(KEY_E, "e")
	await npc.turn.wait()
	return npc


func say(line: String) -> TownsfolkReply:
	await type(line)
	await press(KEY_ENTER)
	var reply := await TownsfolkService.instance.partner.turn.wait()
	await wait(1.5 if is_patient else 0.0)
	while not is_patient and (box._lines or box._owes_replies or box.suggestions.is_asking()):
		await get_tree().process_frame
	return reply


func type(line: String) -> void:
	for character in line:
		_push(KEY_NONE, character)
		if is_patient:
			await get_tree().process_frame


func press(key: Key, character := "") -> void:
	_push(key, character)
	await get_tree().process_frame


func moment(moment_name: String) -> void:
	if is_patient:
		await wait(1.5)
		moment_reached.emit(moment_name)
		await wait(0.2)


func wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


func _push(key: Key, character: String) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.unicode = character.unicode_at(0) if character else 0
		event.pressed = pressed
		get_viewport().push_input(event)


func _note(turn: TownsfolkTurn) -> void:
	if turn.player_line:
		transcript.append("player: " + turn.player_line)
	var reply := await turn.wait()
	transcript.append("%s (%s, %s): %s" % [turn.npc, turn.kind, reply.source if reply.ok else reply.code, reply.text])


func _knows(npc: String) -> bool:
	return "dragon" in str((await TownsfolkService.instance.request("memories", {"npc": npc})).data)


func _is_in_a_prop(point: Vector2) -> bool:
	for prop in village.get_node("Props").get_children():
		if Rect2(prop.position - prop.footprint * Vector2(0.5, 1), prop.footprint).has_point(point):
			return true
	return false
