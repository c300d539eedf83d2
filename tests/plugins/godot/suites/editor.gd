@tool
extends "../suite.gd"

const Setup := preload("res://addons/townsfolk/editor/setup.gd")


func test_the_panel_creates_a_game_lists_its_faults_and_fills_the_persona_picker():
	var folder := scratch.path_join("新 game")
	await until(_find_panel)
	var panel = _find_panel()
	ProjectSettings.set_setting(TownsfolkSettings.GAME_FOLDER, folder)
	write(folder.path_join("personas/town/osk.yaml"), "name: Osk\ntrates: [patient]\n")
	await panel.setup.create_game()
	same(panel.setup.error, "")
	same(panel.problems.item_count, 1)
	contains(panel.problems.get_item_text(0), "personas/town/osk.yaml:2: unknown field `trates`")
	var npc := TownsfolkNpc.new()
	stage.add_child(npc)
	var picker = npc.get_property_list().filter(func(property): return property.name == "persona")[0]
	same(picker.hint_string, "innkeeper,osk")
	same(npc._get_configuration_warnings().size(), 2)
	ProjectSettings.set_setting(TownsfolkSettings.GAME_FOLDER, game)


func test_it_installs_from_a_path_or_a_git_url_and_never_by_name():
	write(scratch.path_join("my checkout/pyproject.toml"), "")
	same(Setup.requirement_for(' "%s/my checkout/" ' % scratch), scratch + "/my checkout[bundle]")
	for url in ["https://example.org/a/b.git", "git+https://example.org/a/b.git"]:
		same(Setup.requirement_for(url), "townsfolk[bundle] @ git+https://example.org/a/b.git")
	same(Setup.requirement_for("git@example.org:a/b.git"), "townsfolk[bundle] @ git+ssh://git@example.org/a/b.git")
	for source in ["townsfolk", "", "--index-url=x", scratch]:
		await _find_panel().setup.install(source)
		contains(_find_panel().setup.error, "git URL")


func test_enabling_the_plugin_adds_the_autoload():
	EditorInterface.set_plugin_enabled("townsfolk", false)
	check(not ProjectSettings.has_setting("autoload/Townsfolk"))
	EditorInterface.set_plugin_enabled("townsfolk", true)
	var autoload = ProjectSettings.get_setting("autoload/Townsfolk").trim_prefix("*")
	same(load(autoload).get_global_name(), &"TownsfolkService")
	await frames()


func _find_panel():
	for node in root.find_children("*", "VBoxContainer", true, false):
		if node.get_script() and node.get_script().resource_path.ends_with("townsfolk/editor/panel.gd"):
			return node
	return null
