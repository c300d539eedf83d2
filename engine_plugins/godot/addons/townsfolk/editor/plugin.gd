@tool
extends EditorPlugin

const _AUTOLOAD := "Townsfolk"
const SetupPanel := preload("panel.gd")
const Exporter := preload("exporter.gd")

var _dock: EditorDock
var _exporter: Exporter


func _enable_plugin() -> void:
	add_autoload_singleton(_AUTOLOAD, get_script().resource_path.path_join("../../service/service.gd").simplify_path())


func _disable_plugin() -> void:
	remove_autoload_singleton(_AUTOLOAD)


func _enter_tree() -> void:
	TownsfolkSettings.register()
	_dock = EditorDock.new()
	_dock.title = "Townsfolk"
	_dock.default_slot = EditorDock.DOCK_SLOT_BOTTOM
	_dock.available_layouts = EditorDock.DOCK_LAYOUT_HORIZONTAL | EditorDock.DOCK_LAYOUT_FLOATING
	_dock.add_child(SetupPanel.new())
	add_dock(_dock)
	_exporter = Exporter.new()
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	remove_dock(_dock)
	_dock.free()
