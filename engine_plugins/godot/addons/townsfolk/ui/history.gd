class_name TownsfolkHistory
extends RichTextLabel
## The lines of a conversation. Text goes in through add_text alone, so none of it is ever read as BBCode.

const _MAX_PARAGRAPHS := 200


func _init() -> void:
	theme_type_variation = &"TownsfolkHistory"
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	scroll_following = true
	focus_mode = FOCUS_NONE


## Starts a line. Add its words with [method RichTextLabel.add_text].
func begin_line(speaker: String, color: Color) -> void:
	pop_all()
	if get_total_character_count():
		newline()
	while get_paragraph_count() > _MAX_PARAGRAPHS:
		remove_paragraph(0)
	push_color(color)
	push_bold()
	add_text(speaker + "  " if speaker else "")
	pop_all()
	push_color(color.lerp(get_theme_color(&"default_color"), 0.7))


func scroll_by_pages(pages: float) -> void:
	get_v_scroll_bar().value += pages * size.y


## The same for an NPC on every run.
func color_of(npc: String) -> Color:
	var own := StringName("npc_%s" % npc)
	if has_theme_color(own):
		return get_theme_color(own)
	return get_theme_color(StringName("speaker_%d" % (npc.hash() % maxi(1, get_theme_constant(&"speaker_count")))))
