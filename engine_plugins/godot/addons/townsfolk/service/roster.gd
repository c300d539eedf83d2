class_name TownsfolkRoster
extends RefCounted
## What the sidecar last said of each NPC, for reading without a request, and while the sidecar is down.

signal updated
signal affinity_changed(npc: String, score: float, level: String)

const _SILENCE := "…"

var _npcs: Dictionary[String, Dictionary] = {}
var _spare_lines: Dictionary[String, PackedStringArray] = {}


func ids() -> Array[String]:
	return _npcs.keys()


## The NPC's entry in the protocol's `npcs`: name, title, language, affinity, mood and so on. Empty if unknown.
func about(npc: String) -> Dictionary:
	return _npcs.get(npc, {})


func name_of(npc: String) -> String:
	return about(npc).get("name", npc.capitalize())


func fallback_line(npc: String) -> String:
	var lines: Array = about(npc).get("fallback_lines", _spare_lines.get(npc, []))
	return lines.pick_random() if lines else _SILENCE


## For when no sidecar has ever started, and so the persona's own fallback lines are unknown.
func set_spare_lines(npc: String, lines: PackedStringArray) -> void:
	_spare_lines[npc] = lines


func replace(entries: Array) -> void:
	var before := _npcs
	_npcs = {}
	for entry: Dictionary in entries:
		_npcs[entry.id] = entry
	updated.emit()
	for npc in before:
		if _npcs.has(npc):
			_compare(npc, before[npc].affinity)


func note_reply(npc: String, reply: Dictionary) -> void:
	if _npcs.has(npc) and reply.has("affinity"):
		var before: Dictionary = _npcs[npc].affinity
		_npcs[npc].merge({"affinity": reply.affinity, "mood": reply.mood}, true)
		_compare(npc, before)


func _compare(npc: String, before: Dictionary) -> void:
	var affinity: Dictionary = _npcs[npc].affinity
	if affinity.score != before.score:
		affinity_changed.emit(npc, affinity.score, affinity.level)
