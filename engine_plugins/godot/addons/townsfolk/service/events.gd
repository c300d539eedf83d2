class_name TownsfolkEvents
extends RefCounted
## The event bus that the game shares with flows and skills. Subscriptions outlast loads and restarts.

## For each event that matches any subscription, once.
signal received(event: TownsfolkEvent)

var _service: TownsfolkService
var _listeners: Dictionary[String, Array] = {}


func _init(service: TownsfolkService) -> void:
	_service = service


## [param name] is `domain.skill.action`, and [param npc] is whom it concerns.
func publish(name: String, data := {}, npc := "") -> TownsfolkResult:
	return await _service.request("publish", {"name": name, "data": data}.merged({"npc": npc} if npc else {}))


## In [param pattern], `*` stands for one part, or at the end for all the rest.
## [param listener] takes a [TownsfolkEvent]. As with a signal, it is dropped when its object is freed.
func subscribe(pattern: String, listener := Callable()) -> TownsfolkResult:
	var listeners: Array = _listeners.get_or_add(pattern, [])
	if listener not in listeners:
		listeners.append(listener)
	var result := await _service.request("subscribe", {"pattern": pattern})
	if result.code == "bad_request":
		_listeners.erase(pattern)
	return result


## Undoes the [method subscribe] that had the same arguments.
func unsubscribe(pattern: String, listener := Callable()) -> void:
	if _listeners.has(pattern):
		_listeners[pattern].erase(listener)
		if not _listeners[pattern]:
			_listeners.erase(pattern)
			_service.request("unsubscribe", {"pattern": pattern})


## Takes the protocol's `event`.
func deliver(message: Dictionary) -> void:
	var event := TownsfolkEvent.new(message)
	var called: Array[Callable] = []
	for pattern: String in message.patterns:
		for listener: Callable in _listeners.get(pattern, []).duplicate():
			if listener.is_valid() and listener not in called:
				called.append(listener)
				listener.call(event)
			elif listener != Callable() and not listener.is_valid():
				unsubscribe(pattern, listener)
	received.emit(event)
