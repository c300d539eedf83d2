class_name TownsfolkStyle
extends RefCounted
## The theme and the translations that the addon's controls use unless the game has its own.

const DOMAIN := &"townsfolk"

const _THEME := preload("default_theme.tres")
const _CHINESE := preload("zh.po")


## Call it once the control is in the tree, where it can see the game's themes.
static func apply(control: Control, type: StringName) -> void:
	control.theme_type_variation = type
	control.set_translation_domain(DOMAIN)
	TranslationServer.get_or_add_domain(DOMAIN).add_translation(_CHINESE)
	if not _is_styled_by_game(control, type):
		var theme: Theme = _THEME
		if control.theme:
			theme = _THEME.duplicate()
			theme.merge_with(control.theme)
		control.theme = theme


## A label for text from a player, a mod or the model, which is never looked up as a translation.
static func plain_label(type: StringName) -> Label:
	var label := Label.new()
	label.theme_type_variation = type
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	return label


static func _is_styled_by_game(control: Control, type: StringName) -> bool:
	var themes: Array[Theme] = [ThemeDB.get_project_theme()]
	var ancestor := control.get_parent_control()
	while ancestor:
		themes.append(ancestor.theme)
		ancestor = ancestor.get_parent_control()
	return themes.any(func(theme: Theme) -> bool: return theme and theme.has_stylebox(&"panel", type))
