extends "../suite.gd"

const LONG_LINE := "I walked here from the coast along the river road and past the mill and over the bridge to see you."

var box: TownsfolkDialogueBox
var player: Node
var chen: TownsfolkNpc


class ComposingInput:
	extends TownsfolkLineInput
	var composing := true

	func is_composing() -> bool:
		return composing


func before_each():
	await fresh_play()
	box = TownsfolkDialogueBox.new()
	box.characters_per_second = 0
	box.thinking_seconds = 0
	stage.add_child(box)
	player = Node2D.new()
	player.add_to_group("player")
	player.position = Vector2(1000, 0)
	stage.add_child(player)
	chen = _npc(Node2D.new(), "chen", Vector2(300, 300))


func test_walking_up_prompts_and_prepares_and_walking_off_ends_the_talk():
	var far := _npc(Node2D.new(), "mabel", Vector2(400, 300))
	var ops := _record_ops()
	player.position = Vector2(320, 300)
	far._on_tick()
	chen._on_tick()
	check(not _overhead(far).prompt.visible)
	await until(func(): return far.is_player_near and _overhead(chen).prompt.visible and "prepare chen " in ops)
	check(not _overhead(far).prompt.visible)
	press(KEY_E, "e")
	check(chen.is_talking and box.visible and box.ai_mark.visible and not far.is_talking)
	await _shown("Chen: ")
	same(box.input.text, "")
	player.position = Vector2(900, 300)
	await chen.talk_ended
	await until(func(): return "end chen " in ops)
	check(not box.visible)


func test_in_3d_the_bubble_stands_over_the_head():
	player.free()
	player = Node3D.new()
	player.add_to_group("player")
	stage.add_child(player)
	stage.add_child(Camera3D.new())
	var guard := _npc(Node3D.new(), "tobin", Vector3(0, -2, -1))
	await guard.player_entered
	await guard.say(LONG_LINE).wait()
	var overhead := _overhead(guard)
	await until(func(): return overhead.bubble.label.revealed().ends_with("…"))
	check(overhead.is_in_sight and absf(overhead.bubble.get_rect().get_center().x - 640) < 20)
	guard.get_parent().position.z = 5
	await frames()
	check(not overhead.is_in_sight)


func test_the_bubble_is_short_and_goes_away():
	same(TownsfolkSpeechBubble.shortened("One two three four", 15), "One two three…")
	same(TownsfolkSpeechBubble.shortened("一碗绿茶两文钱", 8), "一碗绿茶…")
	var bubble := _overhead(chen).bubble
	await chen.say("Hi").wait()
	await until(func(): return bubble.label.revealed() == chen.turn.text)
	check(bubble.visible and bubble.size.y < 60)
	await until(func(): return not bubble.visible)


func test_a_typed_line_is_drafted_sent_once_and_never_read_as_bbcode():
	chen.greets = false
	chen.start_talk()
	var ops := _record_ops()
	var turns := record(chen.turn_started)
	type("[b]你好[/b]")
	await until(func(): return "prepare chen [b]你好[/b]" in ops)
	press(KEY_ENTER)
	press(KEY_ENTER)
	type("Next")
	press(KEY_ENTER)
	var reply := await chen.turn.wait()
	await _shown(reply.text)
	contains(box.history.lines(), "You: [b]你好[/b]")
	same([turns.size(), box.input.text], [1, "Next"])
	check(box.input.has_focus() and box.input.is_editing())
	press(KEY_ESCAPE)
	check(not chen.is_talking)


func test_enter_while_composing_sends_nothing():
	var input := ComposingInput.new()
	stage.add_child(input)
	input.take_focus()
	var sent := record(input.line_entered)
	await frames()
	press(KEY_ENTER)
	input.composing = false
	press(KEY_ENTER)
	same(sent, [])
	await frames(4)
	press(KEY_ENTER)
	same(sent.size(), 1)


func test_the_typewriter_pauses_to_think_and_then_paces_the_text():
	var turn := chen.say(LONG_LINE)
	await turn.wait()
	check(not TownsfolkTypewriter.new(turn, 0, 60).advance())
	var typewriter := TownsfolkTypewriter.new(turn, 10)
	await until(func(): return typewriter.advance())
	check(not typewriter.is_done())
	typewriter.hurry()
	typewriter.advance()
	check(typewriter.is_done())


func test_a_gamepad_picks_suggested_replies_while_the_game_is_paused():
	var tobin := _npc(Node2D.new(), "tobin", Vector2(1000, 10))
	await tobin.player_entered
	_press_button(JOY_BUTTON_A)
	paused = true
	await until(func(): return root.gui_get_focus_owner() is Button)
	_press_button(JOY_BUTTON_DPAD_RIGHT)
	_press_button(JOY_BUTTON_A)
	await _shown("fleas are free")
	contains(box.history.lines(), "You: Where can I sleep?")
	_press_button(JOY_BUTTON_B)
	paused = false
	check(not box.visible)


func test_a_box_that_is_freed_while_it_asks_for_replies_leaves_nothing_waiting():
	chen.greets = false
	chen.start_talk()
	box._uses_gamepad = true
	var ended := []
	var offer := func():
		await box._offer_replies()
		ended.append(true)
	offer.call()
	check(box.suggestions.is_asking() and not ended)
	box.free()
	check(ended)


func test_a_load_closes_the_box_and_brings_back_spawned_npcs():
	await service.save_slot("early")
	var guard := _npc(Node2D.new(), "chen", Vector2.ZERO, "guard_1")
	guard.start_talk()
	await _shown("Guard 1: ")
	await service.load_slot("early")
	check(not box.visible and not guard.is_talking)
	check(box.history.lines().is_empty())
	check((await guard.say("Hello.").wait()).ok)


func test_the_node_relays_its_own_npcs_signals():
	var heard = [chen.text_received, chen.sentence_received, chen.cue_received, chen.replied].map(record)
	var changes := record(chen.affinity_changed)
	await service.say("mabel", "Hello.").wait()
	same(heard, [[], [], [], []])
	await chen.say("Hello.").wait()
	check(heard.all(func(emissions): return emissions))
	await service.request("set_state", {"npc": "chen", "affinity": 90})
	same(changes[-1][0], 90)


func test_the_history_is_bounded_and_scrolls_to_the_end():
	chen.greets = false
	chen.start_talk()
	for index in 120:
		box.history.add_line("Chen", box.history.color_of("chen"), "Line %d" % index)
	await frames()
	var bar := box.history.get_v_scroll_bar()
	check(box.history.lines().size() == 100 and bar.value > 0 and bar.value + bar.page >= bar.max_value - 1)
	press(KEY_PAGEUP)
	check(bar.value + bar.page < bar.max_value - 50)
	var colors = ["chen", "mabel", "tobin"].map(box.history.color_of) + [box.history.get_theme_color("player_color")]
	check(colors.all(func(color): return colors.count(color) == 1))


func test_a_games_theme_and_language_win():
	var styled := TownsfolkDialogueBox.new()
	styled.theme = Theme.new()
	styled.theme.set_color("npc_chen", "TownsfolkHistory", Color.RED)
	styled.theme.default_font = SystemFont.new()
	var font := styled.theme.default_font
	stage.add_child(styled)
	check(styled.input.get_theme_font("font") == font)
	same(styled.history.color_of("chen"), Color.RED)
	same(styled.get_theme_stylebox("panel"), box.get_theme_stylebox("panel"))
	TranslationServer.set_locale("zh_CN")
	same(box.ai_mark.atr(box.ai_mark.text), "AI 角色")
	TranslationServer.set_locale("en")


func test_the_demo_repairs_saves_loads_and_edits():
	for node in stage.get_children():
		node.free()
	var village = load("res://demo/village.tscn").instantiate()
	stage.add_child(village)
	await village.save_game()
	await village.get_node("Chen/Npc").say('/repair_weapon {"item": "sword"}').wait()
	same([village.gold, village.is_sword_sharp], [12, true])
	await village.load_game()
	same([village.gold, village.is_sword_sharp], [20, false])
	ProjectSettings.set_setting(TownsfolkSettings.MODS_FOLDER, launch().mods)
	var editor = village.get_node("Interface/PersonaEditor")
	press(KEY_F2)
	editor.text.text = editor.text.text.replace("name: Chen", "name: Old Chen")
	editor.apply()
	await until(func(): return service.roster.name_of("chen") == "Old Chen")
	same(service.status.content_errors, 0)


func _npc(body: Node, persona: String, at, npc_id := "") -> TownsfolkNpc:
	var npc := TownsfolkNpc.new()
	npc.persona = persona
	npc.npc_id = npc_id
	npc.npc_name = npc_id.capitalize()
	body.position = at
	body.add_child(npc)
	stage.add_child(body)
	return npc


func _overhead(npc: TownsfolkNpc) -> TownsfolkOverhead:
	return npc._made_overhead()


func _shown(text: String):
	await until(func(): return text in "\n".join(box.history.lines()))


## Each request that is open as a frame starts, as "op npc draft".
func _record_ops() -> Array:
	var ops := []
	var look := func():
		for open in service.client._open.values():
			ops.append("%s %s %s" % [open.op, open.fields.get("npc"), open.fields.get("draft", "")])
	# Were the client to poll later in the frame, a quick answer could close a request before it was seen.
	service.client.process_priority = -1000
	process_frame.connect(look)
	stage.tree_exiting.connect(process_frame.disconnect.bind(look))
	return ops


func _press_button(button: JoyButton):
	for pressed in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		root.push_input(event)
