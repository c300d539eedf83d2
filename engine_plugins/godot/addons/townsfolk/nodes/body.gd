@tool
@icon("../icon.svg")
class_name TownsfolkBody
extends Node
## Gives the [TownsfolkNpc] beside it a place in the world: it notices, is overheard, and walks by navigation.
##
## Lengths are in metres. In 2D, the project setting `townsfolk/world/pixels_per_metre` converts them.

signal act_started(act: TownsfolkAct)
## However it ended. See [member TownsfolkAct.result].
signal act_ended(act: TownsfolkAct)
## A `walk_to` has reached its target.
signal arrived(target: String)
signal act_failed(act: TownsfolkAct, reason: String)

enum Act { MOVE = 1, WALK_TO = 2, FOLLOW = 4, ROTATE = 8, JUMP = 16, SAY = 32, INTERACT = 64 }

## What the NPC may do, whether by its own choice, for a flow, or on the game's order.
@export_flags("Move", "Walk to", "Follow", "Rotate", "Jump", "Say", "Interact") var acts := 0:
	set(value):
		acts = value
		_declare()
## How many world events it takes in, and how often its position is reported.
@export var tier := TownsfolkWorld.Tier.STANDARD:
	set(value):
		tier = value
		_declare()
## How far it notices things.
@export_range(0, 100, 0.1, "or_greater", "suffix:m") var radius := 10.0:
	set(value):
		radius = value
		_declare()
## How far its talk carries.
@export_range(0, 100, 0.1, "or_greater", "suffix:m") var voice := 5.0:
	set(value):
		voice = value
		_declare()
## Whether it may hail a player whom it likes.
@export var greets_first := true:
	set(value):
		greets_first = value
		_declare()
## Whether it may start to talk with an NPC that it meets.
@export var chats := false:
	set(value):
		chats = value
		_declare()
@export_group("Walking")
@export_range(0.1, 20, 0.1, "or_greater", "suffix:m/s") var speed := 2.5
## How close it goes to a target.
@export_range(0.1, 10, 0.1, "or_greater", "suffix:m") var stop_distance := 1.2
## A target that is further than this from anywhere walkable cannot be reached.
@export_range(0.1, 10, 0.1, "or_greater", "suffix:m") var reach := 2.5
## On a walk that began in a talk, it waits for a player who has fallen this far behind. 0 never waits.
@export_range(0, 50, 0.1, "or_greater", "suffix:m") var lead_distance := 0.0
@export_range(0, 5, 0.1, "or_greater", "suffix:m") var jump_height := 0.6
## Whether a Node2D turns its +X to where it faces. A Node3D always turns its -Z.
@export var rotates_2d := false

var npc: TownsfolkNpc
## For animation: a Vector2 in pixels a second, or a Vector3.
var velocity: Variant:
	get:
		return (
			_motion.legs.velocity
			if _motion and _motion.legs
			else Vector3.ZERO if get_parent() is Node3D else Vector2.ZERO
		)

var _service: TownsfolkService
var _motion: TownsfolkMotion
var _handlers: Dictionary[String, Callable] = {}
## The acts under way, by whether they are walks.
var _under_way: Dictionary[bool, TownsfolkAct] = {}
var _is_in_world := false


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		return
	npc = _find_npc()
	if not npc or not TownsfolkSpace.is_placed(get_parent()):
		push_error("%s: %s" % [get_path(), _get_configuration_warnings()[0]])
		return
	if not _service:
		_service = TownsfolkService.required()
		_service.play_replaced.connect(_drop_acts)
		npc.joined.connect(_declare)
		_motion = TownsfolkMotion.new(self)
		add_child(_motion, false, INTERNAL_MODE_BACK)
	_is_in_world = true
	_declare()


func _exit_tree() -> void:
	if _is_in_world and is_instance_valid(TownsfolkService.instance):
		stop("It has left the scene.")
		if _service.world.leave(npc.npc_id, self):
			_service.client.request("remove_body", {"npc": npc.npc_id})
	_is_in_world = false


func _validate_property(property: Dictionary) -> void:
	if property.name == "rotates_2d" and get_parent() is Node3D:
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	var is_placed := TownsfolkSpace.is_placed(get_parent()) and _find_npc()
	return [] if is_placed else ["Put this beside a TownsfolkNpc, under a Node2D or a Node3D."]


## Walks to a thing, an NPC or `player`. Await it for the arrival or the failure.
func walk_to(target: String) -> TownsfolkResult:
	return await act("walk_to", {"target": target})


## Goes on until another walk, or [method stop].
func follow(target := TownsfolkWorld.PLAYER) -> TownsfolkResult:
	return await act("follow", {"target": target})


func interact(target: String, interaction: String) -> TownsfolkResult:
	return await act("interact", {"target": target, "interaction": interaction})


## Orders any of the protocol's acts, or with no name, lets the NPC choose. Await it for the act's end.
func act(act_name := "", arguments := {}) -> TownsfolkResult:
	var begun := {}
	var note := func(started: TownsfolkAct) -> void: begun[started.id] = started
	act_started.connect(note)
	var order := {"npc": npc.npc_id, "arguments": arguments}.merged({"name": act_name} if act_name else {})
	var ordered := await _service.request("act", order)
	act_started.disconnect(note)
	if begun.has(ordered.data.get("call")):
		var ending: TownsfolkResult = await begun[ordered.data.call].wait()
		ending.data = ordered.data
		return ending
	var is_refused: bool = ordered.ok and ordered.data.get("name") and not ordered.data.get("ok")
	return TownsfolkResult.failure("failed", "The act could not begin.") if is_refused else ordered


## Ends what it is doing, as a failure. The NPC is told [param reason].
func stop(reason := "It was stopped.") -> void:
	for under_way: TownsfolkAct in _under_way.values():
		under_way.fail(reason)


## What it notices now. `data` has `things`, `events` and `act`.
func observe() -> TownsfolkResult:
	return await _service.request("observe", {"npc": npc.npc_id})


## Carries out an act in the game's own way. [param handler] takes the [TownsfolkAct], and sooner or later calls its
## `succeed` or `fail`.
func handle_act(act_name: String, handler: Callable) -> void:
	_handlers[act_name] = handler


## Takes the protocol's `tool_call`, and returns whether the act has begun.
func begin(tool_call: Dictionary) -> TownsfolkResult:
	var begun := TownsfolkAct.new(npc.npc_id, tool_call)
	if begun.arguments.get("target") != null:
		begun.target = _service.world.find(begun.arguments.target)
		if not TownsfolkSpace.is_shared(begun.target, get_parent()):
			return TownsfolkTools.refuse("It is not here.")
	var is_walk := TownsfolkMotion.is_walk(begun)
	if _under_way.has(is_walk):
		_under_way[is_walk].supersede()
	_under_way[is_walk] = begun
	begun.finished.connect(_on_act_finished.bind(is_walk).unbind(1))
	act_started.emit(begun)
	var handler: Callable = _handlers.get(begun.name, _motion.begin)
	handler.call(begun)
	return TownsfolkResult.new()


func _find_npc() -> TownsfolkNpc:
	for sibling in get_parent().get_children() if get_parent() else []:
		if sibling is TownsfolkNpc:
			return sibling
	return null


func _declare() -> void:
	if not _is_in_world:
		return
	_service.world.player_group = npc.player_group
	_service.world.enter(npc.npc_id, self, tier)
	if npc.has_joined:
		var names := Act.keys().filter(func(key: String) -> bool: return acts & Act[key])
		var fields := {"npc": npc.npc_id, "radius": radius, "voice": voice, "greets": greets_first, "chats": chats}
		fields.acts = names.map(func(key: String) -> String: return key.to_lower())
		fields.tier = TownsfolkWorld.Tier.find_key(tier).to_lower()
		_service.request("set_body", fields)


func _drop_acts() -> void:
	for under_way: TownsfolkAct in _under_way.values():
		under_way.supersede()
	if _motion.legs:
		_motion.legs.settle()


func _on_act_finished(is_walk: bool) -> void:
	var ended := _under_way[is_walk]
	_under_way.erase(is_walk)
	_service.tools.end_act(ended)
	act_ended.emit(ended)
	if ended.result.code == "failed":
		act_failed.emit(ended, ended.result.message)
	elif ended.result.ok and ended.name == "walk_to":
		arrived.emit(ended.arguments.target)
