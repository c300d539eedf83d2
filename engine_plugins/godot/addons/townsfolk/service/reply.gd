class_name TownsfolkReply
extends TownsfolkResult
## What an NPC said in one turn. When [member ok] is false, [member text] is what was said before the error.

var text := ""
var action := ""
var emotion := ""
## The unspoken line, if the turn asked for `thoughts`.
var thoughts := ""
## Seconds that the line takes to say.
var duration := 0.0
## `model`, `cache`, `script` or `fallback`.
var source := ""
## Why the line is a fallback, or was interrupted.
var reason := ""
var interrupted := false
var ends_conversation := false
## Where the NPC's flow stands after this line, or null if none had a part in it.
var flow: TownsfolkFlow
## The other NPCs that heard the line, and remember it.
var heard_by: PackedStringArray


static func from_result(result: TownsfolkResult, said: String) -> TownsfolkReply:
	var reply := TownsfolkReply.new()
	reply.code = result.code
	reply.message = result.message
	reply.data = result.data
	reply.text = said
	for field: String in ["action", "emotion", "thoughts", "duration", "source", "reason", "interrupted"]:
		if result.data.get(field) != null:
			reply.set(field, result.data[field])
	reply.ends_conversation = result.data.get("ends_conversation", false)
	reply.flow = TownsfolkFlow.from_status(result.data.get("flow"))
	reply.heard_by = result.data.get("heard_by", [])
	return reply


## Counted in bytes, as a Chinese character takes about as long as three letters.
static func reading_seconds(line: String) -> float:
	return 1.0 + line.to_utf8_buffer().size() / 15.0
