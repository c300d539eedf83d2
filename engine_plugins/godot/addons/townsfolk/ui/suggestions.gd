class_name TownsfolkSuggestions
extends HFlowContainer
## Replies to pick from, for a player who has no keyboard or no idea.

signal picked(suggestion: Dictionary)

const _MAX_COLUMNS := 70

var _asking: TownsfolkRequest


func _init() -> void:
	theme_type_variation = &"TownsfolkSuggestions"
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED


func _exit_tree() -> void:
	stop_asking()


## Whether the player is on a gamepad, given the latest event and the answer before it.
static func is_gamepad_in_use(event: InputEvent, before: bool) -> bool:
	if event is InputEventJoypadButton or event is InputEventJoypadMotion and absf(event.axis_value) > 0.5:
		return true
	return before and not (event is InputEventKey or event is InputEventMouseButton)


func is_asking() -> bool:
	return _asking != null


## Shows a running flow's options, or else, if [param may_suggest], asks for replies. Await it to know when they show.
func ask(npc: String, may_suggest := true) -> void:
	clear()
	var found := await _request("get_flow", npc)
	if not found:
		return
	var flow := TownsfolkFlow.from_status(found.data.get("flow"))
	if flow and flow.options:
		_show(flow.options)
	elif may_suggest:
		var suggested := await _request("suggest", npc)
		_show(suggested.data.get("suggestions", []) if suggested else [])


## Null if it is no longer wanted by the time that it is answered.
func _request(op: String, npc: String) -> TownsfolkResult:
	var asked := TownsfolkService.instance.client.request(op, {"npc": npc})
	_asking = asked
	var result := await asked.wait()
	if asked != _asking:
		return null
	_asking = null
	return result


func _show(offered: Array) -> void:
	for suggestion: Dictionary in offered:
		var button := Button.new()
		button.theme_type_variation = &"TownsfolkSuggestion"
		button.text = TownsfolkSpeechBubble.shortened(suggestion.text, _MAX_COLUMNS)
		button.tooltip_text = suggestion.text if button.text != suggestion.text else ""
		button.pressed.connect(picked.emit.bind(suggestion))
		add_child(button)


## Frees the model for the player, and keeps what is shown.
func stop_asking() -> void:
	var asked := _asking
	_asking = null
	if asked:
		# At once, since a coroutine leaks if its node is freed while it waits.
		TownsfolkService.instance.client.cancel(asked, true)


func clear() -> void:
	stop_asking()
	for button in get_children():
		remove_child(button)
		button.queue_free()
