@tool
extends EditorExportPlugin
## Builds the sidecar's bundle beside the exported game.

const _ENABLED := "townsfolk/bundle"
const _OPTIONS := "townsfolk/bundle_options"
const _PLATFORMS := {"Linux": "linux", "Windows": "windows"}
const _POLL_MSEC := 20


func _get_name() -> String:
	return "Townsfolk"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


func _get_export_options(_platform: EditorExportPlatform) -> Array[Dictionary]:
	return [
		{"option": {"name": _ENABLED, "type": TYPE_BOOL}, "default_value": true},
		{"option": {"name": _OPTIONS, "type": TYPE_PACKED_STRING_ARRAY}, "default_value": PackedStringArray()},
	]


func _get_export_option_warning(platform: EditorExportPlatform, option: String) -> String:
	return _obstacle(platform) if option == _ENABLED and get_option(_ENABLED) else ""


func _export_begin(features: PackedStringArray, _is_debug: bool, path: String, _flags: int) -> void:
	# A pack has no executable to stand beside. A zipped game comes here by the path of its executable.
	if not get_option(_ENABLED) or path.get_extension().to_lower() in ["pck", "zip"]:
		return
	var fault := _obstacle(get_export_platform())
	if not fault and "x86_64" not in features:
		fault = "The bundle is for x86_64 alone. Pick that architecture, or turn off Townsfolk > Bundle."
	if not fault:
		fault = _bundle(TownsfolkSettings.real_path(path).get_base_dir().path_join(TownsfolkLaunch.BUNDLE_FOLDER))
	if fault:
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Townsfolk", fault)
		# After a message alone Godot reports success. A library that it cannot copy makes the export fail.
		add_shared_object("res://Townsfolk's bundle was not built", [], "")


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var game := TownsfolkSettings.folder(TownsfolkSettings.GAME_FOLDER)
	if TownsfolkSettings.real_path(path).begins_with(game + "/") or path.begins_with(_own_folder()):
		skip()


func _obstacle(platform: EditorExportPlatform) -> String:
	if not _PLATFORMS.has(platform.get_os_name()):
		return "Townsfolk runs on Windows and Linux. Turn off Townsfolk > Bundle to export with fallback lines alone."
	var obstacle := TownsfolkLaunch.locate().obstacle()
	return obstacle.message if obstacle else ""


## Returns what went wrong, if anything.
func _bundle(folder: String) -> String:
	var launch := TownsfolkLaunch.locate()
	var platform: String = _PLATFORMS[get_export_platform().get_os_name()]
	var arguments := PackedStringArray(["bundle", "--game", launch.game, "--out", folder, "--platform", platform])
	print("Townsfolk is building %s. The first time takes some minutes." % folder)
	var child := TownsfolkChild.new(launch.command + arguments + PackedStringArray(get_option(_OPTIONS)))
	while child.is_running:
		OS.delay_msec(_POLL_MSEC)
		child.poll()
		# Keeps the system from calling the editor hung.
		DisplayServer.force_process_and_drop_events()
	if child.exit_code != 0:
		return "`townsfolk bundle` failed with status %d. %s" % [child.exit_code, child.output.right(1500)]
	if folder.begins_with(TownsfolkSettings.real_path("res://") + "/"):
		# Godot would otherwise import the bundle's files, and pack them into the next export.
		FileAccess.open(folder.path_join(".gdignore"), FileAccess.WRITE)
	return ""


func _own_folder() -> String:
	return get_script().resource_path.get_base_dir() + "/"
