extends MarginContainer
## The player's belongings and errands, the demo's commands, and news from Townsfolk.

const NEWS_SECONDS := 5.0
const CONTROLS := "Walk with WASD, a stick or a click."

var _belongings := TownsfolkStyle.plain_label(&"TownsfolkPromptText")
var _goal := TownsfolkStyle.plain_label(&"TownsfolkNote")
var _status := TownsfolkStyle.plain_label(&"TownsfolkNote")
var _news := TownsfolkStyle.plain_label(&"TownsfolkBubbleText")
var _news_timer := Timer.new()
var _commands := HBoxContainer.new()


func _ready() -> void:
	_build()
	Townsfolk.status_changed.connect(_on_status_changed)
	Townsfolk.failed.connect(_on_failed)
	Townsfolk.content_reloaded.connect(func(ids: PackedStringArray) -> void: announce("Reloaded %s." % ", ".join(ids)))
	Townsfolk.content_error.connect(_on_content_error)
	Townsfolk.roster.affinity_changed.connect(_on_affinity_changed)


func add_command(text: String, key: Key, action: Callable) -> void:
	var press := InputEventKey.new()
	press.keycode = key
	var button := Button.new()
	button.text = text
	button.theme_type_variation = &"TownsfolkButton"
	button.focus_mode = FOCUS_NONE
	button.shortcut = Shortcut.new()
	button.shortcut.events = [press]
	button.pressed.connect(action)
	_commands.add_child(button)


func show_progress(gold: int, is_sword_sharp: bool, errands: Array) -> void:
	_belongings.text = "%d gold  ·  %s sword" % [gold, "Sharp" if is_sword_sharp else "Chipped"]
	_goal.text = "\n".join(errands + [CONTROLS]) if errands else "Go and meet the rest of Greyford."


func announce(text: String) -> void:
	_news.text = text
	_news.get_parent().show()
	_news_timer.start(NEWS_SECONDS)


func _build() -> void:
	for side: String in ["left", "top", "right", "bottom"]:
		add_theme_constant_override("margin_" + side, 14)
	var lines := VBoxContainer.new()
	for label: Label in [_belongings, _goal, _status]:
		lines.add_child(label)
	_status.text = "Starting…"
	_add_card(lines, &"TownsfolkTalkPrompt", SIZE_SHRINK_BEGIN)
	_news.custom_minimum_size.x = 300
	_news.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_news.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_add_card(_news, &"TownsfolkSpeechBubble", SIZE_SHRINK_CENTER)
	_news.get_parent().hide()
	_news_timer.one_shot = true
	_news_timer.timeout.connect(_news.get_parent().hide)
	add_child(_news_timer)
	_commands.size_flags_horizontal = SIZE_SHRINK_END
	_commands.size_flags_vertical = SIZE_SHRINK_BEGIN
	add_child(_commands)


func _add_card(content: Control, style: StringName, across: SizeFlags) -> void:
	var card := PanelContainer.new()
	card.theme_type_variation = style
	card.size_flags_horizontal = across
	card.size_flags_vertical = SIZE_SHRINK_BEGIN
	card.add_child(content)
	add_child(card)


func _on_status_changed(status: Dictionary) -> void:
	_status.text = "Loading the model…"
	_status.visible = status.state == "loading"


func _on_failed(_code: String, message: String) -> void:
	_status.text = message
	_status.custom_minimum_size.x = 420
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_status.show()


func _on_content_error(problem: Dictionary) -> void:
	announce(problem.message.replace(problem.file, problem.file.get_file()))


func _on_affinity_changed(npc: String, score: float, level: String) -> void:
	if Townsfolk.partner and _news_timer.is_stopped():
		announce("%s: %s (%d)" % [Townsfolk.roster.name_of(npc), level, score])
