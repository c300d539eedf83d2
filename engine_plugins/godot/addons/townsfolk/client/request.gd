class_name TownsfolkRequest
extends RefCounted
## One request to the sidecar: any number of events, and then one result.

signal event_received(event: Dictionary)
signal finished(result: TownsfolkResult)

var id: int
var op: String
var fields: Dictionary
var bytes: PackedByteArray
## Whether a sidecar may have seen it.
var was_sent := false
## Null until it has finished.
var result: TownsfolkResult


## Await this rather than [signal finished], which may have been emitted already.
func wait() -> TownsfolkResult:
	return result if result else await finished


func finish(ending: TownsfolkResult) -> void:
	if not result:
		result = ending
		finished.emit(result)
		# A listener may be bound to whatever holds this request, and then neither would ever be freed.
		for connection: Dictionary in event_received.get_connections():
			event_received.disconnect(connection.callable)
