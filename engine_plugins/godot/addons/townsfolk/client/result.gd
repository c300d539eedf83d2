@tool
class_name TownsfolkResult
extends RefCounted
## How a request ended.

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
