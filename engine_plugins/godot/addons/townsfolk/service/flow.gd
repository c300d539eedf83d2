class_name TownsfolkFlow
extends RefCounted
## Where an NPC stands in a flow.

var id: String
var state: String
## The values filled so far, by slot.
var slots: Dictionary
## What the player can pick. Each has `text`, and is for [method TownsfolkService.choose].
var options: Array
var ended: bool


## From the protocol's `flow`. Null gives null.
static func from_status(status: Variant) -> TownsfolkFlow:
	if not status:
		return null
	var flow := TownsfolkFlow.new()
	for field: String in ["id", "state", "slots", "options", "ended"]:
		flow.set(field, status[field])
	return flow
