class_name TownsfolkMsgpackWriter
extends RefCounted
## Encodes what the wire carries: null, bool, int, float, String, Array and Dictionary.

const MAX_DEPTH := 32
const MAX_BYTES := 1024 * 1024

## Why the last [method encode] returned nothing.
var error := ""
## The protocol's code for [member error].
var error_code := ""

var _out := StreamPeerBuffer.new()


func _init() -> void:
	_out.big_endian = true


func encode(value: Variant) -> PackedByteArray:
	error = ""
	error_code = "bad_request"
	_out.clear()
	_write(value, 1)
	_check_size(0)
	return PackedByteArray() if error else _out.data_array


func _write(value: Variant, depth: int) -> void:
	match typeof(value):
		TYPE_NIL:
			_out.put_u8(0xC0)
		TYPE_BOOL:
			_out.put_u8(0xC3 if value else 0xC2)
		TYPE_INT:
			_write_int(value)
		TYPE_FLOAT:
			if not is_finite(value):
				error = "Numbers must be finite, and %s is not." % value
			_out.put_u8(0xCB)
			_out.put_double(value)
		TYPE_STRING, TYPE_STRING_NAME:
			_write_string(value)
		TYPE_DICTIONARY:
			_write_map(value, depth)
		TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY, TYPE_PACKED_INT32_ARRAY, TYPE_PACKED_INT64_ARRAY:
			_write_array(value, depth)
		TYPE_PACKED_FLOAT32_ARRAY, TYPE_PACKED_FLOAT64_ARRAY:
			_write_array(value, depth)
		_:
			var type := type_string(typeof(value))
			error = "A %s cannot be sent. Use a bool, a number, a String, an Array or a Dictionary." % type


func _write_int(value: int) -> void:
	if value >= -32 and value < 128:
		_out.put_8(value)
		return
	var bits := 8
	var tag := 0xCC if value > 0 else 0xD0
	while bits < 64 and (value >= 1 << bits or value < -(1 << (bits - 1))):
		bits *= 2
		tag += 1
	_write_tagged(tag, value, bits)


func _write_string(value: String) -> void:
	if value.length() >= 32 and not _check_size(value.length()):
		return
	var bytes := value.to_utf8_buffer()
	if bytes.size() >= 32 and bytes.size() < 256:
		_write_tagged(0xD9, bytes.size(), 8)
	else:
		_write_size(bytes.size(), 0xA0, 32, 0xDA)
	_out.put_data(bytes)


func _write_array(items: Variant, depth: int) -> void:
	_check_container(items.size(), depth)
	_write_size(items.size(), 0x90, 16, 0xDC)
	for item: Variant in items:
		if error:
			return
		_write(item, depth + 1)


func _write_map(map: Dictionary, depth: int) -> void:
	_check_container(2 * map.size(), depth)
	_write_size(map.size(), 0x80, 16, 0xDE)
	for key: Variant in map:
		if not (key is String or key is StringName or error):
			error = "A Dictionary's keys must be Strings, and `%s` is not." % str(key).left(100)
		if error:
			return
		_write_string(key)
		_write(map[key], depth + 1)


func _check_container(items: int, depth: int) -> void:
	if _check_size(items) and depth > MAX_DEPTH:
		error_code = "too_large"
		error = "The value nests more than %d levels deep. Does it contain itself?" % MAX_DEPTH


func _check_size(bytes_to_come: int) -> bool:
	if not error and _out.get_size() + bytes_to_come > MAX_BYTES:
		error_code = "too_large"
		error = "It is larger than the limit of 1 MiB. Send it in parts."
	return not error


func _write_size(size: int, short_tag: int, short_limit: int, tag_16: int) -> void:
	if size < short_limit:
		_out.put_u8(short_tag | size)
	elif size < 1 << 16:
		_write_tagged(tag_16, size, 16)
	else:
		_write_tagged(tag_16 + 1, size, 32)


func _write_tagged(tag: int, value: int, bits: int) -> void:
	_out.put_u8(tag)
	for shift in range(bits - 8, -8, -8):
		_out.put_u8((value >> shift) & 0xFF)
