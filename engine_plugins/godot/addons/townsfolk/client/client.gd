class_name TownsfolkClient
extends Node
## Launches the sidecar, carries requests to it, and restarts it when it crashes or hangs.

signal state_changed(state: State)
## After each launch, with the result of `hello`.
signal connected(hello: Dictionary)
## A message that nobody asked for.
signal pushed(message: Dictionary)
## The sidecar cannot be started, or keeps dying. The message says what to do.
signal failed(code: String, message: String)

enum State { STOPPED, STARTING, READY, RESTARTING, STOPPING, FAILED }

const PROTOCOL := 1

## Doing one of these twice is the same as doing it once, so a crash need not lose it.
const _REPEATABLE: Array[String] = [
	"load",
	"new_game",
	"keep_state",
	"configure",
	"register_tools",
	"set_enum",
	"pause",
	"release",
	"resume",
	"spawn",
	"despawn",
	"set_player",
	"set_facts",
	"set_state",
	"tool_result",
	"act_result",
	"subscribe",
	"unsubscribe",
	"set_body",
	"remove_body",
	"report",
	"stop_flow",
]
## These belong to their moment, and never wait for a restart.
const _FLEETING: Array[String] = ["say", "greet", "bark", "address", "converse", "act", "suggest", "prepare", "cancel"]
const _PING_SECONDS := 2.0
## Loading a model from a slow disk can hold up even a healthy sidecar.
const _LOADING_PATIENCE := 12
const _HEALTHY_SECONDS := 60.0
const _STOP_SECONDS := 5.0
const _QUIT_MSEC := 2000

var state := State.STOPPED
## Why the state is FAILED.
var failure: TownsfolkResult
var hang_seconds: float = TownsfolkSettings.value(TownsfolkSettings.HANG_SECONDS)
## The wait before each restart in a row. After the last, the client gives up.
var backoff_seconds: Array[float] = [0.1, 0.5, 2.0, 5.0, 15.0]
## The sidecar's process, or 0.
var pid: int:
	get:
		return _session.child.pid if _session else 0

var _launch: TownsfolkLaunch
var _session: TownsfolkSession
var _run := ""
var _open: Dictionary[int, TownsfolkRequest] = {}
var _last_id := 0
var _writer := TownsfolkMsgpackWriter.new()
var _standing := TownsfolkStandingOrders.new()
var _ping: TownsfolkRequest
var _is_loading := true
var _restarts := 0
var _in_state := 0.0
var _last_tick := 0


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	# Real time, whatever the time scale, less any spell in a debugger or asleep.
	var now := Time.get_ticks_usec()
	var seconds := minf((now - _last_tick) / 1e6, 0.25)
	_last_tick = now
	_in_state += seconds
	if _session:
		_session.poll(seconds)
		_supervise()
	elif state == State.RESTARTING and _in_state >= backoff_seconds[_restarts - 1]:
		_open_session()


func _exit_tree() -> void:
	if _session:
		_shut_down()
	# A coroutine that is left waiting is reported as a leak.
	for open: TownsfolkRequest in _open.values():
		open.finish(TownsfolkResult.failure("cancelled", "The game is quitting."))


## The game is quitting, and a save that it did not await should still be written.
func _shut_down() -> void:
	if state == State.READY:
		stop()
	var deadline := Time.get_ticks_msec() + _QUIT_MSEC
	while state == State.STOPPING and not _session.is_over() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(5)
		_session.poll(0.005)
	_session.close()
	_session = null


## Does nothing if the sidecar is running. After a failure, tries again with the same unsaved play.
func start(launch: TownsfolkLaunch) -> void:
	if state in [State.STOPPED, State.FAILED]:
		_launch = launch
		_restarts = 0
		failure = null
		_enter(State.STARTING)
		_open_session()


## Asks the sidecar to exit, and kills it if it does not. Unsaved play is lost.
func stop() -> void:
	if state == State.READY:
		request("shutdown")
	elif _session and state != State.STOPPING:
		_session.kill("It was stopped.")
	_run = ""
	if not _session:
		_come_to_rest(State.STOPPED, "The sidecar was stopped.")
		return
	_enter(State.STOPPING)
	while state == State.STOPPING:
		await state_changed


## Sends any op of the protocol. While the sidecar starts, requests wait for it, in order.
func request(op: String, fields := {}) -> TownsfolkRequest:
	var made := _make(op, fields)
	if not made.bytes:
		_refuse(made, _writer.error_code, "Bad `%s` request: %s" % [op, _writer.error])
	elif state == State.READY:
		_send(made)
	elif state not in [State.STARTING, State.RESTARTING] or op in _FLEETING and state == State.RESTARTING:
		_refuse(made, "sidecar_down", failure.message if failure else "The sidecar is not running.")
	return made


## With [param at_once] it ends now, and the sidecar's own ending is ignored.
func cancel(target: TownsfolkRequest, at_once := false) -> void:
	if target.was_sent and not target.result:
		request("cancel", {"target": target.id})
	if at_once or not target.was_sent:
		target.finish(TownsfolkResult.failure("cancelled", "It was cancelled."))


func _make(op: String, fields: Dictionary) -> TownsfolkRequest:
	_last_id += 1
	var made := TownsfolkRequest.new()
	made.id = _last_id
	made.op = op
	made.bytes = _writer.encode({"id": made.id, "op": op}.merged(fields))
	made.fields = fields.duplicate(true) if made.bytes else {}
	made.finished.connect(_on_finished.bind(made.id).unbind(1))
	_open[made.id] = made
	return made


## Deferred, so that the caller can connect to the request first.
func _refuse(refused: TownsfolkRequest, code: String, why: String) -> void:
	refused.bytes = []
	refused.finish.call_deferred(TownsfolkResult.failure(code, why))


func _send(outgoing: TownsfolkRequest) -> void:
	outgoing.was_sent = true
	_session.link.send(outgoing.bytes)


func _on_finished(id: int) -> void:
	_standing.note(_open[id])
	_open.erase(id)


func _open_session() -> void:
	var obstacle := _launch.obstacle()
	if obstacle:
		# Deferred, so that a scene which connects to `failed` as it enters the tree still hears of it.
		_enter(State.STARTING)
		_give_up.call_deferred(obstacle)
		return
	_is_loading = true
	_session = TownsfolkSession.new(_launch, _run)
	_session.opened.connect(_say_hello)
	_session.message_received.connect(_on_message)


func _say_hello(token: String) -> void:
	var hello := _make("hello", {"token": token, "protocol": PROTOCOL})
	hello.finished.connect(_on_hello)
	_send(hello)


func _on_hello(hello: TownsfolkResult) -> void:
	if not _session or state == State.STOPPING:
		return
	if not hello.ok:
		failure = hello
		_session.kill(hello.message)
		return
	_run = hello.data.run
	var waiting := _open.values()
	for order in _standing.list():
		_send(_make(order[0], order[1]))
	for queued: TownsfolkRequest in waiting:
		if queued.bytes:
			_send(queued)
	_enter(State.READY)
	connected.emit(hello.data)


func _on_message(message: Dictionary) -> void:
	if message.has("state") and message.has("engine"):
		_is_loading = message.state == "loading"
	if message.get("id") == null:
		pushed.emit(message)
	elif _open.has(message.id):
		if message.type in ["result", "error"]:
			_open[message.id].finish(TownsfolkResult.from_ending(message))
		else:
			_open[message.id].event_received.emit(message)


func _supervise() -> void:
	if _session.is_over():
		_on_session_over()
	elif state == State.STOPPING:
		if _in_state > _STOP_SECONDS:
			_session.kill("It did not stop when asked.")
	elif _session.link:
		var patience := hang_seconds * (_LOADING_PATIENCE if _is_loading and state == State.READY else 1)
		if _session.silence > patience:
			_session.kill("It answered nothing for %d seconds." % patience)
		elif state == State.READY and _session.silence > minf(_PING_SECONDS, hang_seconds / 4):
			if not _ping or _ping.result:
				_ping = request("status")


func _on_session_over() -> void:
	var ended := _session
	_session = null
	ended.close()
	if state == State.STOPPING:
		_come_to_rest(State.STOPPED, "The sidecar was stopped.")
		return
	var cause := failure if failure else _cause_of(ended)
	if state == State.READY and _in_state > _HEALTHY_SECONDS:
		_restarts = 0
	# A first launch that failed will fail again, unless the last game's sidecar was still on its way out.
	var may_recover := not failure and (not _run.is_empty() or cause.code == "saves_locked")
	if not may_recover or _restarts >= backoff_seconds.size():
		_give_up(cause)
		return
	push_warning("Townsfolk is restarting its sidecar. %s" % cause.message)
	_restarts += 1
	var lost := _open.values().filter(_is_lost_in_a_crash)
	_enter(State.RESTARTING)
	_fail(lost, cause.message)


func _cause_of(ended: TownsfolkSession) -> TownsfolkResult:
	if not ended.link and not ended.fault:
		return _launch.diagnose(ended.child)
	if not _run:
		var advice := "The sidecar could not be reached. %s Allow connections to 127.0.0.1 in your firewall."
		return TownsfolkResult.failure("sidecar_blocked", advice % ended.fault)
	var how := ended.fault if ended.fault else "It exited with status %d." % ended.child.exit_code
	var message := "The sidecar stopped. %s If this goes on, free some memory or pick a smaller model. %s"
	return TownsfolkResult.failure("sidecar_down", (message % [how, ended.child.output.right(500)]).strip_edges())


func _is_lost_in_a_crash(open: TownsfolkRequest) -> bool:
	return open.op in _FLEETING or open.was_sent and open.op not in _REPEATABLE


func _give_up(cause: TownsfolkResult) -> void:
	failure = cause
	_come_to_rest(State.FAILED, cause.message)


func _come_to_rest(resting: State, why: String) -> void:
	var lost := _open.values()
	var cause := failure
	_enter(resting)
	if resting == State.FAILED:
		failed.emit(cause.code, cause.message)
	_fail(lost, why)


func _fail(requests: Array, why: String) -> void:
	for lost: TownsfolkRequest in requests:
		lost.finish(TownsfolkResult.failure("sidecar_down", why))


func _enter(next: State) -> void:
	state = next
	_in_state = 0
	state_changed.emit(state)
