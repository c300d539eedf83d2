extends Node
## When the player has told the teller anything and left, it walks over to its friend, talks, and goes back.

signal passed_on(news: Dictionary)

@export var teller: TownsfolkBody
@export var friend: TownsfolkNpc
## The places where they meet, and that the teller goes back to.
@export var meeting := ""
@export var home := ""

var _has_news := false


func _ready() -> void:
	teller.npc.turn_started.connect(_on_turn_started)
	teller.npc.talk_ended.connect(_visit)
	Townsfolk.play_replaced.connect(func() -> void: _has_news = false)


func _on_turn_started(turn: TownsfolkTurn) -> void:
	if turn.player_line:
		var reply := await turn.wait()
		_has_news = _has_news or reply.ok and not reply.flow


func _visit() -> void:
	if not _has_news or await teller.npc.doing() != "idle" or not _has_news:
		return
	_has_news = false
	if not (await teller.walk_to(meeting)).ok:
		return
	var talk := Townsfolk.converse([teller.npc.npc_id, friend.npc_id])
	var result := await talk.wait()
	if result.ok:
		get_tree().create_timer(talk.seconds_unread()).timeout.connect(_go_back.bind(result.data.passed))


func _go_back(passed: Array) -> void:
	for news: Dictionary in passed:
		passed_on.emit(news)
	if await teller.npc.doing() == "idle":
		teller.walk_to(home)
