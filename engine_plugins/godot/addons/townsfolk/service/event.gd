class_name TownsfolkEvent
extends RefCounted
## Something that a flow, a skill, the sidecar or the game has published.

## As `domain.skill.action`.
var name: String
var data: Dictionary
## Whom it concerns, or empty.
var npc: String


func _init(message: Dictionary) -> void:
	name = message.name
	data = message.data if message.get("data") else {}
	npc = message.npc if message.get("npc") else ""
