@tool
class_name TownsfolkLaunch
extends RefCounted
## What to start as the sidecar, and with which folders.

const BUNDLE_FOLDER := "townsfolk"

const _ARGUMENT_PREFIX := "--townsfolk-"
const _REINSTALL := "Verify or reinstall the game's files, and look in your antivirus program's quarantine."

## The program, and the arguments that come before `serve`.
var command: PackedStringArray
var game := ""
var saves := TownsfolkSettings.folder(TownsfolkSettings.SAVES_FOLDER)
var mods := TownsfolkSettings.folder(TownsfolkSettings.MODS_FOLDER)
## More options of `townsfolk serve`.
var options: PackedStringArray = TownsfolkSettings.value(TownsfolkSettings.SERVE_OPTIONS).duplicate()

var _missing := ""


## The bundle in an exported game, and the developer's own installation anywhere else.
static func locate() -> TownsfolkLaunch:
	var launch: TownsfolkLaunch
	if OS.has_feature("template"):
		launch = from_bundle(OS.get_executable_path().get_base_dir().path_join(BUNDLE_FOLDER))
	else:
		launch = TownsfolkLaunch.new()
		launch.command = TownsfolkInstallation.find_command()
		launch.game = TownsfolkSettings.folder(TownsfolkSettings.GAME_FOLDER)
		if not launch.command:
			launch._missing = "Townsfolk's sidecar is not installed. Install it from the editor's Townsfolk panel."
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(_ARGUMENT_PREFIX):
			launch.options.append("--" + argument.trim_prefix(_ARGUMENT_PREFIX))
	return launch


static func from_bundle(folder: String) -> TownsfolkLaunch:
	var launch := TownsfolkLaunch.new()
	var path := folder.path_join("bundle.json")
	var json := JSON.new()
	var is_read := json.parse(FileAccess.get_file_as_string(path)) == OK and json.data is Dictionary
	if is_read and json.data.get("command") and json.data.get("game"):
		launch.command = json.data.command
		launch.command[0] = folder.path_join(launch.command[0])
		launch.game = folder.path_join(json.data.game)
	else:
		launch._missing = "%s is missing or damaged. %s" % [path, _REINSTALL]
	return launch


## What can be seen to be wrong without starting anything, or null.
func obstacle() -> TownsfolkResult:
	if _missing:
		return TownsfolkResult.failure("sidecar_missing", _missing)
	var program := command[0]
	if not FileAccess.file_exists(program):
		return TownsfolkResult.failure("sidecar_missing", "%s is missing. %s" % [program, _REINSTALL])
	if not OS.has_feature("windows") and not FileAccess.get_unix_permissions(program) & FileAccess.UNIX_EXECUTE_OWNER:
		var advice := '%s may not be run. Some archives lose that permission; restore it with: chmod +x "%s"'
		return TownsfolkResult.failure("sidecar_blocked", advice % [program, program])
	if not DirAccess.dir_exists_absolute(game):
		var advice := _REINSTALL if OS.has_feature("template") else "Create it from the editor's Townsfolk panel."
		return TownsfolkResult.failure("bad_content", "There is no game folder at %s. %s" % [game, advice])
	return null


## Why a sidecar ended before it could be reached.
func diagnose(child: TownsfolkChild) -> TownsfolkResult:
	var stated := RegEx.create_from_string(r"(?s)Error: (.*) \[(\w+)\]$").search(child.output)
	if stated:
		return TownsfolkResult.failure(stated.get_string(2), stated.get_string(1))
	var message := "%s could not run (status %d). " % [command[0], child.exit_code]
	message += "If an antivirus program blocks it, allow it there; otherwise reinstall it. "
	return TownsfolkResult.failure("sidecar_blocked", (message + child.output.right(1500)).strip_edges())


func serve_command(connection_file: String, run: String) -> PackedStringArray:
	var line := command.duplicate()
	line.append_array(["serve", "--game", game, "--saves", saves, "--mods", mods])
	line.append_array(["--connection-file", connection_file, "--parent-pid", str(OS.get_process_id())])
	if run:
		line.append_array(["--resume", run])
	return line + options
