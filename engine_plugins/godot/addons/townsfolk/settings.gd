@tool
class_name TownsfolkSettings
extends RefCounted
## The addon's entries in Project Settings.

const GAME_FOLDER := "townsfolk/folders/game"
const SAVES_FOLDER := "townsfolk/folders/saves"
const MODS_FOLDER := "townsfolk/folders/mods"
const PIXELS_PER_METRE := "townsfolk/world/pixels_per_metre"
const AUTOSTART := "townsfolk/sidecar/autostart"
const SERVE_OPTIONS := "townsfolk/sidecar/serve_options"
const HANG_SECONDS := "townsfolk/sidecar/hang_seconds"


static func defaults() -> Dictionary[String, Variant]:
	return {
		GAME_FOLDER: "res://townsfolk_game",
		SAVES_FOLDER: "user://townsfolk/saves",
		MODS_FOLDER: "user://mods",
		PIXELS_PER_METRE: 50.0,
		AUTOSTART: true,
		SERVE_OPTIONS: PackedStringArray(),
		HANG_SECONDS: 10.0,
	}


static func value(key: String) -> Variant:
	return ProjectSettings.get_setting_with_override(key) if ProjectSettings.has_setting(key) else defaults()[key]


## A folder as the sidecar needs it: a real, absolute path.
static func folder(key: String) -> String:
	return real_path(value(key))


static func real_path(path: String) -> String:
	return ProjectSettings.globalize_path(path if path.is_absolute_path() else "res://" + path).simplify_path()


static func register() -> void:
	for key in defaults():
		var default: Variant = defaults()[key]
		if not ProjectSettings.has_setting(key):
			ProjectSettings.set_setting(key, default)
		ProjectSettings.set_initial_value(key, default)
		ProjectSettings.set_as_basic(key, true)
		var hint := PROPERTY_HINT_DIR if key == GAME_FOLDER else PROPERTY_HINT_NONE
		ProjectSettings.add_property_info({"name": key, "type": typeof(default), "hint": hint})
