extends "../suite.gd"

const ALL_ACTS := 127
const Visitor := preload("../visitor.gd")

var player: Node


func before_each():
	await fresh_play()
	player = null
	Engine.time_scale = 8
	Engine.physics_ticks_per_second = 240


func test_the_guide_leads_the_player_round_the_props_to_the_inn():
	var found = await _visitor().tour()
	check(found.pixels_from_the_inn < 80 and found.waited and not found.inside_a_prop, str(found))
	check(found.longest_step < 151, str(found))


func test_the_customer_orders_through_her_flow_and_never_the_walnut_cake():
	var found = await _visitor().dessert()
	check(found.options and found.after_walnut == null, str(found))
	contains(["lemon_tart", "plum_pudding"], found.picked)
	same([found.state, found.gold_after], ["served", found.gold_before + 1])


func test_a_rumour_told_to_tobin_reaches_chen():
	var found = await _visitor().rumour()
	same([found.knew_before, found.knew_after], [false, true])


func test_only_what_has_moved_is_reported_and_in_one_batch():
	var bodies = ["chen", "mabel", "tobin"].map(func(npc): return _body(Node2D.new(), npc, Vector2.ZERO))
	var well := _thing(Node2D.new(), "Old Well", Vector2(100, 0))
	await bodies[0].observe()
	var reports := _record_requests("report")
	bodies[0].get_parent().position.x = 50
	bodies[1].get_parent().position.y = 100
	bodies[2].get_parent().position.y = 1
	await until(func(): return reports)
	await create_timer(2).timeout
	same(reports, [{"positions": {"chen": [1, 0], "mabel": [0, 2]}}])
	well.state = "dry"
	var seen = (await bodies[0].observe()).data.things.filter(func(thing): return thing.id == "old_well")
	check(matches(seen[0], {"state": "dry", "distance": 1}, true), str(seen))
	well.get_parent().free()
	bodies[1].get_parent().free()
	same((await bodies[0].observe()).data.things.map(func(thing): return thing.id), ["tobin"])
	contains((await service.world.announce("A bell rings.", Vector2(50, 0))).data.noticed_by, "chen")


func test_a_faulty_thing_hides_no_other():
	var body := _body(Node2D.new(), "chen", Vector2.ZERO)
	_thing(Node2D.new(), "Sign", Vector2.ZERO).state = "x".repeat(500)
	_thing(Node2D.new(), "Well", Vector2.ZERO)
	await body.observe()
	same((await body.observe()).data.things.map(func(thing): return thing.id), ["well"])


func test_in_3d_it_walks_round_a_wall_turns_jumps_and_interacts():
	_yard()
	var gate := _thing(Node3D.new(), "Gate", Vector3(8, 0, 0))
	gate.interactions = ["open"]
	var uses := record(gate.interacted)
	for character in [Node3D.new(), _capsule()]:
		var body := _body(character, "tobin", Vector3(0, 1, 0))
		var trail := _record_trail(character)
		check((await body.interact("gate", "open")).ok)
		check(character.position.distance_to(Vector3(8, 1, 0)) < 1.3, str(character.position))
		check(trail.any(func(point): return absf(point.z) > 3), "it went through the wall")
		check(range(1, trail.size()).all(func(at): return trail[at].distance_to(trail[at - 1]) < 0.2), "it teleported")
		character.rotation.y = 0
		check((await body.act("rotate", {"degrees": 90})).ok)
		check((-character.basis.z).distance_to(Vector3.RIGHT) < 0.01)
		var before: Vector3 = character.position
		check((await body.act("move", {"direction": "right", "distance": 1})).ok)
		check(character.position.distance_to(before + Vector3.BACK) < 0.2, str(character.position - before))
		trail.clear()
		check((await body.act("jump")).ok)
		check(trail.any(func(point): return point.y > 1.4) and absf(character.position.y - 1) < 0.1)
		character.queue_free()
		await frames()
	same(uses, [["tobin", "open"], ["tobin", "open"]])


func test_it_edges_round_a_player_who_stands_in_the_way():
	_yard()
	_thing(Node3D.new(), "Well", Vector3(-6, 0, 0))
	var blocker := _capsule()
	blocker.position = Vector3(-1.5, 1, 0)
	stage.add_child(blocker)
	var walked := await _body(_capsule(), "tobin", Vector3(0, 1, 0)).walk_to("well")
	check(walked.ok, walked.message)


func test_a_walk_that_cannot_end_fails_and_the_sidecar_is_told():
	var body := _body(Node3D.new(), "tobin", Vector3.ZERO)
	_thing(Node3D.new(), "Island", Vector3(30, 0, 0)).kind = "place"
	var cart := _thing(Node3D.new(), "Cart", Vector3(8, 0, 0))
	var events := record(service.events.received)
	service.events.subscribe("body.*.failed")
	contains((await body.walk_to("cart")).message, "no way")
	_yard()
	contains((await body.walk_to("island")).message, "no way")
	body.act_started.connect(func(_act): cart.get_parent().queue_free())
	contains((await body.walk_to("cart")).message, "no longer there")
	await until(func(): return events.size() == 3)
	service.events.unsubscribe("body.*.failed")
	check(not (await body.walk_to("nowhere")).ok)
	body.acts = 0
	check(not (await body.walk_to("island")).ok)


func test_it_follows_until_a_load_and_a_game_can_carry_out_an_act_itself():
	_yard()
	player = Node3D.new()
	player.add_to_group("player")
	stage.add_child(player)
	var body := _body(Node3D.new(), "tobin", Vector3(0, 0, 3))
	var endings := record(body.act_ended)
	body.follow()
	for spot in [Vector3(0, 0, -4), Vector3(8, 0, 0)]:
		player.position = spot
		await until(func(): return body.get_parent().position.distance_to(spot) < 1.3)
	same([endings, await body.npc.doing()], [[], "acting"])
	await service.new_game()
	same(endings[0][0].result.code, "superseded")
	body.handle_act("jump", func(act): act.fail("Bad knee."))
	same((await body.act("jump")).message, "Bad knee.")
	await frames()
	same(await body.npc.doing(), "idle")


func test_events_bodies_and_things_outlast_a_crash():
	var body := _body(Node2D.new(), "chen", Vector2.ZERO, "guard_1")
	_thing(Node2D.new(), "Well", Vector2(100, 0))
	var heard := []
	var hear := func(event): heard.append(event)
	var listener := Node.new()
	service.events.subscribe("town.*", hear)
	service.events.subscribe("town.bell.rang", hear)
	service.events.subscribe("town.gate.*", listener.set_meta)
	listener.free()
	await body.observe()
	signal_sidecar("KILL")
	await service.client.state_changed
	service.events.publish("town.bell.rang", {"times": 3}, "chen")
	service.events.publish("town.gate.shut")
	same((await body.observe()).data.things.map(func(thing): return thing.id), ["well"])
	await until(func(): return heard.size() == 2)
	same([heard[0].name, heard[0].data, heard[0].npc, heard[1].npc], ["town.bell.rang", {"times": 3}, "chen", ""])
	for pattern in ["town.*", "town.bell.rang"]:
		service.events.unsubscribe(pattern, hear)
	same(service.events._listeners, {})


func test_npcs_lines_to_each_other_show_whole_and_one_after_another():
	var npcs = ["chen", "tobin"].map(func(npc): return _body(Node2D.new(), npc, Vector2(300, 300)).npc)
	var talk := service.converse(["chen", "tobin"], "the weather", {"turns": 2})
	check((await talk.wait()).ok)
	same(
		talk.turns.map(func(turn): return [turn.npc, turn.text]),
		talk.result.data.lines.map(func(line): return [line.npc, line.text])
	)
	await until(func(): return npcs[0]._overhead.bubble.visible)
	check(not npcs[1]._overhead.bubble.visible and talk.turns[1].due_msec >= talk.turns[0].read_msec())
	talk.turns[1].due_msec = 0
	await until(func(): return npcs[1]._overhead.bubble.visible)


func test_an_unprompted_line_reaches_the_bubble_and_an_open_box():
	var box := _box()
	var body := _body(Node2D.new(), "chen", Vector2(300, 300))
	var line := "Mind the sparks, and the anvil, and the quenching trough, and the cat that sleeps under the bellows."
	body.npc.greets = false
	body.npc.start_talk()
	body.npc._made_overhead().bubble.characters_per_second = 0
	check((await body.act("say", {"text": line})).ok)
	await until(func(): return box.history.lines() == PackedStringArray(["Chen: " + line]))
	await until(func(): return body.npc._overhead.bubble.label.revealed() == line)
	same([body.npc.turn.kind, body.npc.turn.cause], ["speech", "act"])


func test_the_box_speaks_to_a_group_and_offers_a_flows_options():
	var box := _box()
	var mabel := _body(Node2D.new(), "mabel", Vector2.ZERO).npc
	var steps := record(mabel.flow_stepped)
	mabel.talk_started.connect(mabel.start_flow.bind("dessert_order"), CONNECT_ONE_SHOT)
	mabel.start_talk()
	await until(box.suggestions.get_child_count)
	same([box.history.lines().size(), steps[0][0].state], [1, "choosing"])
	box.suggestions.get_child(0).pressed.emit()
	await until(func(): return steps.size() == 2)
	same((await service.get_flow("mabel")).state, "confirming")
	await service.stop_flow("mabel")
	mabel.company = ["tobin"]
	type("Good day, both of you.")
	press(KEY_ENTER)
	await until(func(): return box.history.lines().size() == 6)
	var speakers = Array(box.history.lines().slice(3)).map(func(said): return said.get_slice(":", 0))
	speakers.sort()
	same(speakers, ["Mabel", "Tobin", "You"])


func _visitor():
	var village = load("res://demo/village.tscn").instantiate()
	stage.add_child(village)
	var visitor := Visitor.new()
	stage.add_child(visitor)
	visitor.visit(village)
	visitor.is_patient = false
	visitor.box.characters_per_second = 0
	visitor.box.thinking_seconds = 0
	return visitor


func _box() -> TownsfolkDialogueBox:
	var box := TownsfolkDialogueBox.new()
	box.characters_per_second = 0
	box.thinking_seconds = 0
	box.suggests = TownsfolkDialogueBox.Suggest.NEVER
	stage.add_child(box)
	return box


func _body(character: Node, persona: String, at, npc_id := "") -> TownsfolkBody:
	var npc := TownsfolkNpc.new()
	npc.persona = persona
	npc.npc_id = npc_id
	var body := TownsfolkBody.new()
	body.acts = ALL_ACTS
	body.greets_first = false
	character.add_child(body)
	character.add_child(npc)
	character.position = at
	stage.add_child(character)
	return body


func _thing(holder: Node, holder_name: String, at) -> TownsfolkThing:
	var thing := TownsfolkThing.new()
	holder.name = holder_name
	holder.add_child(thing)
	stage.add_child(holder)
	holder.position = at
	return thing


func _capsule() -> CharacterBody3D:
	var character := CharacterBody3D.new()
	character.add_child(_collision(CapsuleShape3D.new(), Vector3.ZERO))
	return character


## A floor with a wall across x = 4, from z = -3 to 3.
func _yard():
	var solid := StaticBody3D.new()
	for block in [[Vector3(24, 1, 16), Vector3(0, -0.5, 0)], [Vector3(0.5, 3, 6), Vector3(4, 1.5, 0)]]:
		var shape := BoxShape3D.new()
		shape.size = block[0]
		solid.add_child(_collision(shape, block[1]))
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.agent_radius = 0.75
	region.add_child(solid)
	stage.add_child(region)
	region.bake_navigation_mesh(false)


func _collision(shape: Shape3D, at: Vector3) -> CollisionShape3D:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	collision.position = at
	return collision


func _record_trail(character: Node3D) -> Array:
	var trail := []
	var look := func(): trail.append(character.position)
	physics_frame.connect(look)
	character.tree_exiting.connect(physics_frame.disconnect.bind(look))
	return trail


func _record_requests(op: String) -> Array:
	var requests := []
	var seen := {}
	var look := func():
		for open in service.client._open.values():
			if open.op == op and not seen.has(open.id):
				seen[open.id] = true
				requests.append(open.fields)
	process_frame.connect(look)
	stage.tree_exiting.connect(process_frame.disconnect.bind(look))
	return requests
