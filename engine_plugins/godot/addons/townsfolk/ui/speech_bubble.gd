class_name TownsfolkSpeechBubble
extends PanelContainer
## The start of an NPC's line, shown for as long as it takes to read.

const _TAIL := Vector2(8, 10)
const _DOTS := "•••"

## In columns: a letter is one, and a Chinese character two.
@export var max_length := 64
@export var max_width := 260.0
@export var characters_per_second := 45.0

var label := TownsfolkTypedLabel.new(&"TownsfolkBubbleText")

var _typewriter: TownsfolkTypewriter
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
	set_process(_typewriter != null)


func _process(_delta: float) -> void:
	var turn := _typewriter.turn
	if _typewriter.advance():
		_type()
	elif _typewriter.is_done() and not _hide_at:
		var seconds := TownsfolkReply.reading_seconds(label.text) if turn.text else 0.0
		_hide_at = Time.get_ticks_msec() + int(1000 * seconds)
	elif not _typewriter.shown and turn.kind != "bark":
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
	dismiss()
	_typewriter = TownsfolkTypewriter.new(turn, characters_per_second)
	set_process(true)


func dismiss() -> void:
	_typewriter = null
	label.text = ""
	_fit()
	_is_thinking = false
	_is_full = false
	_hide_at = 0
	hide()
	set_process(false)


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


func _type() -> void:
	if _is_thinking:
		_is_thinking = false
		label.text = ""
	if _is_full or _typewriter.shown <= label.text.length():
		label.visible_characters = mini(_typewriter.shown, label.text.length())
		return
	var line := shortened(_typewriter.turn.text, max_length)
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
