class_name TownsfolkWorld
extends Node
## Tells the sidecar where bodies, things and the player are: in one batch, and only those that have moved.

enum Tier { ECO, STANDARD, REALTIME }

const PLAYER := "player"

const _TICK_SECONDS := 0.25
## How many ticks pass between looks, by tier.
const _TICKS: Array[int] = [16, 4, 1]
const _LEAST_MOVE_METRES := 0.1

## The player is the first node in this group. A body sets it to its NPC's.
var player_group := &"player"

var _service: TownsfolkService
## By tier, each a Dictionary of [TownsfolkWorld.Tracked] by id.
var _tiers: Array[Dictionary] = [{}, {}, {}]
var _bodies: Dictionary[String, TownsfolkBody] = {}
var _things: Dictionary[String, TownsfolkThing] = {}
## Those whose place is not yet known. A node is often put in its place after it has entered the tree.
var _newcomers: Dictionary[String, Tracked] = {}
var _news := TownsfolkReport.new()
var _player: Tracked
var _ticks := 0
var _clock := Timer.new()


class Tracked:
	var node: Node
	var units: float
	## Where it was when it was last reported.
	var point: Variant

	func _init(placed: Node) -> void:
		node = placed
		units = TownsfolkSpace.units_a_metre(placed)


func _init(service: TownsfolkService) -> void:
	_service = service
	_clock.wait_time = _TICK_SECONDS
	_clock.autostart = true
	_clock.timeout.connect(_on_tick)
	add_child(_clock)


## Something has happened, and the NPCs that notice are in `data.noticed_by`. [param at] is an id, a global Vector2
## or Vector3, or null for everywhere. [param options] are the protocol's: `range` in metres, and `importance`.
func announce(text: String, at: Variant = null, options := {}) -> TownsfolkResult:
	if at is Vector2:
		at = TownsfolkSpace.on_the_wire(at, TownsfolkSettings.value(TownsfolkSettings.PIXELS_PER_METRE))
	elif at is Vector3:
		at = TownsfolkSpace.on_the_wire(at, 1.0)
	return await _service.request("world_event", options.merged({"text": text, "at": at}))


## The Node2D or Node3D that has this id, or null.
func find(id: String) -> Node:
	if id == PLAYER:
		return get_tree().get_first_node_in_group(player_group)
	var part: Node = _bodies.get(id, _things.get(id))
	return part.get_parent() if part else null


func body_of(npc: String) -> TownsfolkBody:
	return _bodies.get(npc)


func thing_of(id: String) -> TownsfolkThing:
	return _things.get(id)


## Reports now what is new or has changed, and where the player and those in [param ids] are. Calls do this first.
func flush(ids := []) -> void:
	for tier in _tiers:
		for id: Variant in ids:
			if tier.has(id):
				_look_at(id, tier[id])
	_report([])


## Bodies and things call this as they enter the tree, and again when they change.
func enter(id: String, part: Node, tier: Tier) -> void:
	_untrack(id)
	var tracked := Tracked.new(part.get_parent())
	_tiers[tier][id] = tracked
	_newcomers[id] = tracked
	if part is TownsfolkBody:
		_bodies[id] = part
		_news.gone.erase(id)
	else:
		_things[id] = part
		_news.add(part.describe())


## Whether it was still the holder of its id. A new scene may come in before the old one has gone.
func leave(id: String, part: Node) -> bool:
	if part != _bodies.get(id) and part != _things.get(id):
		return false
	_untrack(id)
	_news.remove(id)
	return true


func _untrack(id: String) -> void:
	_news.things.erase(id)
	_newcomers.erase(id)
	_bodies.erase(id)
	_things.erase(id)
	for tier in _tiers:
		tier.erase(id)


func _on_tick() -> void:
	_ticks += 1
	_report(Tier.values().filter(func(tier: int) -> bool: return _ticks % _TICKS[tier] == 0))


func _report(tiers: Array) -> void:
	_look_for_player()
	for id in _newcomers:
		_look_at(id, _newcomers[id])
	_newcomers.clear()
	for tier: int in tiers:
		for id: String in _tiers[tier]:
			_look_at(id, _tiers[tier][id])
	for id: String in _news.things:
		_news.things[id].position = _news.positions[id]
		_news.positions.erase(id)
	var news := _news
	_news = TownsfolkReport.new()
	for page in news.pages():
		_send(page)


func _send(page: Dictionary) -> void:
	var result := await _service.client.request("report", page).wait()
	var things: Array = page.get("things", [])
	if result.code in ["bad_request", "too_large"] and things.size() > 1:
		# One thing's fault must not hide the others. What has changed since is sent as it is now.
		for thing: Dictionary in things:
			if _things.has(thing.id):
				enter(thing.id, _things[thing.id], _things[thing.id].tier)
				_report([])
	else:
		result.warn("report` of `%s" % things[0].id if things else "report")


func _look_at(id: String, tracked: Tracked) -> void:
	var point: Variant = tracked.node.global_position
	if tracked.point == null or point.distance_to(tracked.point) >= _LEAST_MOVE_METRES * tracked.units:
		tracked.point = point
		_news.positions[id] = TownsfolkSpace.on_the_wire(point, tracked.units)


func _look_for_player() -> void:
	var player := find(PLAYER) if _bodies and is_inside_tree() else null
	if TownsfolkSpace.is_placed(player):
		if not _player or _player.node != player:
			_player = Tracked.new(player)
		_look_at(PLAYER, _player)
	elif _player:
		_player = null
		_news.remove(PLAYER)
