class_name TownsfolkMsgpackReader
extends RefCounted
## Decodes one msgpack value. The wire has no bin and no ext, so those are errors.

## Why the last [method decode] returned null.
var error := ""

var _in := StreamPeerBuffer.new()


func _init() -> void:
	_in.big_endian = true


func decode(bytes: PackedByteArray) -> Variant:
	error = ""
	_in.data_array = bytes
	var value: Variant = _read(1)
	if not error and _in.get_available_bytes():
		error = "There are bytes after the value."
	return null if error else value


func _read(depth: int) -> Variant:
	if depth > 2 * TownsfolkMsgpackWriter.MAX_DEPTH:
		error = "The value nests too deeply."
	if not _has(1):
		return null
	var tag := _in.get_u8()
	var value: Variant = null
	if tag < 0x80:
		value = tag
	elif tag < 0x90:
		value = _read_map(tag & 0x0F, depth)
	elif tag < 0xA0:
		value = _read_array(tag & 0x0F, depth)
	elif tag < 0xC0:
		value = _read_string(tag & 0x1F)
	elif tag >= 0xE0:
		value = tag - 0x100
	else:
		value = _read_tagged(tag, depth)
	return value


func _read_tagged(tag: int, depth: int) -> Variant:
	var value: Variant = null
	match tag:
		0xC0:
			pass
		0xC2, 0xC3:
			value = tag == 0xC3
		0xCA:
			value = _in.get_float() if _has(4) else 0.0
		0xCB:
			value = _in.get_double() if _has(8) else 0.0
		0xCC, 0xCD, 0xCE, 0xCF:
			value = _read_int(1 << (tag - 0xCC))
			# Godot's int is signed, so the upper half of uint64 fits only a float.
			if value < 0:
				value += pow(2.0, 64)
		0xD0, 0xD1, 0xD2, 0xD3:
			value = _read_int(1 << (tag - 0xD0), true)
		0xD9, 0xDA, 0xDB:
			value = _read_string(_read_int(1 << (tag - 0xD9)))
		0xDC, 0xDD:
			value = _read_array(_read_int(2 << (tag - 0xDC)), depth)
		0xDE, 0xDF:
			value = _read_map(_read_int(2 << (tag - 0xDE)), depth)
		_:
			error = "The wire has no value of type 0x%02X." % tag
	return value


func _read_int(width: int, signed := false) -> int:
	if not _has(width):
		return 0
	var value := _in.get_8() if signed else _in.get_u8()
	for _byte in width - 1:
		value = value * 256 + _in.get_u8()
	return value


func _read_string(size: int) -> String:
	return _in.get_utf8_string(size) if size and _has(size) else ""


func _read_array(size: int, depth: int) -> Array:
	var items := []
	while items.size() < size and not error:
		items.append(_read(depth + 1))
	return items


func _read_map(size: int, depth: int) -> Dictionary:
	var map := {}
	while size and not error:
		var key: Variant = _read(depth + 1)
		map[key] = _read(depth + 1)
		size -= 1
	return map


func _has(count: int) -> bool:
	if not error and _in.get_available_bytes() < count:
		error = "The value is cut short."
	return not error
