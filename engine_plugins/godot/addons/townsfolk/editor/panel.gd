@tool
extends VBoxContainer
## The editor's Townsfolk panel: the three steps to a first Play, and the faults in the game's content.

const Setup := preload("setup.gd")

var setup := Setup.new()
var problems := ItemList.new()

var _sidecar := Label.new()
var _game := Label.new()
var _models := Label.new()
var _activity := Label.new()
var _output := TextEdit.new()
var _source := LineEdit.new()
var _browser := FileDialog.new()
var _find := _button("Find…", _browser.popup_centered_ratio.bind(0.6))
var _install := _button("Install", func() -> void: setup.install(_source.text))
var _create := _button("Create", setup.create_game)
var _open := _button("Open folder", func() -> void: OS.shell_open(_game_folder()))
var _check := _button("Check", setup.check)
var _fetch := _button("Fetch", setup.fetch_model)
var _cancel := _button("Cancel", setup.cancel)


func _init() -> void:
	custom_minimum_size.y = 240 * EditorInterface.get_editor_scale()
	_source.placeholder_text = "A Townsfolk checkout's folder, or its git URL"
	_source.size_flags_horizontal = SIZE_EXPAND_FILL
	_browser.file_mode = FileDialog.FILE_MODE_OPEN_FILE
	_browser.access = FileDialog.ACCESS_FILESYSTEM
	_browser.use_native_dialog = true
	_browser.title = "Pick the townsfolk program"
	_browser.file_selected.connect(_on_program_picked)
	_output.editable = false
	_output.wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	problems.item_activated.connect(_on_problem_activated)
	_add_row("1. Sidecar", _sidecar, [_source, _install, _find])
	_add_row("2. Game folder", _game, [_create, _open, _check])
	_add_row("3. Model", _models, [_fetch])
	_add_row("", _activity, [_cancel])
	for area: Control in [problems, _output]:
		area.size_flags_vertical = SIZE_EXPAND_FILL
		add_child(area)
	add_child(_browser)
	add_child(setup)
	setup.changed.connect(_refresh)


func _notification(what: int) -> void:
	# Personas are often edited in another program.
	var has_returned := what in [NOTIFICATION_VISIBILITY_CHANGED, NOTIFICATION_APPLICATION_FOCUS_IN]
	if has_returned:
		_check_if_idle.call_deferred()


func _check_if_idle() -> void:
	if is_visible_in_tree() and not setup.activity and not setup.error:
		setup.check()


func _refresh() -> void:
	var command := TownsfolkInstallation.find_command()
	_sidecar.text = command[0] if command else "Not found. Install it, or find one that you have installed."
	_game.text = _describe_game()
	_models.text = "Installed: " + ", ".join(setup.models) if setup.models else "None yet"
	_models.text += "  ·  Fetch gets what game.yaml needs, which takes some minutes."
	_activity.text = setup.activity + "…" if setup.activity else setup.error
	_activity.modulate = get_theme_color(&"error_color", &"Editor") if setup.error else Color.WHITE
	_activity.get_parent().visible = not _activity.text.is_empty()
	var is_busy := not setup.activity.is_empty()
	_cancel.visible = is_busy
	_create.visible = not setup.has_game()
	_open.visible = setup.has_game()
	for button: Button in [_install, _find]:
		button.disabled = is_busy
	_create.disabled = is_busy or not command
	for button: Button in [_check, _fetch]:
		button.disabled = is_busy or not command or not setup.has_game()
	if _output.text != setup.output:
		_output.text = setup.output
		_output.scroll_vertical = _output.get_line_count()
	_output.visible = not setup.output.is_empty()
	problems.visible = not _output.visible
	_list_problems()


func _describe_game() -> String:
	var folder: String = TownsfolkSettings.value(TownsfolkSettings.GAME_FOLDER)
	if not setup.has_game():
		return "%s does not exist yet." % folder
	if not setup.report:
		return folder
	var report := setup.report
	return "%s  ·  Personas: %d, errors: %d, warnings: %d" % [folder, report.personas, report.errors, report.warnings]


func _list_problems() -> void:
	problems.clear()
	for problem: Dictionary in setup.report.get("problems", []):
		var file: String = problem.file.simplify_path().trim_prefix(_game_folder() + "/")
		var advice: String = "; " + problem.suggestion if problem.suggestion else ""
		var icon := get_theme_icon(&"StatusError" if problem.severity == "error" else &"StatusWarning", &"EditorIcons")
		var index := problems.add_item("%s:%d: %s%s" % [file, problem.line, problem.cause, advice], icon)
		problems.set_item_metadata(index, problem.file)


func _on_problem_activated(index: int) -> void:
	OS.shell_show_in_file_manager(problems.get_item_metadata(index))


func _on_program_picked(path: String) -> void:
	TownsfolkInstallation.choose(path)
	setup.check()


func _add_row(heading: String, status: Label, controls: Array[Control]) -> void:
	var row := HBoxContainer.new()
	var title := Label.new()
	title.text = heading
	title.custom_minimum_size.x = 120 * EditorInterface.get_editor_scale()
	status.size_flags_horizontal = SIZE_EXPAND_FILL
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	for control: Control in [title, status] + controls:
		row.add_child(control)
	add_child(row)


func _button(text: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.pressed.connect(action)
	return button


func _game_folder() -> String:
	return TownsfolkSettings.folder(TownsfolkSettings.GAME_FOLDER)
