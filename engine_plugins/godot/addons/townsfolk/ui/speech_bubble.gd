class_name TownsfolkSpeechBubble
extends PanelContainer
## An NPC's line, shown for as long as it takes to read. Of an answer to the player, it shows only the start.

const _TAIL := Vector2(8, 10)
const _DOTS := "•••"
## Where a line is cut that has no other place to be read.
const _WHOLE_LENGTH := 280
const _MOST_WAITING := 16

## In columns: a letter is one, and a Chinese character two.
@export var max_length := 64
@export var max_width := 260.0
@export var characters_per_second := 45.0

var label := TownsfolkTypedLabel.new(&"TownsfolkBubbleText")

var _typewriter: TownsfolkTypewriter
## Lines that are not yet due, or that wait for the one on show.
var _waiting: Array[TownsfolkTurn] = []
var _is_thinking := false
var _is_full := false
var _hide_at := 0
var _tail_x := 0.0


func _init() -> void:
	hide()
	mouse_filter = MOUSE_FILTER_IGNORE
	process_mode = PROCESS_MODE_ALWAYS
	add_child(label)
	minimum_size_changed.connect(reset_size)


func _ready() -> void:
	TownsfolkStyle.apply(self, &"TownsfolkSpeechBubble")
	set_process(_typewriter != null or not _waiting.is_empty())


func _process(_delta: float) -> void:
	if _waiting and Time.get_ticks_msec() >= _waiting[0].due_msec and _has_room_for(_waiting[0]):
		_begin(_waiting.pop_front())
	if not _typewriter:
		return
	var turn := _typewriter.turn
	if _typewriter.advance():
		_type()
	elif _typewriter.is_done() and not _hide_at:
		_hide_at = Time.get_ticks_msec() + _lingering_msec(turn)
	elif not _typewriter.shown and not turn.reply and turn.kind != "bark":
		_is_thinking = true
		label.reveal(_DOTS, _typewriter.thinking_dots().length())
		show()
	if _hide_at and Time.get_ticks_msec() >= _hide_at:
		dismiss()


func _draw() -> void:
	var panel := get_theme_stylebox(&"panel") as StyleBoxFlat
	if panel:
		var base := Vector2(_tail_x, size.y - 1)
		var corners: PackedVector2Array = [
			base + Vector2(-_TAIL.x, 0), base + Vector2(_TAIL.x, 0), base + Vector2(0, _TAIL.y)
		]
		draw_primitive(corners, [panel.bg_color, panel.bg_color, panel.bg_color], [])


## Cuts a line to [param columns], between words where it has them.
static func shortened(line: String, columns: int) -> String:
	if line.to_utf8_buffer().size() <= columns:
		return line
	var left := columns
	for index in line.length():
		left -= 1 if line.unicode_at(index) < 0x2E80 else 2
		if left < 0:
			var space := line.rfind(" ", index)
			return line.left(space if space * 2 > index else index).rstrip(" ,.;:，。、") + "…"
	return line


func follow(turn: TownsfolkTurn) -> void:
	# A bark gives way to any line that is still being spoken, and will most likely be refused as `busy`.
	if turn.kind == "bark" and _typewriter and not _typewriter.is_done():
		return
	if turn.kind in ["converse", "speech"]:
		_waiting.append(turn)
		_waiting = _waiting.slice(-_MOST_WAITING)
		set_process(true)
	else:
		_waiting.clear()
		_begin(turn)


## Drops the lines that are waiting too.
func clear() -> void:
	_waiting.clear()
	dismiss()


func dismiss() -> void:
	_typewriter = null
	label.text = ""
	_fit()
	_is_thinking = false
	_is_full = false
	_hide_at = 0
	hide()
	set_process(not _waiting.is_empty())


## Moves the bubble so that its tail touches [param point], while it stays within [param bounds].
func point_at(point: Vector2, bounds: Rect2) -> void:
	var wanted := point - Vector2(size.x / 2, size.y + _TAIL.y)
	var place := wanted.clamp(bounds.position, bounds.end - size).round()
	if place != position:
		position = place
	var tail_x := roundf(clampf(point.x - position.x, 2 * _TAIL.x, size.x - 2 * _TAIL.x))
	if absf(tail_x - _tail_x) > 1:
		_tail_x = tail_x
		queue_redraw()


func _begin(turn: TownsfolkTurn) -> void:
	dismiss()
	_typewriter = TownsfolkTypewriter.new(turn, characters_per_second)
	set_process(true)


## The other speaker's bubble will not wait, so a line between NPCs replaces an old one to the player.
func _has_room_for(turn: TownsfolkTurn) -> bool:
	return not _typewriter or turn.is_overheard() and _typewriter.turn.reply and not _typewriter.turn.is_overheard()


func _is_whole(turn: TownsfolkTurn) -> bool:
	return turn.is_overheard() or turn.kind == "speech"


## A whole line has been read while it was typed, and must be gone when the next speaker's is due.
func _lingering_msec(turn: TownsfolkTurn) -> int:
	if not turn.text:
		return 0
	var reading := int(1000 * TownsfolkReply.reading_seconds(label.text))
	if not _is_whole(turn) or turn.due_msec < _typewriter.started_msec - 1000:
		return reading
	return clampi(turn.read_msec() - Time.get_ticks_msec(), 1000, reading)


func _type() -> void:
	if _is_thinking:
		_is_thinking = false
		label.text = ""
	if _is_full or _typewriter.shown <= label.text.length():
		label.visible_characters = mini(_typewriter.shown, label.text.length())
		return
	var line := shortened(_typewriter.turn.text, _WHOLE_LENGTH if _is_whole(_typewriter.turn) else max_length)
	_is_full = line != _typewriter.turn.text and label.text == line
	if not line.begins_with(label.text):
		# The cut has fallen within what was shown.
		label.text = line
	label.reveal(line, _typewriter.shown)
	_fit()
	show()


func _fit() -> void:
	var font_size := label.get_theme_font_size(&"font_size")
	var width := label.get_theme_font(&"font").get_string_size(label.text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART if width > max_width else TextServer.AUTOWRAP_OFF
	label.custom_minimum_size.x = max_width if width > max_width else 2 * _TAIL.x
