extends "../suite.gd"

const State := TownsfolkClient.State
const LONG_LINE := "I walked here from the coast along the river road and past the mill and over the bridge to see you."


func test_a_missing_bundle_says_what_to_do_and_npcs_still_answer():
	var failures := record(service.failed)
	service.start(TownsfolkLaunch.from_bundle(scratch))
	service.roster.set_spare_lines("chen", ["Not now."])
	var reply := await service.say("chen", "Hello.").wait()
	same([reply.text, reply.source], ["Not now.", "fallback"])
	same(failures[0][0], "sidecar_missing")
	contains(failures[0][1], "reinstall")
	same((await service.save_slot("one")).code, "sidecar_down")
	same((await service.bark("chen").wait()).text, "")


func test_a_blocked_program_says_what_to_do():
	write(scratch.path_join("bundle.json"), '{"command": ["run", "-I"], "game": "."}')
	write(scratch.path_join("run"), "#!/bin/sh\necho denied by policy >&2\nexit 126\n")
	service.start(TownsfolkLaunch.from_bundle(scratch))
	var failure = await service.failed
	same(failure[0], "sidecar_blocked")
	contains(failure[1], "chmod +x")
	FileAccess.set_unix_permissions(scratch.path_join("run"), 0x1ED)
	service.start(TownsfolkLaunch.from_bundle(scratch))
	failure = await service.failed
	same(failure[0], "sidecar_blocked")
	contains(failure[1], "denied by policy")
	contains(failure[1], "antivirus")


func test_a_sidecar_that_refuses_to_start_gives_its_own_reason():
	var broken := launch()
	broken.game = scratch.path_join("坏 game")
	write(broken.game.path_join("game.yaml"), "title: [\n")
	service.start(broken)
	var failure = await service.failed
	same(failure[0], "bad_content")
	contains(failure[1], "坏 game")


func test_after_a_crash_play_and_registrations_go_on():
	await fresh_play()
	await service.set_facts({"weather": "hail"})
	await service.tools.add({"name": "wave", "description": "Wave."}, func(): pass)
	await service.configure({"language": "en-GB", "max_tokens_per_second": 20})
	var cut := service.say("chen", LONG_LINE)
	await cut.text_received
	signal_sidecar("KILL")
	check((await cut.wait()).interrupted)
	same(service.client.state, State.RESTARTING)
	service.set_facts({"gold": 3})
	var meanwhile := await service.say("chen", "Hello?").wait()
	contains(service.roster.about("chen").fallback_lines, meanwhile.text)
	same((await service.request("get_facts")).data.facts, {"weather": "hail", "gold": 3})
	same((await service.configure({"max_tokens_per_second": 0})).data.language, "en-GB")
	contains((await service.say("chen", "/wave {}").wait()).text, "wave succeeded")


func test_a_hung_sidecar_is_replaced_and_its_load_is_not_lost():
	await service.save_slot("hail")
	await service.set_facts({"weather": "sun"})
	var hung := service.client.pid
	signal_sidecar("STOP")
	service.client.hang_seconds = 0.3
	var loading := service.client.request("load", {"slot": "hail"})
	var turn := service.say("chen", "Said once, or never.")
	same((await turn.wait()).source, "fallback")
	service.client.hang_seconds = 30
	check((await loading.wait()).ok)
	check(not DirAccess.dir_exists_absolute("/proc/%d" % hung))
	same((await service.request("get_facts")).data.facts.weather, "hail")
	check("Said once" not in str((await service.request("memories", {"npc": "chen"})).data))


func test_it_gives_up_in_the_end_and_still_owes_the_load():
	await service.set_facts({"weather": "sun"})
	var states := record(service.client.state_changed)
	var failures := record(service.failed)
	service.client._restarts = 0
	service.client.backoff_seconds = [0.01, 0.02]
	service.client._launch.command = ["/bin/false"]
	signal_sidecar("KILL")
	same((await service.load_slot("hail")).code, "sidecar_down")
	await frames()
	same(states, [[State.RESTARTING], [State.RESTARTING], [State.FAILED]])
	same(failures.size(), 1)
	service.start(launch())
	same((await service.request("get_facts")).data.facts.weather, "hail")


func test_stop_finishes_a_save_and_leaves_nothing_behind():
	var pid := service.client.pid
	var saving := service.client.request("save", {"slot": "last"})
	await service.stop()
	check(saving.result.ok, saving.result.message)
	check(not DirAccess.dir_exists_absolute("/proc/%d" % pid))
	same(Array(DirAccess.get_files_at("user://townsfolk")), [])
	same((await service.say("chen", "Hello?").wait()).source, "fallback")
