class_name TownsfolkSpeechBubble
extends PanelContainer
## The start of an NPC's line, shown for as long as it takes to read.

const _TAIL := Vector2(8, 10)

## In columns: a letter is one, and a Chinese character two.
@export var max_length := 64
@export var max_width := 260.0
@export var characters_per_second := 45.0

var label := TownsfolkStyle.plain_label(&"TownsfolkBubbleText")

var _typewriter: TownsfolkTypewriter
var _line := ""
var _hide_at := 0
var _tail_x := 0.0


func _init() -> void:
	hide()
	mouse_filter = MOUSE_FILTER_IGNORE
	process_mode = PROCESS_MODE_ALWAYS
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	add_child(label)
	minimum_size_changed.connect(reset_size)


func _ready() -> void:
	TownsfolkStyle.apply(self, &"TownsfolkSpeechBubble")
	set_process(_typewriter != null)


func _process(_delta: float) -> void:
	var turn := _typewriter.turn
	if _typewriter.advance():
		_show_line(shortened(turn.text.left(_typewriter.shown), max_length))
	elif _typewriter.is_done() and not _hide_at:
		_hide_at = Time.get_ticks_msec() + int(1000 * TownsfolkReply.reading_seconds(_line)) if turn.text else 1
	elif not _typewriter.shown and turn.kind != "bark":
		_show_line(_typewriter.thinking_dots())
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
	dismiss()
	_typewriter = TownsfolkTypewriter.new(turn, characters_per_second)
	set_process(true)


func dismiss() -> void:
	_typewriter = null
	_line = ""
	_hide_at = 0
	hide()
	set_process(false)


## Moves the bubble so that its tail touches [param point], while it stays within [param bounds].
func point_at(point: Vector2, bounds: Rect2) -> void:
	var wanted := point - Vector2(size.x / 2, size.y + _TAIL.y)
	position = wanted.clamp(bounds.position, bounds.end - size).round()
	var tail_x := roundf(clampf(point.x - position.x, 2 * _TAIL.x, size.x - 2 * _TAIL.x))
	if absf(tail_x - _tail_x) > 1:
		_tail_x = tail_x
		queue_redraw()


func _show_line(line: String) -> void:
	if line == _line:
		return
	var font_size := label.get_theme_font_size(&"font_size")
	var wraps := _line and label.autowrap_mode != TextServer.AUTOWRAP_OFF
	# A growing line that wraps already need not be measured again.
	if not wraps:
		wraps = (
			label.get_theme_font(&"font").get_string_size(line, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x > max_width
		)
	_line = line
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART if wraps else TextServer.AUTOWRAP_OFF
	label.custom_minimum_size.x = max_width if wraps else 4 * _TAIL.x
	label.text = line
	show()
