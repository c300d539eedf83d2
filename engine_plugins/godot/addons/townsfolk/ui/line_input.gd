class_name TownsfolkLineInput
extends LineEdit
## Where the player types. The Enter that confirms an input method's text never sends the line.

signal line_entered

const _MAX_LINE := 2000
## Some input methods commit their text first, and let the Enter through just after.
const _COMMIT_FRAMES := 2
const _WAKE_SECONDS := 0.1

var _composed_on_frame := -_COMMIT_FRAMES - 1


func _init() -> void:
	theme_type_variation = &"TownsfolkLineInput"
	placeholder_text = "Say something…"
	max_length = _MAX_LINE
	keep_editing_on_text_submit = true
	text_submitted.connect(_on_submitted.unbind(1))
	editing_toggled.connect(_wake_input_method.unbind(1))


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


## On X11 an input method misses the first key, unless it is switched on a second time a moment later.
func _wake_input_method() -> void:
	if DisplayServer.get_name() == "X11" and is_editing():
		await get_tree().create_timer(_WAKE_SECONDS, true, false, true).timeout
		if is_editing():
			DisplayServer.window_set_ime_active(true, get_window().get_window_id())


func _on_submitted() -> void:
	if not is_input_method_busy():
		line_entered.emit()
