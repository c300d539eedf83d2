@tool
class_name TownsfolkChild
extends RefCounted
## A child process. Starting and killing one can take many frames, so a thread does both.

const _READ_BYTES := 4096
const _KEPT_BYTES := 32 * 1024
const _QUOTED_ON_WINDOWS := r"[ &()\[\]{}^=;!'+,`~]"

## 0 until it has started, and for good if the system refused to start it.
var pid := 0
var is_running := true
var exit_code := -1
## The end of what it has written to standard output and standard error.
var output: String:
	get:
		return _output.get_string_from_utf8().strip_edges()

var _pipes: Array[FileAccess] = []
var _output := PackedByteArray()
var _starting := Thread.new()
var _killing: Thread


func _init(command: PackedStringArray) -> void:
	var arguments := Array(command.slice(1))
	if OS.has_feature("windows"):
		arguments = arguments.map(escaped_for_windows)
	_starting.start(func() -> Dictionary: return OS.execute_with_pipe(command[0], arguments, false))


## Godot puts quotes round an argument that has a space or the like, but escapes nothing, and drops an empty one.
static func escaped_for_windows(argument: String) -> String:
	var escaped := RegEx.create_from_string(r'(\\*)"').sub(argument, '$1$1\\"', true)
	if RegEx.create_from_string(_QUOTED_ON_WINDOWS).search(argument):
		return escaped + "\\".repeat(argument.length() - argument.rstrip("\\").length())
	return escaped if argument else '""'


## Call it often: a child whose pipes are full stands still.
func poll() -> void:
	if _starting:
		if not _starting.is_alive():
			_finish_starting()
	elif _killing:
		if not _killing.is_alive():
			_finish_killing()
	elif is_running:
		is_running = OS.is_process_running(pid)
		_drain()
		if not is_running:
			exit_code = OS.get_process_exit_code(pid)


## Go on polling until [member is_running] is false.
func kill() -> void:
	if _starting:
		_finish_starting()
	if is_running and not _killing:
		_killing = Thread.new()
		_killing.start(OS.kill.bind(pid))


## For when there is no next frame.
func kill_and_wait() -> void:
	kill()
	if _killing:
		_finish_killing()


func _finish_starting() -> void:
	var started: Dictionary = _starting.wait_to_finish()
	_starting = null
	is_running = not started.is_empty()
	if is_running:
		pid = started.pid
		_pipes = [started.stdio, started.stderr]


func _finish_killing() -> void:
	_killing.wait_to_finish()
	_killing = null
	is_running = false


func _drain() -> void:
	for pipe in _pipes:
		var bytes := pipe.get_buffer(_READ_BYTES)
		while bytes:
			_output.append_array(bytes)
			bytes = pipe.get_buffer(_READ_BYTES)
	if _output.size() > _KEPT_BYTES:
		# Cut between lines, and so never inside a character.
		_output = _output.slice(maxi(_output.find(0x0A, _output.size() - _KEPT_BYTES), 0))
