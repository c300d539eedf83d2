class_name TownsfolkService
extends Node
## The `Townsfolk` autoload: conversations, flows, the state of play, and saves.
##
## Every method that returns a [TownsfolkResult] can be awaited, or called and left. Calls take effect in order.

## The sidecar has answered, for the first time or after a restart. The model may still be loading.
signal connected
## The sidecar or its model cannot run. NPCs speak fallback lines, and the message says what to do.
signal failed(code: String, message: String)
## With the protocol's `status`, when the model begins or finishes loading.
signal status_changed(status: Dictionary)
signal content_reloaded(personas: PackedStringArray)
## With `file`, `line`, `severity` and `message`. The last good version stays in use.
signal content_error(problem: Dictionary)
## For every line of every NPC, whether or not a call asked for it.
signal turn_started(turn: TownsfolkTurn)
## A line was a step of a flow, or its last if [member TownsfolkFlow.ended].
signal flow_stepped(npc: String, flow: TownsfolkFlow)
## The player has begun to talk with an NPC node, or with null, has stopped.
signal partner_changed(partner: TownsfolkNpc)
## A load or a new game has been asked for.
signal play_replaced

const _NEED_POSITIONS: Array[String] = ["act", "observe", "world_event", "publish"]

## The autoload, for scripts that must compile before the plugin is enabled.
static var instance: TownsfolkService

var client := TownsfolkClient.new()
var world := TownsfolkWorld.new(self)
var tools := TownsfolkTools.new(client, world)
var roster := TownsfolkRoster.new(client)
var events := TownsfolkEvents.new(self)
## The latest `status`. Empty until the sidecar has answered.
var status := {}
## The NPC node that the player is talking with, or null.
var partner: TownsfolkNpc:
	set(value):
		if value != partner:
			partner = value
			partner_changed.emit(partner)

var _floor := TownsfolkFloor.new(self)


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	add_child(client)
	add_child(world)
	_floor.turn_started.connect(turn_started.emit)
	_floor.turn_finished.connect(_on_turn_finished)
	roster.affinity_changed.connect(_on_affinity_changed)
	client.connected.connect(_on_connected)
	client.pushed.connect(_on_pushed)
	client.failed.connect(_report)


func _enter_tree() -> void:
	instance = self
	if TownsfolkSettings.value(TownsfolkSettings.AUTOSTART):
		start()


func _exit_tree() -> void:
	instance = null


## The autoload, for the nodes that cannot work without it.
static func required() -> TownsfolkService:
	assert(instance, "Enable the Townsfolk plugin in Project Settings > Plugins.")
	return instance


## Launches the sidecar, if `autostart` is off or it has failed.
func start(launch := TownsfolkLaunch.locate()) -> void:
	client.start(launch)


## Frees all that the sidecar uses. Unsaved play is lost.
func stop() -> void:
	await client.stop()


## [param options] are the protocol's: `seed`, `temperature`, `timeout`, `thoughts`, `trace`, `distance`, `private`.
func say(npc: String, text: String, options := {}) -> TownsfolkTurn:
	return _take_turn("say", options.merged({"npc": npc, "text": text}), text)


## Says one of the entries from [method suggest], or one of a flow's options.
func choose(npc: String, suggestion: Dictionary, options := {}) -> TownsfolkTurn:
	if suggestion.get("choice"):
		return _take_turn("say", options.merged({"npc": npc, "choice": suggestion.choice}), suggestion.text)
	return say(npc, suggestion.text, options)


func greet(npc: String, options := {}) -> TownsfolkTurn:
	return _take_turn("greet", options.merged({"npc": npc}))


## A line that nobody prompted. If the model is too busy, the turn ends with no text.
func bark(npc: String, about := "", options := {}) -> TownsfolkTurn:
	return _take_turn("bark", options.merged({"npc": npc, "about": about}))


## The player speaks to a group. All of it hears, and up to `replies` in [param options] answer.
func address(npcs: PackedStringArray, text: String, options := {}) -> TownsfolkTalk:
	return _floor.open("address", options.merged({"npcs": npcs, "text": text}), text)


## NPCs talk among themselves, and pass on their news. [param options] may have `turns`, the number of lines.
func converse(npcs: PackedStringArray, about := "", options := {}) -> TownsfolkTalk:
	return _floor.open("converse", options.merged({"npcs": npcs, "about": about}))


## The turn is the flow's first line, and from then on [method say] goes through the flow.
func start_flow(npc: String, flow: String, slots := {}, options := {}) -> TownsfolkTurn:
	return _take_turn("start_flow", options.merged({"npc": npc, "flow": flow, "slots": slots}))


## The NPC's running flow, or null.
func get_flow(npc: String) -> TownsfolkFlow:
	var result := await request("get_flow", {"npc": npc})
	return TownsfolkFlow.from_status(result.data.get("flow"))


func stop_flow(npc: String) -> TownsfolkResult:
	return await request("stop_flow", {"npc": npc})


## What NPCs are doing, by id: each has `doing`, and may have `company`, `act` and `flow`. By default, all but the idle.
func activities(npcs := PackedStringArray()) -> Dictionary[String, Dictionary]:
	var result := await request("activities", {"npcs": npcs} if npcs else {})
	var by_npc: Dictionary[String, Dictionary] = {}
	for activity: Dictionary in result.data.get("activities", []):
		by_npc[activity.npc] = activity
	return by_npc


## Lets the model read ahead. Call it when the player walks up, and with each change to what they have typed.
func prepare(npc: String, draft := "") -> void:
	request("prepare", {"npc": npc, "draft": draft})


## The player leaves. The NPC's open turns are cancelled.
func end(npc: String) -> TownsfolkResult:
	return await request("end", {"npc": npc})


## Lines that the player might say: each has `text`, and `choice` if it is authored.
func suggest(npc: String, count := 3) -> Array:
	var result := await request("suggest", {"npc": npc, "count": count})
	return result.data.get("suggestions", [])


## Merges into the game's facts. A null unsets one. [param time] is in game seconds.
func set_facts(facts: Dictionary, time: Variant = null) -> TownsfolkResult:
	return await request("set_facts", {"facts": facts, "time": time})


func set_player(player_name: String, description := "") -> TownsfolkResult:
	return await request("set_player", {"name": player_name, "description": description})


## Tells NPCs of something that they saw. [param options] are the protocol's, such as `affinity`.
func witness(npcs: PackedStringArray, text: String, options := {}) -> TownsfolkResult:
	return await request("witness", options.merged({"npcs": npcs, "text": text}))


## What a player picks in an options menu: `language`, `device`, `model`, `threads`, `authored_only`.
func configure(options: Dictionary) -> TownsfolkResult:
	return await request("configure", options)


## Keep the result's `data.snapshot` in the game's own save, for [method load_slot].
func save_slot(slot: String) -> TownsfolkResult:
	return await request("save", {"slot": slot})


func load_slot(slot: String, snapshot := "") -> TownsfolkResult:
	return await request("load", {"slot": slot, "snapshot": snapshot} if snapshot else {"slot": slot})


func new_game() -> TownsfolkResult:
	return await request("new_game")


## Sends any op of the protocol that streams no speech.
func request(op: String, fields := {}) -> TownsfolkResult:
	var is_replacing := op in ["load", "new_game"]
	if is_replacing:
		partner = null
	elif op in _NEED_POSITIONS:
		world.flush([fields.get("npc"), fields.get("at")])
	var sent := client.request(op, fields)
	if is_replacing:
		tools.leave_timeline(sent)
		_floor.abandon_all()
		play_replaced.emit()
	elif op in ["end", "despawn"]:
		_floor.abandon_with(str(fields.get("npc")))
	elif op == "act":
		sent.event_received.connect(_on_act_event.bind(fields.get("npc")))
	var result := await sent.wait()
	result.warn(op)
	if result.ok:
		await roster.follow(sent)
	return result


func _take_turn(op: String, fields: Dictionary, player_line := "") -> TownsfolkTurn:
	return _floor.open(op, fields, player_line).turn_of(fields.npc)


func _on_turn_finished(turn: TownsfolkTurn) -> void:
	roster.note(turn.npc, turn.reply.data)
	if turn.reply.flow:
		flow_stepped.emit(turn.npc, turn.reply.flow)


## A crowd's feelings can change at once, and every node would otherwise hear of each.
func _on_affinity_changed(npc: String, score: float, level: String) -> void:
	if is_inside_tree():
		get_tree().call_group(TownsfolkNpc.group_of(npc), &"emit_signal", &"affinity_changed", score, level)


func _on_act_event(event: Dictionary, npc: String) -> void:
	if event.type == "tool_call":
		tools.answer(event, npc)


func _on_connected(hello: Dictionary) -> void:
	for problem: Dictionary in hello.problems:
		_on_problem(problem)
	var asked := client.request("status")
	await roster.refresh()
	var result := await asked.wait()
	if result.ok:
		_on_status(result.data)
		connected.emit()


func _on_pushed(message: Dictionary) -> void:
	match message.type:
		"state":
			_on_status(message)
		"content_error":
			_on_problem(message)
		"reloaded":
			await roster.refresh()
			content_reloaded.emit(PackedStringArray(message.personas))
		"speech" when not tools.is_between_games():
			_floor.hear(message)
		"tool_call":
			tools.answer(message, message.npc if message.get("npc") else "")
		"event":
			events.deliver(message)
		"error":
			push_error("Townsfolk: %s [%s]" % [message.message, message.code])


func _on_status(latest: Dictionary) -> void:
	var is_news: bool = latest.get("error") != status.get("error")
	status = latest
	status_changed.emit(status)
	if is_news and status.get("error"):
		_report(status.error.code, status.error.message)


func _on_problem(problem: Dictionary) -> void:
	push_warning(problem.message)
	content_error.emit(problem)


func _report(code: String, message: String) -> void:
	push_error("Townsfolk: %s [%s]" % [message, code])
	failed.emit(code, message)
