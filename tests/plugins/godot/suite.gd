@tool
extends SceneTree
## Runs a suite's `test_` methods in order, and prints each one's failures as a line that starts with RESULT.

const WAIT_SECONDS := 30

var service: TownsfolkService
var game := OS.get_environment("TEST_GAME")
var scratch := OS.get_environment("TEST_SCRATCH")
## Freed after each test.
var stage: Node

var _failures := []


class ErrorLog:
	extends Logger
	var errors := []

	func _log_error(_function, file, line, code, rationale, _notify, type, _backtraces):
		if type != ERROR_TYPE_WARNING and not code.begins_with("Townsfolk"):
			errors.append("%s:%d: %s %s" % [file, line, code, rationale])


func _initialize():
	var log := ErrorLog.new()
	OS.add_logger(log)
	Engine.max_fps = 200
	root.size = Vector2i(1280, 720)
	await process_frame
	service = TownsfolkService.instance
	for method in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			stage = Node.new()
			root.add_child(stage)
			var ended := []
			_run(method.name, ended)
			await until(func(): return ended, 2 * WAIT_SECONDS)
			stage.queue_free()
			await process_frame
			print("RESULT ", JSON.stringify([method.name, _failures + log.errors]))
			_failures.clear()
			log.errors.clear()
	quit()


func before_each():
	pass


func launch() -> TownsfolkLaunch:
	var made := TownsfolkLaunch.locate()
	made.game = game
	made.saves = scratch.path_join("存档 saves")
	made.mods = scratch.path_join("mods")
	made.options = ["--engine", "scripted"]
	return made


## A running sidecar, at the start of a new game and at full speed.
func fresh_play():
	service.start(launch())
	service.configure({"max_tokens_per_second": 0})
	check((await service.new_game()).ok)


func signal_sidecar(name: String):
	OS.execute("sh", ["-c", "kill -%s %d" % [name, service.client.pid]])


func check(condition, note = "expected true"):
	if not condition:
		var places = get_stack().map(func(frame): return "%s:%d" % [frame.source.get_file(), frame.line])
		_failures.append("%s (%s)" % [note, " < ".join(places)])


func same(actual, expected):
	check(matches(actual, expected), "%s is not %s" % [var_to_str(actual), var_to_str(expected)])


func contains(text, part):
	check(part in text, "`%s` is not in `%s`" % [part, text])


## Numbers compare by value, as JSON has floats alone. With `partly`, a map may have more fields than its pattern.
func matches(actual, pattern, partly = false) -> bool:
	if pattern is Dictionary and actual is Dictionary:
		var has_each = pattern.keys().all(
			func(key): return key in actual and matches(actual[key], pattern[key], partly)
		)
		return has_each and (partly or actual.size() == pattern.size())
	if pattern is Array and actual is Array:
		var sizes_agree = actual.size() == pattern.size()
		return sizes_agree and range(pattern.size()).all(func(index): return matches(actual[index], pattern[index]))
	var are_numbers = (actual is int or actual is float) and (pattern is int or pattern is float)
	return (are_numbers or typeof(actual) == typeof(pattern)) and actual == pattern


func until(condition: Callable, seconds := WAIT_SECONDS):
	var deadline := Time.get_ticks_msec() + 1000 * seconds
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			check(false, "waited in vain")
			return
		await process_frame


func frames(count := 3):
	for _frame in count:
		await process_frame


## Collects each emission's arguments until the test ends.
func record(source: Signal) -> Array:
	var heard := []
	var listener := func(...arguments): heard.append(arguments)
	source.connect(listener)
	stage.tree_exiting.connect(func(): source.disconnect(listener) if source.get_object() else null)
	return heard


## JSON, with whole numbers as ints.
func read_json(path: String):
	return _with_ints(JSON.parse_string(FileAccess.get_file_as_string(path)))


func write(path: String, text: String):
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func press(key: Key, character := ""):
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.unicode = character.unicode_at(0) if character else 0
		event.pressed = pressed
		root.push_input(event)


func type(line: String):
	for character in line:
		press(KEY_NONE, character)


func _run(test: String, ended: Array):
	await before_each()
	await call(test)
	ended.append(true)


func _with_ints(value):
	if value is Dictionary:
		for key in value:
			value[key] = _with_ints(value[key])
	elif value is Array:
		return value.map(_with_ints)
	elif value is float and absf(value) < 1e15 and value == floorf(value):
		return int(value)
	return value
