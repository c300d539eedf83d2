class_name TownsfolkLineInput
extends LineEdit
## Where the player types. The Enter that confirms an input method's text never sends the line.

signal line_entered

const _MAX_LINE := 2000
## Some input methods commit their text first, and let the Enter through just after.
const _COMMIT_FRAMES := 2

var _composed_on_frame := -_COMMIT_FRAMES - 1


func _init() -> void:
	theme_type_variation = &"TownsfolkLineInput"
	placeholder_text = "Say something…"
	max_length = _MAX_LINE
	keep_editing_on_text_submit = true
	text_submitted.connect(_on_submitted.unbind(1))


func _process(_delta: float) -> void:
	if is_composing():
		_composed_on_frame = Engine.get_process_frames()


func is_composing() -> bool:
	return has_ime_text()


func take_focus() -> void:
	grab_focus()
	edit()


## Whether Enter and Escape belong to the input method just now.
func is_input_method_busy() -> bool:
	return is_composing() or Engine.get_process_frames() - _composed_on_frame <= _COMMIT_FRAMES


func _on_submitted() -> void:
	if not is_input_method_busy():
		line_entered.emit()
