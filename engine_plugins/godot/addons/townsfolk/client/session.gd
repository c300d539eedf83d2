class_name TownsfolkSession
extends RefCounted
## One sidecar process, from its launch until it has been reaped.

signal opened(token: String)
signal message_received(message: Dictionary)

const _START_SECONDS := 90.0
const _LOOK_SECONDS := 0.05
## While the connection is sound, the process need hardly be looked at.
const _GLANCE_SECONDS := 0.5
const _FRAME_BUDGET_USEC := 1000

var child: TownsfolkChild
## Null until the sidecar has written its connection file.
var link: TownsfolkLink
## For how long the sidecar has said nothing.
var silence := 0.0
## Why it was killed, or empty.
var fault := ""

var _connection_file: String
var _until_look := 0.0


func _init(launch: TownsfolkLaunch, run: String) -> void:
	var file := "connection-%s.json" % Crypto.new().generate_random_bytes(8).hex_encode()
	_connection_file = TownsfolkSettings.real_path("user://townsfolk".path_join(file))
	DirAccess.make_dir_recursive_absolute(launch.mods)
	child = TownsfolkChild.new(launch.serve_command(_connection_file, run))


func poll(seconds: float) -> void:
	silence += seconds
	_until_look -= seconds
	if _until_look <= 0 or fault or link and link.error:
		_until_look = _GLANCE_SECONDS if link else _LOOK_SECONDS
		child.poll()
		if not link and not fault:
			_look_for_connection()
	if link and not fault:
		_receive()


func kill(why: String) -> void:
	if not fault:
		fault = why
		child.kill()


## Whether the process has gone, and all that it said has been delivered.
func is_over() -> bool:
	return not child.is_running and (fault or not link or link.error and not link.is_decoding())


func close() -> void:
	child.kill_and_wait()
	if link:
		link.close()
	# A sidecar that was killed cannot remove it.
	DirAccess.remove_absolute(_connection_file)


func _look_for_connection() -> void:
	var text := FileAccess.get_file_as_string(_connection_file)
	if text:
		var connection: Dictionary = JSON.parse_string(text)
		link = TownsfolkLink.new(connection.endpoint.get_slice(":", 2).to_int())
		silence = 0
		opened.emit(connection.token)
	elif silence > _START_SECONDS:
		kill("It did not start within %d seconds." % _START_SECONDS)


func _receive() -> void:
	link.poll()
	var deadline := Time.get_ticks_usec() + _FRAME_BUDGET_USEC
	var message := link.take()
	while message:
		silence = 0
		message_received.emit(message)
		# What has arrived is delivered even from a sidecar that has died, since it has been recorded.
		if Time.get_ticks_usec() > deadline and not link.error:
			return
		message = link.take()
	# A moment's grace lets one that is exiting by itself finish.
	if link.error and not link.is_decoding() and silence > 1.0:
		kill(link.error)
