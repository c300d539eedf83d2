@tool
class_name TownsfolkResult
extends RefCounted
## How a request ended.

const _UNREMARKABLE: Array[String] = ["", "cancelled", "superseded", "expired", "busy", "sidecar_down"]

var ok: bool:
	get:
		return code.is_empty()
## One of the protocol's error codes, or empty.
var code := ""
## The cause of an error and its fix, for people.
var message := ""
## The fields of the result, as the protocol lists them.
var data := {}


static func failure(error_code: String, error_message: String) -> TownsfolkResult:
	return from_ending({"type": "error", "code": error_code, "message": error_message})


static func from_ending(ending: Dictionary) -> TownsfolkResult:
	var result := TownsfolkResult.new()
	result.data = ending
	if ending.type == "error":
		result.code = ending.code
		result.message = ending.message
	return result


## Logs a refusal. Most calls are not awaited, and a mistake in one would otherwise pass unseen.
func warn(op: String) -> void:
	if code not in _UNREMARKABLE:
		push_warning("Townsfolk refused `%s`: %s [%s]" % [op, message, code])
