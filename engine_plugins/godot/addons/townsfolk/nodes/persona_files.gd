@tool
class_name TownsfolkPersonaFiles
extends RefCounted
## The personas that the inspector offers. They are listed by file name, so no sidecar is needed.

const _MAX_DEPTH := 8


static func ids() -> PackedStringArray:
	var found := _under(TownsfolkSettings.folder(TownsfolkSettings.GAME_FOLDER).path_join("personas"), 0)
	found.sort()
	return found


static func _under(folder: String, depth: int) -> PackedStringArray:
	var found := PackedStringArray()
	if depth > _MAX_DEPTH or not DirAccess.dir_exists_absolute(folder):
		return found
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in ["yaml", "yml", "json"]:
			found.append(file.get_basename().strip_edges())
	for child in DirAccess.get_directories_at(folder):
		found.append_array(_under(folder.path_join(child), depth + 1))
	return found
