@tool
@icon("../icon.svg")
class_name TownsfolkThing
extends Node
## Makes its parent, a Node2D or a Node3D, a thing or a place that NPCs can notice, walk to and use.

## An NPC has walked up and done one of [member interactions].
signal interacted(npc: String, interaction: String)

## What flows and acts call it. Empty means the parent's name in snake case. Set it before it enters the tree.
@export var id := ""
## One of kind `place` is known from anywhere. Any other is noticed within a body's radius.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "object,place") var kind := "object":
	set(value):
		kind = value
		_tell()
## What NPCs and the player call it, such as "the old well". Empty means its id.
@export var display_name := "":
	set(value):
		display_name = value
		_tell()
## A few words that NPCs see, such as "locked".
@export var state := "":
	set(value):
		if value != state:
			state = value
			_tell()
## What an NPC can do with it, such as `open`.
@export var interactions: PackedStringArray:
	set(value):
		interactions = value
		_tell()
## How often a move is looked for: every 4 seconds, every second, or 4 times a second.
@export var tier := TownsfolkWorld.Tier.STANDARD:
	set(value):
		tier = value
		_tell()

## Empty while it is not in the world.
var _known_as := ""


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		return
	if not TownsfolkSpace.is_placed(get_parent()):
		push_error("%s: %s" % [get_path(), _get_configuration_warnings()[0]])
		return
	_known_as = id if id else get_parent().name.to_snake_case()
	_tell()


func _exit_tree() -> void:
	if _known_as and TownsfolkService.instance:
		TownsfolkService.instance.world.leave(_known_as, self)
	_known_as = ""


func _get_configuration_warnings() -> PackedStringArray:
	return [] if TownsfolkSpace.is_placed(get_parent()) else ["Make this a child of a Node2D or a Node3D."]


## As the protocol's `report` has it, but for its position.
func describe() -> Dictionary:
	var thing := {"id": _known_as, "kind": kind, "state": state, "interactions": interactions}
	return thing.merged({"name": display_name} if display_name else {})


func _tell() -> void:
	if _known_as:
		TownsfolkService.required().world.enter(_known_as, self, tier)
