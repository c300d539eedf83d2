class_name TownsfolkTalk
extends RefCounted
## One call for speech, and the lines that answer it: one from a single NPC, or several from a group.

signal turn_started(turn: TownsfolkTurn)
## For a group, `data.lines` has every reply, and after `converse`, `data.passed` has the news that travelled.
signal finished(result: TownsfolkResult)

## These are not the game's mistake or the player's wish, so the NPC covers for them with a fallback line.
const _COVERED: Array[String] = ["sidecar_down", "model_missing", "model_failed", "storage", "internal", "busy"]

## The op: `address` or `converse` for a group.
var kind: String
var npcs: PackedStringArray
## The lines so far, in order.
var turns: Array[TownsfolkTurn] = []
## Null until it has finished.
var result: TownsfolkResult

var _service: TownsfolkService
var _request: TownsfolkRequest
var _player_line: String


func _init(
	service: TownsfolkService, request: TownsfolkRequest, speakers: PackedStringArray, player_line: String
) -> void:
	_service = service
	_request = request
	_player_line = player_line
	kind = request.op
	npcs = speakers
	request.event_received.connect(_on_event)
	request.finished.connect(_on_result)


## Await this rather than [signal finished], which may have been emitted already.
func wait() -> TownsfolkResult:
	return result if result else await finished


## Lines come faster than they can be read. This is how long until the bubbles have shown those so far.
func seconds_unread() -> float:
	return maxf(0, turns[-1].read_msec() - Time.get_ticks_msec()) / 1000 if turns else 0.0


## Ends it at once. A tool call that is still on its way never runs.
func cancel() -> void:
	abandon("cancelled", "The turn was cancelled.")


## As [method cancel], with the error to end in.
func abandon(code: String, message: String) -> void:
	if not result:
		# The sidecar is told first, since whoever hears of the end may start another turn.
		_request.finished.disconnect(_on_result)
		_service.client.cancel(_request)
		_finish(TownsfolkResult.failure(code, message))


## The line that [param npc] is speaking, which begins now if it must.
func turn_of(npc: String) -> TownsfolkTurn:
	for turn in turns:
		if turn.npc == npc and not turn.reply:
			return turn
	var turn := TownsfolkTurn.new(npc, kind, self)
	if turns:
		turn.due_msec = turns[-1].read_msec()
	else:
		turn.player_line = _player_line
	turns.append(turn)
	turn_started.emit(turn)
	return turn


func _on_event(event: Dictionary) -> void:
	var npc: String = event.get("npc", npcs[0])
	if event.type == "tool_call":
		_service.tools.answer(event, npc, not result)
	elif result or event.type not in ["speech", "cue", "text", "sentence"]:
		return
	elif event.type == "speech":
		turn_of(npc).finish(TownsfolkResult.from_ending(event))
	else:
		turn_of(npc).receive(event)


func _on_result(ending: TownsfolkResult) -> void:
	# The player has spoken, and is owed an answer or an error.
	if kind == "address" and npcs and not turns and not ending.ok:
		turn_of(npcs[0])
	if not result:
		_finish(ending)


func _finish(ending: TownsfolkResult) -> void:
	result = ending
	for turn in turns:
		# A bark that failed was missed by nobody.
		var is_covered := ending.code in _COVERED and not turn.is_overheard()
		turn.finish(_cover(turn, ending) if is_covered else ending)
	finished.emit(result)


func _cover(turn: TownsfolkTurn, failure: TownsfolkResult) -> TownsfolkResult:
	var line := turn.text if turn.text else _service.roster.fallback_line(turn.npc)
	var ending := {"type": "result", "source": "fallback", "text": line, "interrupted": not turn.text.is_empty()}
	ending.reason = "%s: %s" % [failure.code, failure.message]
	ending.duration = TownsfolkReply.reading_seconds(line)
	return TownsfolkResult.from_ending(ending)
