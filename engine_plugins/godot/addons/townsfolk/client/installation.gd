@tool
class_name TownsfolkInstallation
extends RefCounted
## Finds the `townsfolk` command on a developer's machine. An exported game uses its bundle instead.

# Outside the project, since the path differs for each member of a team.
const _CHOICE_FILE := "user://townsfolk/sidecar_path.txt"


## The program picked in the panel, the one installed by it, or the one on PATH. Empty if there is none.
static func find_command() -> PackedStringArray:
	var chosen := FileAccess.get_file_as_string(_CHOICE_FILE)
	for program: String in [chosen, in_environment("townsfolk"), on_path("townsfolk")]:
		if program and FileAccess.file_exists(program):
			return [program]
	return []


static func choose(program: String) -> void:
	DirAccess.make_dir_recursive_absolute(_CHOICE_FILE.get_base_dir())
	FileAccess.open(_CHOICE_FILE, FileAccess.WRITE).store_string(program)


## The virtual environment that the panel installs into. All projects share it.
static func environment() -> String:
	var local := OS.get_environment("LOCALAPPDATA") if OS.has_feature("windows") else OS.get_data_dir()
	return local.path_join("townsfolk/environment").simplify_path()


static func in_environment(program: String) -> String:
	return environment().path_join(("Scripts/%s.exe" if OS.has_feature("windows") else "bin/%s") % program)


static func on_path(program: String) -> String:
	var is_windows := OS.has_feature("windows")
	for folder in OS.get_environment("PATH").split(";" if is_windows else ":", false):
		var path := folder.path_join(program + (".exe" if is_windows else ""))
		if path.is_absolute_path() and FileAccess.file_exists(path):
			return path
	return ""
