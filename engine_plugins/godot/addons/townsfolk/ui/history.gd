class_name TownsfolkHistory
extends ScrollContainer
## The lines of a conversation. It keeps to the newest, unless the player has scrolled back.

const MAX_LINES := 100

## How much of the speaker's colour the words take.
const _TINT := 0.3

var _rows := VBoxContainer.new()
var _is_following := true


func _init() -> void:
	theme_type_variation = &"TownsfolkHistory"
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	# So that the text does not wrap anew when the bar appears.
	vertical_scroll_mode = SCROLL_MODE_RESERVE
	_rows.size_flags_horizontal = SIZE_EXPAND_FILL
	add_child(_rows)
	get_v_scroll_bar().changed.connect(_follow)
	get_v_scroll_bar().value_changed.connect(_on_scrolled)


## Returns the label of the words, for revealing more of them.
func add_line(speaker: String, color: Color, words := "") -> TownsfolkTypedLabel:
	var name_label := TownsfolkStyle.plain_label(&"TownsfolkLine")
	name_label.text = speaker
	name_label.size_flags_vertical = SIZE_SHRINK_BEGIN
	name_label.add_theme_color_override(&"font_color", color)
	var label := TownsfolkTypedLabel.new(&"TownsfolkLine")
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.size_flags_horizontal = SIZE_EXPAND_FILL
	label.add_theme_color_override(&"font_color", get_theme_color(&"font_color", &"TownsfolkLine").lerp(color, _TINT))
	label.reveal(words, words.length())
	var row := HBoxContainer.new()
	row.theme_type_variation = &"TownsfolkRow"
	row.add_child(name_label)
	row.add_child(label)
	_keep_newest(MAX_LINES - 1)
	_rows.add_child(row)
	_is_following = true
	return label


func clear() -> void:
	_keep_newest(0)


## What can be read so far, as "speaker: words".
func lines() -> PackedStringArray:
	var read := PackedStringArray()
	for row in _rows.get_children():
		read.append("%s: %s" % [row.get_child(0).text, row.get_child(1).revealed()])
	return read


func scroll_by_pages(pages: float) -> void:
	get_v_scroll_bar().value += pages * size.y


## The same for an NPC on every run.
func color_of(npc: String) -> Color:
	var own := StringName("npc_%s" % npc)
	if has_theme_color(own):
		return get_theme_color(own)
	return get_theme_color(StringName("speaker_%d" % (npc.hash() % maxi(1, get_theme_constant(&"speaker_count")))))


func _keep_newest(count: int) -> void:
	while _rows.get_child_count() > count:
		_rows.get_child(0).free()


func _follow() -> void:
	if _is_following:
		get_v_scroll_bar().value = get_v_scroll_bar().max_value


func _on_scrolled(value: float) -> void:
	_is_following = value + get_v_scroll_bar().page >= get_v_scroll_bar().max_value - 1
