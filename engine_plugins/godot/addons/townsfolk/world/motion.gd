class_name TownsfolkMotion
extends Node
## Carries out a body's acts: one walk, and beside it one turn or jump. It runs only while there is something to do.

const _WALKS: Array[String] = ["move", "walk_to", "follow", "interact"]
## An NPC that has answered the player stands for at most this long, so that its line is seen.
const _PARTING_MSEC := 2500

## Null until the first act.
var legs: TownsfolkLegs

var _body: TownsfolkBody
var _walk: TownsfolkWalk
var _gesture: TownsfolkAct
var _radians_left := 0.0
## Whether the walk began in a talk with the player, who is then expected to come along.
var _is_leading := false
## Whether the player has stopped it on its way.
var _is_detained := false


func _init(body: TownsfolkBody) -> void:
	_body = body


func _ready() -> void:
	set_physics_process(false)


func _physics_process(delta: float) -> void:
	var speed := 0.0
	var walk := _walk
	if walk and not walk.act.result and not _must_wait():
		speed = walk.advance(delta)
	legs.step(speed, delta)
	if _gesture and not _gesture.result:
		_advance_gesture(delta)
	var is_busy := _walk and not _walk.act.result or _gesture and not _gesture.result
	set_physics_process(is_busy or speed > 0 or legs.is_in_the_air())


static func is_walk(act: TownsfolkAct) -> bool:
	return act.name in _WALKS


func begin(act: TownsfolkAct) -> void:
	if not legs:
		var character := _body.get_parent()
		legs = (
			TownsfolkLegs3D.new(character) if character is Node3D else TownsfolkLegs2D.new(character, _body.rotates_2d)
		)
		_body.npc.talk_started.connect(func() -> void: _is_detained = true)
	legs.look_ahead()
	if is_walk(act):
		_walk = TownsfolkWalk.new(act, _body, legs)
		_walk.arrived.connect(_on_arrived.bind(act))
		_is_leading = act.name == "walk_to" and _body.npc.is_talking
		_is_detained = false
	else:
		_gesture = act
		_radians_left = deg_to_rad(act.arguments.degrees) if act.arguments.get("degrees") else 0.0
		if act.name == "jump":
			legs.leap(_body.jump_height)
	set_physics_process(true)


func _must_wait() -> bool:
	var npc := _body.npc
	if npc.is_talking and _walk.act.name != "follow":
		# Walking out of range would end the talk, and cut the line short.
		var turn := npc.turn
		var is_speaking := (
			turn and (not turn.reply or Time.get_ticks_msec() < mini(turn.read_msec(), turn.due_msec + _PARTING_MSEC))
		)
		return _is_detained or is_speaking
	return _is_leading and _is_player_behind()


func _is_player_behind() -> bool:
	var player := TownsfolkService.instance.world.find(TownsfolkWorld.PLAYER)
	if (
		not _body.lead_distance
		or not TownsfolkSpace.is_shared(player, legs.character)
		or _walk.act.has_lost_its_target()
	):
		return false
	var goal: Variant = _walk.act.target.global_position
	var is_ahead := legs.metres_between(player.global_position, goal) < legs.metres_to(goal)
	return not is_ahead and legs.metres_to(player.global_position) > _body.lead_distance


func _advance_gesture(delta: float) -> void:
	var is_done := false
	if _gesture.has_lost_its_target():
		_gesture.fail("It is no longer there.")
	elif _gesture.name == "jump":
		is_done = not legs.is_in_the_air()
	elif _gesture.target:
		# A walker faces where it is going.
		is_done = (
			legs.turn_toward(_gesture.target.global_position - legs.character.global_position, delta) or legs.velocity
		)
	else:
		_radians_left -= legs.turn(_radians_left, delta)
		is_done = is_zero_approx(_radians_left)
	if is_done:
		_gesture.succeed()


func _on_arrived(act: TownsfolkAct) -> void:
	if act.name == "interact":
		var thing := TownsfolkService.instance.world.thing_of(act.arguments.target)
		if thing:
			thing.interacted.emit(act.npc, act.arguments.get("interaction", ""))
	act.succeed()
