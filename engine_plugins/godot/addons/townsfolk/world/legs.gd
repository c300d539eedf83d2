@abstract class_name TownsfolkLegs
extends RefCounted
## Moves a character along its NavigationAgent's path. Points are global, and lengths are in metres.
##
## The two agents and the two vectors share no base class, so they are Variants here.

const _GRAVITY := 9.8
const _TURN_RADIANS_A_SECOND := 9.0
const _WAYPOINT_METRES := 0.15
const _BUMPED_METRES := 1.2

## A Node2D or a Node3D.
var character: Node
## A NavigationAgent2D or a NavigationAgent3D.
var agent: Node
## How many of the character's units make a metre.
var units: float
## What it moved by in the last step, in the character's units a second.
var velocity: Variant
## A unit vector along the ground.
var facing: Variant

var _up: Variant
var _safe_velocity: Variant
var _waypoint_distance: float
var _height := 0.0
var _rising := 0.0


## Uses the character's own NavigationAgent, or gives it one.
func _init(moved: Node, agent_class: String, up: Variant) -> void:
	character = moved
	units = TownsfolkSpace.units_a_metre(moved)
	_up = up
	velocity = up * 0.0
	_safe_velocity = velocity
	var own := moved.find_children("*", agent_class, false, false)
	agent = own[0] if own else ClassDB.instantiate(agent_class)
	agent.velocity_computed.connect(_on_velocity_computed)
	if not own:
		agent.path_desired_distance = _WAYPOINT_METRES * units
		agent.target_desired_distance = _WAYPOINT_METRES * units
		moved.add_child(agent, false, Node.INTERNAL_MODE_BACK)
	_waypoint_distance = agent.path_desired_distance


## A vector without its height.
@abstract func flat(vector: Variant) -> Variant

## A direction, turned clockwise as seen from above.
@abstract func turned(direction: Variant, radians: float) -> Variant

## The clockwise angle from one direction to another.
@abstract func angle_between(from: Variant, to: Variant) -> float

## Points the character along [member facing].
@abstract func show_facing() -> void

## Takes [member facing] from the character, which the game may have turned.
@abstract func look_ahead() -> void

@abstract func _slide(delta: float) -> void


func metres_to(point: Variant) -> float:
	return metres_between(character.global_position, point)


func metres_between(one: Variant, other: Variant) -> float:
	return flat(other - one).length() / units


func head_for(point: Variant) -> void:
	agent.target_position = point


## Whether there is a path. There is none until the navigation map has been built.
func has_path() -> bool:
	agent.get_next_path_position()
	return not agent.get_current_navigation_path().is_empty()


## Goes along the path at [param speed], which may be 0 to stand, fall or land.
func step(speed: float, delta: float) -> void:
	var wanted: Variant = velocity * 0.0
	if speed:
		var ahead: Variant = _to_waypoint()
		# A step never passes its waypoint, or a fast walker would circle it.
		wanted = (ahead / delta).limit_length(speed * units)
		if flat(ahead):
			turn_toward(ahead, delta)
	if agent.avoidance_enabled:
		agent.velocity = wanted
	velocity = _safe_velocity.limit_length(speed * units) if agent.avoidance_enabled else wanted
	if speed:
		_edge_round()
	_slide(delta)


## Whether it now faces that way.
func turn_toward(direction: Variant, delta: float) -> bool:
	var left := angle_between(facing, flat(direction))
	return is_equal_approx(turn(left, delta), left)


## Turns by as much of [param radians] as there is time for, and returns that.
func turn(radians: float, delta: float) -> float:
	var part := clampf(radians, -_TURN_RADIANS_A_SECOND * delta, _TURN_RADIANS_A_SECOND * delta)
	facing = turned(facing, part).normalized()
	show_facing()
	return part


func leap(metres: float) -> void:
	_rising = sqrt(2 * _GRAVITY * metres)


func is_in_the_air() -> bool:
	return _height > 0 or _rising > 0


## Forgets a jump. After a load the game puts its characters where they were.
func settle() -> void:
	_height = 0
	_rising = 0


## The mesh knows nothing of a player who stands in the way, or on a waypoint.
func _edge_round() -> void:
	var normal: Variant = _bumped_normal()
	agent.path_desired_distance = maxf(_waypoint_distance, _BUMPED_METRES * units if normal else 0.0)
	if normal and velocity.dot(normal) < 0:
		var along: Variant = turned(normal, PI / 2)
		velocity = along * velocity.length() * (1 if along.dot(velocity) >= 0 else -1)


## The way out of another character that the last step ran into, or null.
func _bumped_normal() -> Variant:
	for index: int in character.get_slide_collision_count() if _is_character(character) else 0:
		var collision: Object = character.get_slide_collision(index)
		if _is_character(collision.get_collider()):
			return flat(character.global_position - collision.get_collider().global_position).normalized()
	return null


func _is_character(node: Object) -> bool:
	return node is CharacterBody2D or node is CharacterBody3D


func _to_waypoint() -> Variant:
	return agent.get_next_path_position() - character.global_position + _up * _height * units


## Where physics does not make a jump, this does.
func _hop(delta: float) -> void:
	if is_in_the_air():
		var height := maxf(0, _height + _rising * delta)
		character.global_position += _up * (height - _height) * units
		_height = height
		_rising = _rising - _GRAVITY * delta if height else 0.0


func _on_velocity_computed(safe: Variant) -> void:
	_safe_velocity = safe
