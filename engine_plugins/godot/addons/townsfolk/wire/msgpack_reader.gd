class_name TownsfolkMsgpackReader
extends RefCounted
## Decodes one msgpack value. The wire has no bin, no ext and no key but a string, so those are errors.

## An answer may wrap a request's value in a few levels of its own.
const MAX_DEPTH := 2 * TownsfolkMsgpackWriter.MAX_DEPTH

## Why the last [method decode] returned null.
var error := ""

var _in := StreamPeerBuffer.new()
## Bytes not yet spoken for. Each item of an array or a map takes its tag's byte as soon as it is announced.
var _left := 0


func _init() -> void:
	_in.big_endian = true


func decode(bytes: PackedByteArray) -> Variant:
	error = ""
	_in.data_array = bytes
	_left = bytes.size()
	var value: Variant = _read(1) if _claim(1) else null
	if not error and _left:
		error = "There are bytes after the value."
	_in.clear()
	return null if error else value


func _read(depth: int) -> Variant:
	var tag := _in.get_u8()
	if tag < 0x80:
		return tag
	if tag < 0x90:
		return _read_map(tag & 0x0F, depth)
	if tag < 0xA0:
		return _read_array(tag & 0x0F, depth)
	if tag < 0xC0:
		return _read_string(tag & 0x1F)
	return _read_tagged(tag, depth) if tag < 0xE0 else tag - 0x100


func _read_tagged(tag: int, depth: int) -> Variant:
	var value: Variant = null
	match tag:
		0xCB:
			value = _in.get_double() if _claim(8) else 0.0
		0xC0:
			pass
		0xC2, 0xC3:
			value = tag == 0xC3
		0xD9, 0xDA, 0xDB:
			value = _read_string(_read_int(1 << (tag - 0xD9)))
		0xCC, 0xCD, 0xCE, 0xCF:
			value = _read_int(1 << (tag - 0xCC))
			# Godot's int is signed, so the upper half of uint64 fits only a float.
			if value < 0:
				value += pow(2.0, 64)
		0xD0, 0xD1, 0xD2, 0xD3:
			value = _read_int(1 << (tag - 0xD0), true)
		0xDC, 0xDD:
			value = _read_array(_read_int(2 << (tag - 0xDC)), depth)
		0xDE, 0xDF:
			value = _read_map(_read_int(2 << (tag - 0xDE)), depth)
		0xCA:
			value = _in.get_float() if _claim(4) else 0.0
		_:
			error = "The wire has no value of type 0x%02X." % tag
	return value


func _read_int(width: int, signed := false) -> int:
	if not _claim(width):
		return 0
	var value := _in.get_8() if signed else _in.get_u8()
	for _byte in width - 1:
		value = value * 256 + _in.get_u8()
	return value


func _read_string(size: int) -> String:
	return _in.get_utf8_string(size) if size and _claim(size) else ""


func _read_array(size: int, depth: int) -> Array:
	var items := []
	if _may_open(size, depth):
		for _item in size:
			items.append(_read(depth + 1))
			if error:
				break
	return items


func _read_map(size: int, depth: int) -> Dictionary:
	var map := {}
	if _may_open(2 * size, depth):
		for _item in size:
			var key: Variant = _read(depth + 1)
			if key is not String and not error:
				error = "A map's keys must be strings."
			if not error:
				map[key] = _read(depth + 1)
			if error:
				break
	return map


func _may_open(items: int, depth: int) -> bool:
	if depth > MAX_DEPTH:
		error = "The value nests more than %d levels deep." % MAX_DEPTH
	return _claim(items)


func _claim(count: int) -> bool:
	_left -= count
	if _left < 0 and not error:
		error = "The value is cut short."
	return not error
