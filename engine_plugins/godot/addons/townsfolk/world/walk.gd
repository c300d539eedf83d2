class_name TownsfolkWalk
extends RefCounted
## Carries out `move`, `walk_to`, `follow` or `interact`, a physics step at a time, until it arrives or cannot.

signal arrived

const _STEP_METRES := 1.0
const _RADIANS := {"forward": 0.0, "right": PI / 2, "back": PI, "left": -PI / 2}
## A `move` is to a point, and must come this close to it.
const _POINT_METRES := 0.3
## The path is sought anew when the target has moved this far.
const _DRIFT_METRES := 0.5
## It fails when it has gone no further than `_PROGRESS_METRES` for this long.
const _PATIENCE_SECONDS := 3.0
const _PROGRESS_METRES := 0.2

var act: TownsfolkAct

var _body: TownsfolkBody
var _legs: TownsfolkLegs
var _goal: Variant
var _is_routed := false
var _is_resting := false
var _progress: Variant
var _stalled := 0.0


func _init(carried: TownsfolkAct, body: TownsfolkBody, legs: TownsfolkLegs) -> void:
	act = carried
	_body = body
	_legs = legs
	_progress = legs.character.global_position
	_goal = act.target.global_position if act.target else _progress
	if act.name == "move":
		var metres: Variant = act.arguments.get("distance")
		var direction: Variant = legs.turned(legs.facing, _RADIANS.get(act.arguments.get("direction"), 0.0))
		_goal += direction * legs.units * (_STEP_METRES if metres == null else metres)


## The speed to go at for this step.
func advance(delta: float) -> float:
	if act.has_lost_its_target():
		act.fail("It is no longer there.")
		return 0
	if act.target and _legs.metres_between(_goal, act.target.global_position) > _DRIFT_METRES:
		_goal = act.target.global_position
		_is_routed = false
	var left := _legs.metres_to(act.target.global_position if act.target else _goal)
	# A follower lets the gap open a little before it sets off again.
	var near := _body.stop_distance + (_DRIFT_METRES if _is_resting else 0.0) if act.target else _POINT_METRES / 6
	_is_resting = left <= near
	if _is_resting:
		return _arrive()
	if not _is_routed:
		_legs.head_for(_goal)
		_is_routed = _legs.has_path()
	if _is_routed and _legs.agent.is_navigation_finished():
		return _arrive()
	if _is_routed and act.name != "follow" and act.target and _shortfall() > _body.reach:
		act.fail("There is no way there.")
	_watch_progress(delta)
	var haste := clampf(left / (2 * _body.stop_distance), 1, 2) if act.name == "follow" else 1.0
	return _body.speed * haste if _is_routed and not act.result else 0.0


## How far from the goal the path ends.
func _shortfall() -> float:
	return _legs.metres_between(_legs.agent.get_final_position(), _goal)


func _arrive() -> float:
	_stalled = 0
	if act.name == "follow":
		return 0
	if _is_resting or _shortfall() <= (_body.reach if act.target else _POINT_METRES):
		arrived.emit()
	else:
		act.fail("The way is blocked.")
	return 0


func _watch_progress(delta: float) -> void:
	_stalled += delta
	if _legs.metres_to(_progress) > minf(_PROGRESS_METRES, _body.speed):
		_progress = _legs.character.global_position
		_stalled = 0
	elif _stalled > _PATIENCE_SECONDS and not _is_routed:
		push_warning("%s cannot walk: the scene has no baked NavigationRegion." % _legs.character.name)
		act.fail("There is no way there.")
	elif _stalled > _PATIENCE_SECONDS and act.target and _legs.metres_to(_goal) <= _body.reach:
		# The target's own collision shape is in the way.
		_is_resting = true
		_arrive()
	elif _stalled > _PATIENCE_SECONDS:
		act.fail("The way is blocked.")
