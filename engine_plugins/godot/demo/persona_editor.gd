extends PanelContainer
## Edits a persona while the game runs. The edit is saved as a mod, so it works in an exported game too.

var text := TextEdit.new()

var _persona := ""
var _heading := TownsfolkStyle.plain_label(&"TownsfolkNote")


func _ready() -> void:
	text.size_flags_vertical = SIZE_EXPAND_FILL
	text.wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	text.add_theme_stylebox_override(&"normal", get_theme_stylebox(&"normal", &"TownsfolkLineInput"))
	_heading.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var buttons := HBoxContainer.new()
	buttons.alignment = BoxContainer.ALIGNMENT_END
	var actions := {"Apply": apply, "Back to the original": _revert, "Close": hide}
	for label: String in actions:
		var button := Button.new()
		button.text = label
		button.theme_type_variation = &"TownsfolkButton"
		button.pressed.connect(actions[label])
		buttons.add_child(button)
	var column := VBoxContainer.new()
	column.theme_type_variation = &"TownsfolkColumn"
	for part: Control in [_heading, text, buttons]:
		column.add_child(part)
	add_child(column)
	Townsfolk.content_reloaded.connect(hide.unbind(1))


func _input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel") and not text.has_ime_text():
		get_viewport().set_input_as_handled()
		hide()


func open(persona: String) -> void:
	_persona = persona
	var original := TownsfolkLaunch.locate().game.path_join("personas/%s.yaml" % persona)
	text.text = FileAccess.get_file_as_string(_mod_file() if FileAccess.file_exists(_mod_file()) else original)
	_heading.text = "Change a price or a trait, and ask again. It is saved as %s" % _mod_file()
	show()
	text.grab_focus()


func apply() -> void:
	DirAccess.make_dir_recursive_absolute(_mod_file().get_base_dir())
	var file := FileAccess.open(_mod_file(), FileAccess.WRITE)
	if not (file and file.store_string(text.text)):
		_heading.text = "Could not write %s." % _mod_file()


func _revert() -> void:
	DirAccess.remove_absolute(_mod_file())
	open(_persona)


func _mod_file() -> String:
	return TownsfolkSettings.folder(TownsfolkSettings.MODS_FOLDER).path_join("my_edits/personas/%s.yaml" % _persona)
