class_name TownsfolkStandingOrders
extends RefCounted
## What a new sidecar must be told again, because it is no part of the play that `--resume` restores.

## In the order of sending.
const _OPS: Array[String] = [
	"configure", "register_tools", "set_enum", "pause", "release", "subscribe", "load", "new_game", "set_body"
]
const _UNDOES := {"unsubscribe": "subscribe", "remove_body": "set_body", "despawn": "set_body"}

var _orders: Dictionary[Array, Dictionary] = {}
var _world := TownsfolkReport.new()


## Call it with every request that has finished.
func note(request: TownsfolkRequest) -> void:
	var fields := request.fields
	var is_owed := request.result.code == "sidecar_down"
	if request.op in ["load", "new_game", "keep_state"]:
		# Without a load that no sidecar lived to do, the next save would overwrite a slot with the wrong memories.
		_drop(["load", "new_game"])
		if is_owed and request.op != "keep_state":
			_orders[[request.op]] = fields
	elif not (request.result.ok or is_owed):
		return
	elif request.op == "report":
		_world.merge(fields)
		_world.gone.clear()
	elif request.op == "resume":
		_drop(["pause", "release"])
	elif request.op == "configure":
		_orders[["configure"]] = fields.merged(_orders.get(["configure"], {}))
	elif request.op in _UNDOES:
		_orders.erase(_key(_UNDOES[request.op], fields))
	elif request.op in _OPS:
		_orders[_key(request.op, fields)] = fields


## Each is an op and its fields.
func list() -> Array[Array]:
	var orders: Array[Array] = []
	for op in _OPS:
		for key in _orders:
			if key[0] == op:
				orders.append([op, _orders[key]])
	for page in _world.pages():
		orders.append(["report", page])
	return orders


func _key(op: String, fields: Dictionary) -> Array:
	return [op, fields.get("npc"), fields.get("tool"), fields.get("parameter"), fields.get("pattern")]


func _drop(ops: Array[String]) -> void:
	for key: Array in _orders.keys():
		if key[0] in ops:
			_orders.erase(key)
