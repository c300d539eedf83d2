class_name TownsfolkTurn
extends RefCounted
## One line from an NPC, as it streams. It emits nothing after [signal finished].

## The next piece of speech. The pieces join to the reply's text.
signal text_received(piece: String)
signal sentence_received(sentence: String)
## [param phase] is `thinking`, `speaking` or `closing`.
signal cue_received(action: String, emotion: String, phase: String)
signal finished(reply: TownsfolkReply)

var npc: String
## `say`, `greet`, `bark`, `start_flow`, `address` or `converse`; or `speech`, for a line that no call asked for.
var kind: String
## Why a `speech` was made: `flow`, `skill`, `act`, `greeting` or `chat`.
var cause := ""
## What the player said, if anything.
var player_line := ""
## The speech so far.
var text := ""
## Null until the turn has finished.
var reply: TownsfolkReply
## When the line before it will have been read, as [method Time.get_ticks_msec]. Lines can come faster than that.
var due_msec := Time.get_ticks_msec()

var _talk: WeakRef


## [param talk] is the call that the line answers, if any.
func _init(speaker: String, turn_kind: String, talk: TownsfolkTalk = null) -> void:
	npc = speaker
	kind = turn_kind
	_talk = weakref(talk)


## Await this rather than [signal finished], which may have been emitted already.
func wait() -> TownsfolkReply:
	return reply if reply else await finished


## Ends the turn at once, and the rest of a group's talk with it. A tool call that is still on its way never runs.
func cancel() -> void:
	if not reply and _talk.get_ref():
		_talk.get_ref().cancel()


## Whether the line is not meant for the player: a bark, or talk between NPCs.
func is_overheard() -> bool:
	return kind in ["bark", "converse"] or cause == "chat"


## When the speech so far will have been read, as [method Time.get_ticks_msec].
func read_msec() -> int:
	return due_msec + int(1000 * TownsfolkReply.reading_seconds(text))


## Takes one of the protocol's events.
func receive(event: Dictionary) -> void:
	if reply:
		return
	match event.type:
		"text":
			if not text:
				due_msec = maxi(due_msec, Time.get_ticks_msec())
			text += event.text
			text_received.emit(event.text)
		"sentence":
			sentence_received.emit(event.text)
		"cue":
			cue_received.emit(event.action, event.emotion, event.phase)


## A line that has come whole is emitted as one piece first, so that listeners need no second path.
func finish(result: TownsfolkResult) -> void:
	if not text and result.data.get("text"):
		if result.data.has("action"):
			receive(result.data.merged({"type": "cue", "phase": "speaking"}, true))
		receive({"type": "text", "text": result.data.text})
		receive({"type": "sentence", "text": result.data.text})
	if not reply:
		reply = TownsfolkReply.from_result(result, text)
		finished.emit(reply)
