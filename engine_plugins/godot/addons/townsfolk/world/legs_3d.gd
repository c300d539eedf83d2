class_name TownsfolkLegs3D
extends TownsfolkLegs
## Legs for a 3D game. Forward is -Z. A CharacterBody3D collides and falls, and any other node keeps to the mesh.

## Past this, a difference in height is another floor, and not an origin at the waist or a sign over a door.
const _STOREY_METRES := 2.0


func _init(moved: Node3D) -> void:
	super(moved, "NavigationAgent3D", Vector3.UP)
	look_ahead()


func flat(vector: Variant) -> Variant:
	return Vector3(vector.x, 0, vector.z)


func turned(direction: Variant, radians: float) -> Variant:
	return direction.rotated(Vector3.DOWN, radians)


func angle_between(from: Variant, to: Variant) -> float:
	return from.signed_angle_to(to, Vector3.DOWN)


func show_facing() -> void:
	character.global_rotation.y = atan2(-facing.x, -facing.z)


func look_ahead() -> void:
	facing = Vector3.FORWARD.rotated(Vector3.UP, character.global_rotation.y)


func metres_between(one: Variant, other: Variant) -> float:
	return one.distance_to(other) if absf(one.y - other.y) > _STOREY_METRES else super(one, other)


func head_for(point: Variant) -> void:
	super(point)
	# A baked mesh floats over the floor, and a character's origin may be anywhere on it.
	if has_path() and not is_in_the_air():
		var under: Vector3 = agent.get_current_navigation_path()[0]
		if absf(under.y - character.global_position.y) <= _STOREY_METRES:
			agent.path_height_offset = under.y - character.global_position.y


func leap(metres: float) -> void:
	if character is CharacterBody3D:
		character.velocity.y = sqrt(2 * character.get_gravity().length() * metres)
	else:
		super(metres)


func is_in_the_air() -> bool:
	if character is CharacterBody3D:
		return character.velocity.y > 0 or not character.is_on_floor()
	return super()


func _to_waypoint() -> Variant:
	var ahead: Vector3 = super()
	if character is not CharacterBody3D:
		return ahead
	# Physics decides the height, so the agent must not wait for the character to reach the waypoint's.
	if flat(ahead).length() < agent.path_desired_distance and absf(ahead.y) <= _STOREY_METRES:
		agent.path_height_offset += ahead.y
		ahead = super()
	return flat(ahead)


func _slide(delta: float) -> void:
	if character is CharacterBody3D:
		var falling: float = character.velocity.y + character.get_gravity().y * delta
		character.velocity = Vector3(velocity.x, falling, velocity.z)
		character.move_and_slide()
	else:
		character.global_position += velocity * delta
		_hop(delta)
