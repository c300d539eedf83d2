class_name TownsfolkService
extends Node
## The `Townsfolk` autoload: conversations, the state of play, and saves.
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
signal turn_started(turn: TownsfolkTurn)
## The player has begun to talk with an NPC node, or with null, has stopped.
signal partner_changed(partner: TownsfolkNpc)
## A load or a new game has been asked for.
signal play_replaced

const _CHANGE_THE_ROSTER: Array[String] = ["spawn", "despawn", "set_state", "witness", "configure", "load", "new_game"]
const _UNREMARKABLE: Array[String] = ["", "cancelled", "superseded", "expired", "busy", "sidecar_down"]

## The autoload, for scripts that must compile before the plugin is enabled.
static var instance: TownsfolkService

var client := TownsfolkClient.new()
var tools := TownsfolkTools.new(client)
var roster := TownsfolkRoster.new()
## The latest `status`. Empty until the sidecar has answered.
var status := {}
## The NPC node that the player is talking with, or null.
var partner: TownsfolkNpc:
	set(value):
		if value != partner:
			partner = value
			partner_changed.emit(partner)

var _turns: Array[TownsfolkTurn] = []


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	add_child(client)
	client.connected.connect(_on_connected)
	client.pushed.connect(_on_pushed)
	client.failed.connect(_report)


func _enter_tree() -> void:
	instance = self
	if TownsfolkSettings.value(TownsfolkSettings.AUTOSTART):
		start()


func _exit_tree() -> void:
	instance = null


## Launches the sidecar, if `autostart` is off or it has failed.
func start(launch := TownsfolkLaunch.locate()) -> void:
	client.start(launch)


## Frees all that the sidecar uses. Unsaved play is lost.
func stop() -> void:
	await client.stop()


## [param options] are the protocol's: `seed`, `temperature`, `timeout`, `thoughts`, `trace`.
func say(npc: String, text: String, options := {}) -> TownsfolkTurn:
	return _take_turn("say", options.merged({"npc": npc, "text": text}), text)


## Says one of the entries from [method suggest].
func choose(npc: String, suggestion: Dictionary, options := {}) -> TownsfolkTurn:
	if suggestion.get("choice"):
		return _take_turn("say", options.merged({"npc": npc, "choice": suggestion.choice}), suggestion.text)
	return say(npc, suggestion.text, options)


func greet(npc: String, options := {}) -> TownsfolkTurn:
	return _take_turn("greet", options.merged({"npc": npc}))


## A line that nobody prompted. If the model is too busy, the turn ends with no text.
func bark(npc: String, about := "", options := {}) -> TownsfolkTurn:
	return _take_turn("bark", options.merged({"npc": npc, "about": about}))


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


## Sends any op of the protocol that has no events.
func request(op: String, fields := {}) -> TownsfolkResult:
	var is_replacing := op in ["load", "new_game"]
	if is_replacing:
		tools.leave_timeline()
		partner = null
	var sent := client.request(op, fields)
	if is_replacing:
		_abandon(_turns.duplicate(), "superseded", "A game was loaded or begun.")
		play_replaced.emit()
	elif op in ["end", "despawn"]:
		var of_npc := _turns.filter(func(turn: TownsfolkTurn) -> bool: return turn.npc == fields.get("npc"))
		_abandon(of_npc, "cancelled", "The conversation was ended.")
	var result := await sent.wait()
	_warn_of(op, result)
	if result.ok and op in _CHANGE_THE_ROSTER:
		await _refresh_roster()
	return result


func _take_turn(op: String, fields: Dictionary, player_line := "") -> TownsfolkTurn:
	var sent := client.request(op, fields)
	var turn := TownsfolkTurn.new(client, sent, roster.fallback_line(fields.npc))
	turn.player_line = player_line
	tools.serve(turn, sent)
	_turns.append(turn)
	_follow(turn)
	turn_started.emit(turn)
	return turn


func _follow(turn: TownsfolkTurn) -> void:
	var reply := await turn.wait()
	_turns.erase(turn)
	_warn_of(turn.kind, reply)
	roster.note_reply(turn.npc, reply.data)


func _abandon(turns: Array, code: String, why: String) -> void:
	for turn: TownsfolkTurn in turns:
		turn.abandon(code, why)


func _refresh_roster() -> void:
	var listed := await client.request("npcs").wait()
	if listed.ok:
		roster.replace(listed.data.npcs)


func _on_connected(hello: Dictionary) -> void:
	for problem: Dictionary in hello.problems:
		_on_problem(problem)
	var asked := client.request("status")
	await _refresh_roster()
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
			await _refresh_roster()
			content_reloaded.emit(PackedStringArray(message.personas))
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


## Most calls are not awaited, and a mistake in one would otherwise pass unseen.
func _warn_of(op: String, result: TownsfolkResult) -> void:
	if result.code not in _UNREMARKABLE:
		push_warning("Townsfolk refused `%s`: %s [%s]" % [op, result.message, result.code])
