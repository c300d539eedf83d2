class_name TownsfolkLegs2D
extends TownsfolkLegs
## Legs for a game that is seen from above. A jump is a hop up the screen and back.

var _rotates: bool


func _init(moved: Node2D, rotates: bool) -> void:
	super(moved, "NavigationAgent2D", Vector2.UP)
	_rotates = rotates
	facing = Vector2.from_angle(moved.global_rotation) if rotates else Vector2.DOWN


func flat(vector: Variant) -> Variant:
	return vector


func turned(direction: Variant, radians: float) -> Variant:
	return direction.rotated(radians)


func angle_between(from: Variant, to: Variant) -> float:
	return from.angle_to(to)


func show_facing() -> void:
	if _rotates:
		character.global_rotation = facing.angle()


func look_ahead() -> void:
	if _rotates:
		facing = Vector2.from_angle(character.global_rotation)


func _slide(delta: float) -> void:
	if character is CharacterBody2D:
		character.velocity = velocity
		character.move_and_slide()
	else:
		character.global_position += velocity * delta
	_hop(delta)
