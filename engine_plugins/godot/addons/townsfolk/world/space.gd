class_name TownsfolkSpace
extends RefCounted
## The sidecar measures in metres, so that one game folder suits a 2D game and a 3D one.


## How many of the node's own units make a metre.
static func units_a_metre(node: Node) -> float:
	return TownsfolkSettings.value(TownsfolkSettings.PIXELS_PER_METRE) if node is Node2D else 1.0


## A global Vector2 or Vector3 as the protocol has it.
static func on_the_wire(point: Variant, units: float) -> Array:
	return (
		[point.x / units, point.y / units, point.z / units] if point is Vector3 else [point.x / units, point.y / units]
	)


static func is_placed(node: Node) -> bool:
	return node is Node2D or node is Node3D


## Whether a distance can be measured between the two.
static func is_shared(one: Node, other: Node) -> bool:
	return one is Node2D and other is Node2D or one is Node3D and other is Node3D
