class_name TownsfolkTypewriter
extends RefCounted
## Paces a turn's speech: a pause to think, and then a steady run of characters however the pieces arrive.

const _DOT_SECONDS := 0.3
## Each step has the line drawn again, which is most of what the addon costs a frame.
const _STEP_SECONDS := 0.04

var turn: TownsfolkTurn
## How many characters have been let out.
var shown := 0
var started_msec := Time.get_ticks_msec()

var _characters_per_second: float
var _thinking_seconds: float
var _last_tick := started_msec
var _credit := 0.0


## A speed of 0 lets the text out as it arrives.
func _init(followed: TownsfolkTurn, characters_per_second: float, thinking_seconds := 0.0) -> void:
	turn = followed
	_characters_per_second = characters_per_second
	_thinking_seconds = thinking_seconds


## Whether more characters have come due. It keeps real time, so it runs on in a game that is paused or slowed.
func advance() -> bool:
	var now := Time.get_ticks_msec()
	var seconds := (now - _last_tick) / 1000.0
	if seconds < _STEP_SECONDS and _characters_per_second:
		return false
	_last_tick = now
	if shown == turn.text.length() or _age() < _thinking_seconds:
		return false
	_credit += seconds * _characters_per_second if _characters_per_second else INF
	var from := shown
	while _credit > 0 and shown < turn.text.length():
		# A Chinese character says as much as several letters.
		_credit -= 1.0 if turn.text.unicode_at(shown) < 0x2E80 else 2.5
		shown += 1
	_credit = minf(_credit, 0)
	return shown > from


## From now on, holds nothing back.
func hurry() -> void:
	_characters_per_second = 0
	_thinking_seconds = 0


func is_done() -> bool:
	return turn.reply and shown == turn.text.length()


## One to three dots, for showing until there is speech.
func thinking_dots() -> String:
	return "•".repeat(1 + int(_age() / _DOT_SECONDS) % 3)


func _age() -> float:
	return (Time.get_ticks_msec() - started_msec) / 1000.0
