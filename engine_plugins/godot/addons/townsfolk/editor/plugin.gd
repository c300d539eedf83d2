@tool
extends EditorPlugin

const _AUTOLOAD := "Townsfolk"
const SetupPanel := preload("panel.gd")
const Exporter := preload("exporter.gd")

var _panel: SetupPanel
var _exporter: Exporter


func _enable_plugin() -> void:
	add_autoload_singleton(_AUTOLOAD, get_script().resource_path.path_join("../../service/service.gd").simplify_path())


func _disable_plugin() -> void:
	remove_autoload_singleton(_AUTOLOAD)


func _enter_tree() -> void:
	TownsfolkSettings.register()
	_panel = SetupPanel.new()
	add_control_to_bottom_panel(_panel, "Townsfolk")
	_exporter = Exporter.new()
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	remove_control_from_bottom_panel(_panel)
	_panel.free()
