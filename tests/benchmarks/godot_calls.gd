extends "godot_probe.gd"
## Times each of the addon's calls in a town of TOUR_SIZE characters and as many things. Inputs grow with the town.

const ROUNDS := 5
const WALKING_SHARE := 0.2

var _size := OS.get_environment("TOUR_SIZE").to_int()
var _side := ceili(sqrt(_size))
var _bodies: Array[TownsfolkBody] = []
var _times := {}


func begin() -> void:
	get_tree().current_scene.free()


func calls() -> void:
	await _time("enter the scene", _build_town, 1)
	var ids := PackedStringArray(_bodies.map(func(body: TownsfolkBody) -> String: return body.npc.npc_id))
	var line := "Any news from the coast? ".repeat(clampi(_size / 50, 1, 70))
	var facts := {}
	for index in _size / 2:
		facts["fact_%d" % index] = index
	var timed := {
		"say": func() -> void: await Townsfolk.say(ids[0], line).wait(),
		"greet": func() -> void: await Townsfolk.greet(ids[1]).wait(),
		"bark": func() -> void: await Townsfolk.bark(ids[2]).wait(),
		"suggest": Townsfolk.suggest.bind(ids[0]),
		"end": Townsfolk.end.bind(ids[0]),
		"address": func() -> void: await Townsfolk.address(ids.slice(0, 3), line).wait(),
		"converse": func() -> void: await Townsfolk.converse(ids.slice(3, 5)).wait(),
		"start_flow": func() -> void: await Townsfolk.start_flow("mabel", "dessert_order").wait(),
		"get_flow": Townsfolk.get_flow.bind("mabel"),
		"activities": Townsfolk.activities,
		"events.publish": Townsfolk.events.publish.bind("town.bell.rang", facts),
		"world.announce": Townsfolk.world.announce.bind("A bell rings.", ids[0]),
		"observe": _bodies[0].observe,
		"set_facts": Townsfolk.set_facts.bind(facts),
		"witness": Townsfolk.witness.bind(ids.slice(0, _size / 10), "The player won the race.", {"affinity": 1}),
		"set_state": Townsfolk.request.bind("set_state", {"npc": ids[0], "mood": "pleased"}),
		"save_slot": Townsfolk.save_slot.bind("timed"),
		"load_slot": _load,
	}
	for label: String in timed:
		await _time(label, timed[label], ROUNDS)
	report("calls", _times)
	Engine.max_fps = 60
	await _watch("standing")
	for index in int(_size * WALKING_SHARE):
		_bodies[index].walk_to("far_corner")
	await _watch("walking")


## The median wait for the answer, and the longest frame of the median round.
func _time(label: String, action: Callable, rounds: int) -> void:
	var waits := []
	var hitches := []
	for _round in rounds:
		await get_tree().process_frame
		work.clear()
		var started := Time.get_ticks_usec()
		await action.call()
		waits.append((Time.get_ticks_usec() - started) / 1000.0)
		await get_tree().process_frame
		hitches.append(work.max())
	waits.sort()
	hitches.sort()
	_times[label] = [waits[rounds / 2], hitches[rounds / 2]]


func _watch(what: String) -> void:
	await get_tree().create_timer(1).timeout
	work.clear()
	await get_tree().create_timer(4).timeout
	report(what, work)


## Until the characters have joined the loaded game too.
func _load() -> void:
	await Townsfolk.load_slot("timed")
	await _bodies[-1].observe()


func _build_town() -> void:
	var region := NavigationRegion2D.new()
	var far := Vector2.ONE * (_side * 200 + 2000)
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.vertices = [Vector2.ZERO, Vector2(far.x, 0), far, Vector2(0, far.y)]
	region.navigation_polygon.add_polygon([0, 1, 2, 3])
	add_child(region)
	var corner := TownsfolkThing.new()
	corner.id = "far_corner"
	corner.kind = "place"
	_place([corner], far)
	_place([], Vector2.ZERO).add_to_group("player")
	for index in _size:
		var npc := TownsfolkNpc.new()
		npc.persona = "tobin"
		npc.npc_id = "villager_%d" % index
		var body := TownsfolkBody.new()
		body.acts = TownsfolkBody.Act.WALK_TO
		body.greets_first = false
		_bodies.append(body)
		var thing := TownsfolkThing.new()
		thing.id = "crate_%d" % index
		var spot := Vector2(1 + index % _side, 1 + index / _side) * 200
		_place([npc, body], spot)
		_place([thing], spot + Vector2(60, 0))
	await _bodies[-1].observe()


func _place(parts: Array[Node], spot: Vector2) -> Node2D:
	var holder := Node2D.new()
	holder.position = spot
	for part in parts:
		holder.add_child(part)
	add_child(holder)
	return holder
