class_name TownsfolkAct
extends RefCounted
## One thing that a body is doing, such as a walk.

signal finished(result: TownsfolkResult)

## The protocol's `call`.
var id: String
## `move`, `walk_to`, `follow`, `rotate`, `jump` or `interact`.
var name: String
var npc: String
var arguments: Dictionary
## The Node2D or Node3D that `arguments.target` names, or null.
var target: Node
## Null until it has ended. Its code is `failed`, or `superseded` if another act or a load took its place.
var result: TownsfolkResult


func _init(actor: String, tool_call: Dictionary) -> void:
	npc = actor
	id = tool_call.call
	name = tool_call.name
	arguments = tool_call.arguments


## Await this rather than [signal finished], which may have been emitted already.
func wait() -> TownsfolkResult:
	return result if result else await finished


func succeed() -> void:
	_finish(TownsfolkResult.new())


## The NPC is told [param reason].
func fail(reason: String) -> void:
	_finish(TownsfolkResult.failure("failed", reason))


func supersede() -> void:
	_finish(TownsfolkResult.failure("superseded", "Another act or a load took its place."))


func has_lost_its_target() -> bool:
	return arguments.get("target") != null and not (is_instance_valid(target) and target.is_inside_tree())


func _finish(ending: TownsfolkResult) -> void:
	if not result:
		result = ending
		finished.emit(result)
