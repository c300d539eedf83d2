class_name TownsfolkLink
extends RefCounted
## One connection to a sidecar. No call waits for the socket.

## A longer message would take over a millisecond to decode, so a thread does it.
const _INLINE_BYTES := 2048
const _READ_BYTES := 64 * 1024
const _READS_A_POLL := 16

## Why the connection is over, or empty while it is not.
var error := ""

var _socket := StreamPeerTCP.new()
var _zmtp := TownsfolkZmtp.new()
var _reader := TownsfolkMsgpackReader.new()
var _opened := false
var _outbox := PackedByteArray()
var _decoding: Thread


func _init(port: int) -> void:
	if _socket.connect_to_host("127.0.0.1", port) != OK:
		error = "No connection to 127.0.0.1:%d could be opened." % port


func send(message: PackedByteArray) -> void:
	_outbox.append_array(TownsfolkZmtp.frame(message))
	_flush()


## Moves bytes both ways. Call it every frame, and then [method take].
func poll() -> void:
	if not _opened and not error:
		_open()
	if _opened and not error:
		_read()
		_flush()


## The next message, or an empty Dictionary if there is none yet.
func take() -> Dictionary:
	if _decoding:
		if _decoding.is_alive():
			return {}
		var value: Variant = _decoding.wait_to_finish()
		_decoding = null
		return _checked(value)
	var body := _zmtp.take()
	if _zmtp.error:
		error = _zmtp.error
	# Requests wait for the peer's READY, which has perhaps just been read.
	_flush()
	if body.size() > _INLINE_BYTES:
		_decoding = Thread.new()
		_decoding.start(_reader.decode.bind(body))
	elif body:
		return _checked(_reader.decode(body))
	return {}


## Whether a message has arrived that [method take] cannot give yet.
func is_decoding() -> bool:
	return _decoding != null


func close() -> void:
	if _decoding:
		_decoding.wait_to_finish()
		_decoding = null
	_socket.disconnect_from_host()


func _open() -> void:
	_socket.poll()
	_opened = _socket.get_status() == StreamPeerTCP.STATUS_CONNECTED
	if _opened:
		_socket.set_no_delay(true)
		_socket.put_data(TownsfolkZmtp.opening())
	elif _socket.get_status() != StreamPeerTCP.STATUS_CONNECTING:
		error = "The connection was refused."


## A read notices a closed connection too, so one system call is all that a quiet frame makes.
func _read() -> void:
	for _round in _READS_A_POLL:
		var read := _socket.get_partial_data(_READ_BYTES)
		if read[0] != OK:
			error = "The connection was closed."
		elif read[1]:
			_zmtp.feed(read[1])
		if read[1].size() < _READ_BYTES:
			return


func _checked(value: Variant) -> Dictionary:
	if value is Dictionary and value.get("type") is String and typeof(value.get("id")) in [TYPE_NIL, TYPE_INT]:
		return value
	_zmtp.error = ("It sent something that is not a message. %s" % _reader.error).strip_edges()
	error = _zmtp.error
	return {}


func _flush() -> void:
	if _outbox and _zmtp.is_open and _socket.get_status() == StreamPeerTCP.STATUS_CONNECTED:
		_outbox = _outbox.slice(_socket.put_partial_data(_outbox)[1])
