class_name TownsfolkTools
extends RefCounted
## The game's Callables that NPCs can call.
##
## A handler takes the arguments as a Dictionary and, if it has a second parameter, the NPC's id. It may await.
## What it returns is told to the NPC. To say that it failed, return false or [method refuse].

const _EVERYONE := ""

var _client: TownsfolkClient
var _world: TownsfolkWorld
## By NPC and tool name, as is `_declarations`.
var _handlers: Dictionary[Array, Callable] = {}
var _declarations: Dictionary[Array, Dictionary] = {}
var _timeline := 0
## The latest load or new game.
var _replacing: TownsfolkRequest


func _init(client: TownsfolkClient, world: TownsfolkWorld) -> void:
	_client = client
	_world = world


static func refuse(reason: String) -> TownsfolkResult:
	return TownsfolkResult.failure("refused", reason)


## Handles a tool that a persona declares: for one NPC, or for all that have no handler of their own.
func handle(tool: String, handler: Callable, npc := _EVERYONE) -> void:
	_handlers[[npc, tool]] = handler


## Offers a tool that no persona declares. [param declaration] is as in a persona: name, description, parameters.
func add(declaration: Dictionary, handler: Callable, npc := _EVERYONE) -> TownsfolkResult:
	var tool := str(declaration.get("name"))
	handle(tool, handler, npc)
	_declarations[[npc, tool]] = declaration
	var result := await _register(npc)
	if result.code == "bad_request" and is_same(_declarations.get([npc, tool]), declaration):
		# Left in, it would spoil each later registration.
		push_error("Townsfolk refused the tool `%s`. %s" % [tool, result.message])
		remove(tool, npc)
	return result


func remove(tool: String, npc := _EVERYONE) -> void:
	_handlers.erase([npc, tool])
	if _declarations.erase([npc, tool]):
		_register(npc)


## Live values for a parameter, such as today's stock. With null, the declared ones hold again.
func set_values(tool: String, parameter: String, values: Variant, npc := _EVERYONE) -> TownsfolkResult:
	var fields := {"tool": tool, "parameter": parameter, "values": values, "npc": _on_the_wire(npc)}
	return await _client.request("set_enum", fields).wait()


## Runs the protocol's `tool_call`, and answers it. A call from a talk that has ended is not wanted.
func answer(tool_call: Dictionary, npc: String, is_wanted := true) -> void:
	if is_between_games():
		return
	var timeline := _timeline
	var outcome: Variant = await _run(tool_call, npc) if is_wanted else refuse("The talk ended first.")
	if timeline != _timeline:
		return
	var fields := {"call": tool_call.call, "ok": true, "result": outcome}
	if outcome is TownsfolkResult:
		fields.merge({"ok": outcome.ok, "result": outcome.message if outcome.message else null}, true)
	elif outcome is bool:
		fields.merge({"ok": outcome, "result": null}, true)
	var sent := await _client.request("tool_result", fields).wait()
	if sent.code in ["bad_request", "too_large"] and timeline == _timeline:
		push_error("The tool `%s` returned a value that the NPC cannot be told. %s" % [tool_call.name, sent.message])
		_client.request("tool_result", {"call": tool_call.call, "ok": fields.ok})


## Deferred, since an act may end before [method answer] has said that it began.
func end_act(act: TownsfolkAct) -> void:
	if not is_between_games():
		_send_act_result.call_deferred(act, _timeline)


## After a load, the outcome of a call made before it belongs to a future that did not happen.
func leave_timeline(replacing: TownsfolkRequest) -> void:
	_timeline += 1
	_replacing = replacing


## Whether a load has been asked for and not yet done, so that what arrives is of the game that is being left.
func is_between_games() -> bool:
	return _replacing and not _replacing.result


func _send_act_result(act: TownsfolkAct, timeline: int) -> void:
	if timeline == _timeline and is_instance_valid(_world):
		_world.flush([act.npc])
		_client.request("act_result", {"call": act.id, "ok": act.result.ok, "reason": act.result.message.left(200)})


func _register(npc: String) -> TownsfolkResult:
	var tools: Array[Dictionary] = []
	for key in _declarations:
		if key[0] == npc:
			tools.append(_declarations[key])
	return await _client.request("register_tools", {"tools": tools, "npc": _on_the_wire(npc)}).wait()


func _run(event: Dictionary, npc: String) -> Variant:
	if event.get("act") and _world.body_of(npc):
		return _world.body_of(npc).begin(event)
	for owner: String in [npc, _EVERYONE]:
		var handler: Callable = _handlers.get([owner, event.name], Callable())
		if handler.is_valid():
			return await handler.callv([event.arguments, npc].slice(0, handler.get_argument_count()))
	push_warning("`%s` called `%s`, which has no handler. Give it one with tools.handle()." % [npc, event.name])
	return refuse("That cannot be done now.")


func _on_the_wire(npc: String) -> Variant:
	return null if npc == _EVERYONE else npc
