class_name TownsfolkTalkPrompt
extends PanelContainer
## "E  Talk to Chen", with the key or the button that the project has bound.

const _GAMEPAD_BUTTONS: Array[String] = ["A", "B", "X", "Y"]

var _key := TownsfolkStyle.plain_label(&"TownsfolkKey")
var _label := TownsfolkStyle.plain_label(&"TownsfolkPromptText")
var _offered := ""
var _uses_gamepad := false


func _init() -> void:
	hide()
	mouse_filter = MOUSE_FILTER_IGNORE
	var row := HBoxContainer.new()
	row.mouse_filter = MOUSE_FILTER_IGNORE
	row.add_child(_key)
	row.add_child(_label)
	add_child(row)


func _ready() -> void:
	TownsfolkStyle.apply(self, &"TownsfolkTalkPrompt")


func _input(event: InputEvent) -> void:
	var uses_gamepad := TownsfolkSuggestions.is_gamepad_in_use(event, _uses_gamepad)
	if uses_gamepad != _uses_gamepad:
		_uses_gamepad = uses_gamepad
		# The next offer then shows the other binding.
		_offered = ""


func offer(npc_name: String, action: StringName) -> void:
	var text := tr("Talk to %s") % npc_name
	if not visible or _offered != text:
		_offered = text
		_label.text = text
		_key.text = _binding_of(action)
		_key.visible = not _key.text.is_empty()
		show()
		reset_size()


func _binding_of(action: StringName) -> String:
	if not InputMap.has_action(action):
		return "A" if _uses_gamepad else _label_at(KEY_E)
	for event in InputMap.action_get_events(action):
		if event is InputEventKey and not _uses_gamepad:
			return event.as_text_keycode() if event.keycode else _label_at(event.physical_keycode)
		if event is InputEventJoypadButton and _uses_gamepad and event.button_index < _GAMEPAD_BUTTONS.size():
			return _GAMEPAD_BUTTONS[event.button_index]
	return ""


## A physical key is named for its place on a US keyboard, and the player's may have another letter there.
func _label_at(place: Key) -> String:
	var knows_layout := DisplayServer.get_name() in ["Windows", "X11", "Wayland", "macOS"]
	return OS.get_keycode_string(DisplayServer.keyboard_get_keycode_from_physical(place) if knows_layout else place)
