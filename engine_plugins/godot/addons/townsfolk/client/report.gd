class_name TownsfolkReport
extends RefCounted
## Any number of the protocol's `report`, folded into what they come to.

## The most entries of each kind in one request, which keeps it within the limit on a message.
const _PAGE := 200

var things := {}
var positions := {}
## Its keys are the ids.
var gone := {}


func merge(fields: Dictionary) -> void:
	for id: String in _field(fields, "gone", []):
		remove(id)
	for thing: Dictionary in _field(fields, "things", []):
		add(thing)
	positions.merge(_field(fields, "positions", {}), true)


func add(thing: Dictionary) -> void:
	things[thing.id] = thing
	positions.erase(thing.id)
	gone.erase(thing.id)


func remove(id: String) -> void:
	things.erase(id)
	positions.erase(id)
	gone[id] = true


## The fields of each request that it takes. Things come before the positions that may name them.
func pages() -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	_paginate(all, "gone", gone.keys(), 10 * _PAGE)
	_paginate(all, "things", things.values(), _PAGE)
	var ids := positions.keys()
	for start in range(0, ids.size(), 10 * _PAGE):
		var page := {}
		for id: String in ids.slice(start, start + 10 * _PAGE):
			page[id] = positions[id]
		all.append({"positions": page})
	return all


func _paginate(all: Array[Dictionary], field: String, items: Array, size: int) -> void:
	for start in range(0, items.size(), size):
		all.append({field: items.slice(start, start + size)})


func _field(fields: Dictionary, field: String, otherwise: Variant) -> Variant:
	return fields[field] if fields.get(field) else otherwise
