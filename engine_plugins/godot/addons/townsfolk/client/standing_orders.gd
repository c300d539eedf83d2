class_name TownsfolkStandingOrders
extends RefCounted
## What a new sidecar must be told again, because it is no part of the play that `--resume` restores.

const _OPS: Array[String] = ["configure", "register_tools", "set_enum", "pause", "release", "load", "new_game"]

var _orders: Dictionary[Array, Dictionary] = {}


## Call it with every request that has finished.
func note(request: TownsfolkRequest) -> void:
	var fields := request.fields
	var key := [request.op, fields.get("npc"), fields.get("tool"), fields.get("parameter")]
	var is_owed := request.result.code == "sidecar_down"
	if request.op in ["load", "new_game", "keep_state"]:
		# Without a load that no sidecar lived to do, the next save would overwrite a slot with the wrong memories.
		_drop(["load", "new_game"])
		if is_owed and request.op != "keep_state":
			_orders[key] = fields
	elif not (request.result.ok or is_owed):
		return
	elif request.op == "resume":
		_drop(["pause", "release"])
	elif request.op == "configure":
		_orders[key] = fields.merged(_orders.get(key, {}))
	elif request.op in _OPS:
		_orders[key] = fields


## Each is an op and its fields.
func list() -> Array[Array]:
	var orders: Array[Array] = []
	for op in _OPS:
		for key in _orders:
			if key[0] == op:
				orders.append([op, _orders[key]])
	return orders


func _drop(ops: Array[String]) -> void:
	for key: Array in _orders.keys():
		if key[0] in ops:
			_orders.erase(key)
