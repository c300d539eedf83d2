class_name TownsfolkTypedLabel
extends Label
## Text from a player or the model, uncovered as it is typed. A Label never reads BBCode.

## Shaping text costs far more than uncovering it, so this much is shaped ahead. Words then never jump a row, either.
const _LOOK_AHEAD := 24


func _init(type: StringName) -> void:
	theme_type_variation = type
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	visible_characters_behavior = TextServer.VC_CHARS_AFTER_SHAPING


## Shows the first [param count] characters of a line that only ever grows.
func reveal(line: String, count: int) -> void:
	if count > text.length():
		text = line.left(count + _LOOK_AHEAD)
	visible_characters = count


func revealed() -> String:
	return text.left(visible_characters)
