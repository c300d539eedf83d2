extends "../suite.gd"

const REPAIR := '/repair_weapon {"item": "sword"}'
const LONG_LINE := "I walked here from the coast along the river road and past the mill and over the bridge to see you."

var latest := {}


func before_each():
	await fresh_play()
	service.tools.remove("repair_weapon")


func test_the_shared_conversations():
	for conversation in read_json(OS.get_environment("TEST_CONVERSATIONS")).conversations:
		for step in conversation.steps:
			await _play(step)


func test_a_reply_streams_even_while_the_tree_is_paused():
	paused = true
	Engine.time_scale = 0
	var turn := service.say("lin", "来一碗姜茶。")
	var pieces := record(turn.text_received)
	var sentences := record(turn.sentence_received)
	var cues := record(turn.cue_received)
	var reply := await turn.wait()
	paused = false
	Engine.time_scale = 1
	check(pieces.size() > 1 and sentences)
	same("".join(pieces.map(func(piece): return piece[0])), reply.data.text)
	contains(reply.text, "来一碗姜茶")
	same([cues[0][2], cues[-1][2], reply.source], ["thinking", "closing", "script"])


func test_a_tool_is_a_callable_that_may_wait_or_refuse():
	var calls := []
	var repair := func(arguments, npc):
		await frames()
		calls.append([arguments, npc])
		return "Eight gold" if calls.size() == 1 else TownsfolkTools.refuse("No gold")
	service.tools.handle("repair_weapon", repair)
	contains((await service.say("chen", REPAIR).wait()).text, "succeeded: Eight gold")
	contains((await service.say("chen", REPAIR).wait()).text, "failed: No gold")
	same(calls[0], [{"item": "sword"}, "chen"])
	service.tools.handle("repair_weapon", func(): return false)
	contains((await service.say("chen", REPAIR).wait()).text, "failed")


func test_a_tool_with_no_handler_fails():
	contains((await service.say("chen", REPAIR).wait()).text, "failed")


func test_a_bad_declaration_spoils_no_other():
	same((await service.tools.add({"name": "bad", "parameters": 3}, func(): pass)).code, "bad_request")
	check((await service.tools.add({"name": "wave", "description": "Wave."}, func(): pass)).ok)
	contains((await service.say("mabel", "/wave {}").wait()).text, "wave succeeded")
	service.tools.remove("wave")


func test_a_call_on_its_way_never_runs_after_a_cancel_an_end_or_a_load():
	var calls := []
	service.tools.handle("repair_weapon", calls.append)
	await service.save_slot("before")
	for stop in [func(turn): turn.cancel(), func(_turn): service.end("chen"), func(_turn): service.load_slot("before")]:
		var turn := service.say("chen", REPAIR)
		var request: TownsfolkRequest = turn._talk.get_ref()._request
		var events := record(request.event_received)
		# With the client held still, the call reaches the socket before the turn is ended.
		service.client.set_process(false)
		await until(_has_a_call_arrived)
		stop.call(turn)
		service.client.set_process(true)
		check(turn.reply.code in ["cancelled", "superseded"])
		await request.wait()
		check(events.any(func(event): return event[0].type == "tool_call"))
	same(calls, [])


func test_cancel_ends_the_stream_at_once():
	service.configure({"max_tokens_per_second": 20})
	var turn := service.say("chen", LONG_LINE)
	await turn.text_received
	var request: TownsfolkRequest = turn._talk.get_ref()._request
	turn.cancel()
	var pieces := record(turn.text_received)
	same(turn.reply.code, "cancelled")
	same((await request.wait()).code, "cancelled")
	same(pieces, [])
	check(turn.reply.text)


func test_a_finished_turn_is_freed():
	var turn = weakref(service.say("chen", "Hello."))
	await until(func(): return turn.get_ref() == null)


func test_save_and_load_bring_back_feelings():
	await service.request("set_state", {"npc": "chen", "affinity": 80})
	var saved := await service.save_slot("one")
	await service.request("set_state", {"npc": "chen", "affinity": 10})
	var changes := record(service.roster.affinity_changed)
	check((await service.load_slot("one", saved.data.snapshot)).ok)
	same(changes.map(func(change): return change.slice(0, 2)), [["chen", 80]])
	same((await service.load_slot("none")).code, "unknown_slot")


func test_an_edit_is_reloaded_and_a_mistake_reported():
	var reloads := record(service.content_reloaded)
	var problems := record(service.content_error)
	write(game.path_join("personas/tobin.yaml"), "name: Toby\n")
	await until(func(): return service.roster.name_of("tobin") == "Toby")
	contains(reloads[-1][0], "tobin")
	write(game.path_join("personas/tobin.yaml"), "name: Toby\ntrates: [x]\n")
	await until(func(): return problems.any(func(problem): return problem[0].line == 2))
	contains(problems[-1][0].message, "traits")


func test_large_messages_go_both_ways_in_order():
	var facts := {}
	for index in 300:
		facts["fact_%d" % index] = "河".repeat(150)
	service.set_facts(facts)
	var large := service.client.request("get_facts")
	await service.request("get_state", {"npc": "chen"})
	same(large.result.data.facts, facts)


func test_mistakes_are_errors_and_not_fallback_lines():
	same((await service.say("chan", "Hello.").wait()).code, "unknown_npc")
	contains((await service.set_facts({"at": Vector2.ONE})).message, "Vector2")
	same((await service.set_facts({"big": "x".repeat(2_000_000)})).code, "too_large")


func _has_a_call_arrived():
	var link := service.client._session.link
	link.poll()
	return "tool_call".to_utf8_buffer().hex_encode() in link._zmtp._buffer.hex_encode()


func _play(step):
	var sent := _send(step.request)
	var events := []
	var reactions := {}
	var on_event := func(event):
		events.append(event)
		latest.merge(event, true)
		if event.type in step.get("on", {}) and event.type not in reactions:
			reactions[event.type] = _send(step.on[event.type])
	sent.event_received.connect(on_event)
	var ending := (await sent.wait()).data
	latest.merge(ending, true)
	check(matches(ending, step.ending, true), "%s ended with %s" % [step.request, ending])
	same(reactions.size(), step.get("on", {}).size())
	for reaction in reactions.values():
		check((await reaction.wait()).ok)
	var expected = step.get("events", []).duplicate()
	var said := ""
	for event in events:
		said += event.text if event.type == "text" else ""
		if expected and matches(event, expected[0], true):
			expected.pop_front()
	same(expected, [])
	if step.has("says"):
		contains(said, step.says)
		same(said, ending.get("text", said))


func _send(request) -> TownsfolkRequest:
	var fields := {}
	for key in request:
		var value = request[key]
		fields[key] = latest[value.substr(1)] if value is String and value.begins_with("$") else value
	return service.client.request(request.op, fields)
