class_name TownsfolkTurn
extends RefCounted
## One line from an NPC, as it streams. It emits nothing after [signal finished].

## The next piece of speech. The pieces join to the reply's text.
signal text_received(piece: String)
signal sentence_received(sentence: String)
## [param phase] is `thinking`, `speaking` or `closing`.
signal cue_received(action: String, emotion: String, phase: String)
signal finished(reply: TownsfolkReply)

## These are not the game's mistake or the player's wish, so the NPC covers for them with a fallback line.
const _COVERED: Array[String] = ["sidecar_down", "model_missing", "model_failed", "storage", "internal", "busy"]

var npc: String
## `say`, `greet` or `bark`.
var kind: String
## What the player said, if anything.
var player_line := ""
## The speech so far.
var text := ""
## Null until the turn has finished.
var reply: TownsfolkReply

var _client: TownsfolkClient
var _request: TownsfolkRequest
var _fallback_line: String


func _init(client: TownsfolkClient, request: TownsfolkRequest, fallback_line: String) -> void:
	_client = client
	_request = request
	_fallback_line = fallback_line
	npc = request.fields.get("npc", "")
	kind = request.op
	request.event_received.connect(_on_event)
	request.finished.connect(_on_result)


## Await this rather than [signal finished], which may have been emitted already.
func wait() -> TownsfolkReply:
	return reply if reply else await finished


## Ends the turn at once. A tool call that is still on its way never runs.
func cancel() -> void:
	abandon("cancelled", "The turn was cancelled.")


## As [method cancel], with the error to end in.
func abandon(code: String, message: String) -> void:
	if not reply:
		# The sidecar is told first, since whoever hears of the end may start another turn.
		_request.finished.disconnect(_on_result)
		_client.cancel(_request)
		_finish(TownsfolkResult.failure(code, message))


func _on_event(event: Dictionary) -> void:
	if reply:
		return
	match event.type:
		"text":
			text += event.text
			text_received.emit(event.text)
		"sentence":
			sentence_received.emit(event.text)
		"cue":
			cue_received.emit(event.action, event.emotion, event.phase)


func _on_result(result: TownsfolkResult) -> void:
	# A bark that failed was missed by nobody.
	if result.code not in _COVERED or kind == "bark":
		_finish(result)
		return
	var reason := "%s: %s" % [result.code, result.message]
	var ending := {"type": "result", "source": "fallback", "reason": reason, "interrupted": not text.is_empty()}
	if not text:
		_on_event({"type": "text", "text": _fallback_line})
		_on_event({"type": "sentence", "text": _fallback_line})
	ending.duration = TownsfolkReply.reading_seconds(text)
	_finish(TownsfolkResult.from_ending(ending))


func _finish(result: TownsfolkResult) -> void:
	if not reply:
		reply = TownsfolkReply.from_result(result, text)
		finished.emit(reply)
