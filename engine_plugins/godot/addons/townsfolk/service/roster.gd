class_name TownsfolkRoster
extends RefCounted
## What the sidecar last said of each NPC, for reading without a request, and while the sidecar is down.

signal updated
signal affinity_changed(npc: String, score: float, level: String)

const _SILENCE := "…"

var _client: TownsfolkClient
var _npcs: Dictionary[String, Dictionary] = {}
var _spare_lines: Dictionary[String, PackedStringArray] = {}
var _listing: TownsfolkRequest


func _init(client: TownsfolkClient) -> void:
	_client = client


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


## Lists everyone anew.
func refresh() -> void:
	await _list().wait()


## Catches up with a request that has succeeded. Listing a large town is slow, so most ask for less than that.
func follow(request: TownsfolkRequest) -> void:
	var fields := request.fields
	match request.op:
		"spawn":
			_npcs[fields.npc] = request.result.data.npc
		"set_state":
			note(fields.npc, request.result.data)
		"witness" when fields.get("affinity"):
			var asked := Array(fields.npcs).map(
				func(npc: String) -> TownsfolkRequest: return _client.request("get_state", {"npc": npc})
			)
			for state: TownsfolkRequest in asked:
				note(state.fields.npc, (await state.wait()).data)
		"despawn", "load", "new_game", "configure":
			if request.op != "configure" or fields.has("language"):
				# A listing that was asked for after the request will do.
				await (_listing if _listing and _listing.id > request.id else _list()).wait()
			return
		_:
			return
	updated.emit()


## Takes the feelings from a reply, or from the protocol's `get_state`.
func note(npc: String, state: Dictionary) -> void:
	if _npcs.has(npc) and state.has("affinity"):
		var before: Dictionary = _npcs[npc].affinity
		for field: String in ["affinity", "mood", "trust", "goal"]:
			if state.has(field):
				_npcs[npc][field] = state[field]
		_compare(npc, before)


func _list() -> TownsfolkRequest:
	_listing = _client.request("npcs")
	_listing.finished.connect(_on_listed)
	return _listing


func _on_listed(listed: TownsfolkResult) -> void:
	if not listed.ok:
		return
	var before := _npcs
	_npcs = {}
	for entry: Dictionary in listed.data.npcs:
		_npcs[entry.id] = entry
	updated.emit()
	for npc in before:
		if _npcs.has(npc):
			_compare(npc, before[npc].affinity)


func _compare(npc: String, before: Dictionary) -> void:
	var affinity: Dictionary = _npcs[npc].affinity
	if affinity.score != before.score:
		affinity_changed.emit(npc, affinity.score, affinity.level)
