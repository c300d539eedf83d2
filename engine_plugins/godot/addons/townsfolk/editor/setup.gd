@tool
extends Node
## The steps to a first Play, each a run of the `townsfolk` command or of Python. One runs at a time.

signal changed

## What is being done, or empty.
var activity := ""
## What the latest command has written.
var output := ""
## Why the latest step failed, or empty.
var error := ""
## From `townsfolk check --json`. Empty if it has not run.
var report := {}
## The names of the models on this machine.
var models: PackedStringArray

var _child: TownsfolkChild


func _exit_tree() -> void:
	if _child:
		_child.kill_and_wait()


## What pip should install for what the developer typed, or empty. A bare name could be anybody's package.
static func requirement_for(source: String) -> String:
	var given := source.strip_edges().lstrip('"').rstrip('"')
	var scp := RegEx.create_from_string(r"^(\w+@[\w.-]+):(?!//)(.+)$").search(given)
	if scp:
		given = "ssh://%s/%s" % [scp.get_string(1), scp.get_string(2)]
	if RegEx.create_from_string("^(git\\+)?(https?|ssh|file)://").search(given):
		return "townsfolk[bundle] @ git+" + given.trim_prefix("git+")
	var path := TownsfolkSettings.real_path(given)
	var is_wheel := path.get_extension() == "whl" and FileAccess.file_exists(path)
	var is_checkout := FileAccess.file_exists(path.path_join("pyproject.toml"))
	return path + "[bundle]" if given and (is_wheel or is_checkout) else ""


func has_game() -> bool:
	return DirAccess.dir_exists_absolute(_game())


func install(source: String) -> void:
	var requirement := requirement_for(source)
	var python := _find_python()
	if not requirement:
		_refuse("Give the folder of a Townsfolk checkout (it has pyproject.toml), a wheel, or a git URL.")
	elif not python:
		_refuse("Python was not found on PATH. Install Python 3.11 or newer, and restart Godot.")
	elif await _run("Creating an environment", [python, "-m", "venv", TownsfolkInstallation.environment()]):
		var pip: PackedStringArray = [TownsfolkInstallation.in_environment("python"), "-m", "pip"]
		if await _run("Installing the sidecar", pip + PackedStringArray(["install", "--upgrade", requirement])):
			TownsfolkInstallation.choose(TownsfolkInstallation.in_environment("townsfolk"))
			await check()


func create_game() -> void:
	if await _run_townsfolk("Creating the game folder", ["init", _game()]):
		await check()


func fetch_model() -> void:
	if await _run_townsfolk("Fetching the model", ["model", "add", "--game", _game()]):
		await check()


func check() -> void:
	if TownsfolkInstallation.find_command():
		var listed: Variant = await _ask("Looking for models", ["model", "list"])
		models.clear()
		for model: Dictionary in listed if listed is Array else []:
			if model.installed:
				models.append(model.name)
		var checked: Variant = await _ask("Checking the content", ["check", _game()]) if has_game() else null
		report = checked if checked is Dictionary else {}
	changed.emit()


func cancel() -> void:
	if _child:
		_child.kill()


## The command's answer, or null.
func _ask(doing: String, arguments: PackedStringArray) -> Variant:
	await _run_townsfolk(doing, arguments + PackedStringArray(["--json"]))
	var json := JSON.new()
	if json.parse(output) != OK:
		return null
	output = ""
	error = ""
	return json.data


func _run_townsfolk(doing: String, arguments: PackedStringArray) -> bool:
	return await _run(doing, TownsfolkInstallation.find_command() + arguments)


func _run(doing: String, command: PackedStringArray) -> bool:
	activity = doing
	error = ""
	_child = TownsfolkChild.new(command)
	while _child.is_running:
		output = _child.output
		changed.emit()
		await get_tree().create_timer(0.1).timeout
		_child.poll()
	output = _child.output
	if _child.exit_code != 0:
		error = "%s did not finish (status %d)." % [doing, _child.exit_code]
	activity = ""
	_child = null
	changed.emit.call_deferred()
	return not error


func _refuse(why: String) -> void:
	error = why
	output = ""
	changed.emit()


func _find_python() -> String:
	# On Windows, `python3` and often `python` only open the Store.
	for program: String in ["py", "python"] if OS.has_feature("windows") else ["python3", "python"]:
		if TownsfolkInstallation.on_path(program):
			return TownsfolkInstallation.on_path(program)
	return ""


func _game() -> String:
	return TownsfolkSettings.folder(TownsfolkSettings.GAME_FOLDER)
