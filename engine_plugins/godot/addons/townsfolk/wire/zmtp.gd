class_name TownsfolkZmtp
extends RefCounted
## A ZeroMQ DEALER's side of ZMTP 3.1. It does no I/O: feed it bytes, and take frames.

const MAX_FRAME_BYTES := 128 * 1024 * 1024

const _GREETING_BYTES := 64
const _LONG := 0x02
const _COMMAND := 0x04

## Whether the peer has sent READY. No message may be sent before that.
var is_open := false
## What the peer did wrong. Nothing more is read after it.
var error := ""

var _buffer := PackedByteArray()
var _read_to := 0
var _greeted := false


## What to send as soon as the socket connects: the greeting and READY.
static func opening() -> PackedByteArray:
	var bytes := "ff00000000000000007f0301".hex_decode() + "NULL".to_ascii_buffer()
	var padding := PackedByteArray()
	padding.resize(_GREETING_BYTES - bytes.size())
	padding.fill(0)
	var ready := _ready_name() + PackedByteArray([11]) + "Socket-Type".to_ascii_buffer()
	ready += PackedByteArray([0, 0, 0, 6]) + "DEALER".to_ascii_buffer()
	return bytes + padding + PackedByteArray([_COMMAND, ready.size()]) + ready


static func frame(body: PackedByteArray) -> PackedByteArray:
	if body.size() < 256:
		return PackedByteArray([0, body.size()]) + body
	var size := PackedInt64Array([body.size()]).to_byte_array()
	size.reverse()
	return PackedByteArray([_LONG]) + size + body


static func _ready_name() -> PackedByteArray:
	return PackedByteArray([5]) + "READY".to_ascii_buffer()


func feed(bytes: PackedByteArray) -> void:
	if error:
		return
	if _read_to:
		_buffer = _buffer.slice(_read_to)
		_read_to = 0
	_buffer.append_array(bytes)


## The body of the next whole message, or an empty array if there is none yet.
func take() -> PackedByteArray:
	while not error and _read_greeting() and _buffer.size() >= _read_to + 2:
		var flags := _buffer[_read_to]
		var start := _read_to + (9 if flags & _LONG else 2)
		if _buffer.size() < start:
			break
		var size := 0
		for index in range(_read_to + 1, start):
			size = size * 256 + _buffer[index]
		error = _fault_in(flags, size)
		if error or _buffer.size() < start + size:
			break
		_read_to = start + size
		var body := _buffer.slice(start, _read_to)
		if not flags & _COMMAND:
			return body
		if not is_open:
			is_open = body.slice(0, 6) == _ready_name()
			error = "" if is_open else "It refused the handshake."
	return PackedByteArray()


func _fault_in(flags: int, size: int) -> String:
	if size <= 0 or size > MAX_FRAME_BYTES:
		return "It announced a frame of %s bytes. A frame has from 1 byte to 128 MiB." % String.num_uint64(size)
	if flags & ~(_LONG | _COMMAND):
		return "It sent a frame with the flags 0x%02X. A message is one frame." % flags
	return "" if is_open or flags & _COMMAND else "It sent a message before the handshake."


func _read_greeting() -> bool:
	if not _greeted and _buffer.size() >= _GREETING_BYTES:
		_greeted = _buffer[0] == 0xFF and _buffer[9] == 0x7F and _buffer[10] >= 3
		error = "" if _greeted else "It does not speak ZMTP 3."
		_read_to = _GREETING_BYTES
	return _greeted
