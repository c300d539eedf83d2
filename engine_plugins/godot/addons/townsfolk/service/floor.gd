class_name TownsfolkFloor
extends RefCounted
## Keeps the talk that is open, and turns every line, asked for or not, into a [TownsfolkTurn].

signal turn_started(turn: TownsfolkTurn)
signal turn_finished(turn: TownsfolkTurn)

var _service: TownsfolkService
var _talks: Dictionary[int, TownsfolkTalk] = {}
## When each NPC's company will have read the last line that it spoke or heard in a chat.
var _chat_read_msec: Dictionary[String, int] = {}


func _init(service: TownsfolkService) -> void:
	_service = service


func open(op: String, fields: Dictionary, player_line := "") -> TownsfolkTalk:
	var npcs: PackedStringArray = fields.npcs if fields.has("npcs") else [fields.npc]
	_service.world.flush(npcs)
	var sent := _service.client.request(op, fields)
	var talk := TownsfolkTalk.new(_service, sent, npcs, player_line)
	talk.turn_started.connect(_announce)
	talk.finished.connect(func(result: TownsfolkResult) -> void: result.warn(op))
	# Kept even once it is abandoned, so that a tool call on its way is refused.
	_talks[sent.id] = talk
	sent.finished.connect(_forget.bind(sent.id).unbind(1))
	return talk


## Takes the protocol's `speech`.
func hear(speech: Dictionary) -> void:
	var turn := TownsfolkTurn.new(speech.npc, "speech")
	turn.cause = speech.cause
	if turn.is_overheard():
		turn.due_msec = maxi(turn.due_msec, _chat_read_msec.get(turn.npc, 0))
	_announce(turn)
	turn.finish(TownsfolkResult.from_ending(speech))
	if turn.is_overheard():
		for npc: String in [turn.npc] + speech.get("heard_by", []):
			_chat_read_msec[npc] = turn.read_msec()


func abandon_all() -> void:
	_chat_read_msec.clear()
	for talk: TownsfolkTalk in _talks.values():
		talk.abandon("superseded", "A game was loaded or begun.")


## The player leaves an NPC, or it is despawned. Its talk with other NPCs is the sidecar's to end.
func abandon_with(npc: String) -> void:
	for talk: TownsfolkTalk in _talks.values():
		if npc in talk.npcs and talk.kind != "converse":
			talk.abandon("cancelled", "The conversation was ended.")


func _announce(turn: TownsfolkTurn) -> void:
	_follow(turn)
	turn_started.emit(turn)


func _follow(turn: TownsfolkTurn) -> void:
	await turn.wait()
	turn_finished.emit(turn)


func _forget(id: int) -> void:
	_talks.erase(id)
