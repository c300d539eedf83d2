extends "../suite.gd"

var vectors = read_json(OS.get_environment("TEST_VECTORS"))
var fuzz = JSON.parse_string(FileAccess.get_file_as_string(scratch.path_join("fuzz.json")))
var reader := TownsfolkMsgpackReader.new()
var writer := TownsfolkMsgpackWriter.new()


class CountingReader:
	extends TownsfolkMsgpackReader
	var values := 0

	func _read(depth: int) -> Variant:
		values += 1
		return super(depth)


func test_the_opening_is_the_protocols():
	same(TownsfolkZmtp.opening().hex_encode(), vectors.greeting + vectors.dealer_ready)


func test_messages_encode_to_the_vectors():
	for message in vectors.messages:
		var bytes := writer.encode(message.value)
		same(bytes.hex_encode(), message.msgpack)
		same(TownsfolkZmtp.frame(bytes).hex_encode(), message.frame)


func test_the_vectors_decode_whole_and_byte_by_byte():
	var frames_in_hex = "".join(vectors.messages.map(func(message): return message.frame))
	var stream: PackedByteArray = (vectors.greeting + vectors.router_ready + frames_in_hex).hex_decode()
	for step in [stream.size(), 1, 7]:
		var zmtp := TownsfolkZmtp.new()
		same(_bodies(zmtp, stream, step).map(reader.decode), vectors.messages.map(func(message): return message.value))
		check(zmtp.is_open)


func test_random_and_damaged_values_decode_as_in_python():
	# Godot logs each string that is not UTF-8.
	Engine.print_error_messages = false
	for case in fuzz.values:
		var value = reader.decode(case[0].hex_decode())
		var verdict := "refused" if reader.error else writer.encode(value).hex_encode()
		check(case[1] in [verdict, "any"], "%s gave %s, and not %s" % [case[0], verdict, case[1]])
	Engine.print_error_messages = true


func test_random_streams_give_the_same_frames_however_they_are_cut():
	for case in fuzz.streams:
		var stream: PackedByteArray = (vectors.greeting + vectors.router_ready + case.hex).hex_decode()
		for step in [stream.size(), 1, 13]:
			var zmtp := TownsfolkZmtp.new()
			same(_bodies(zmtp, stream, step).map(func(body): return body.hex_encode()), case.bodies)
			check(zmtp.error.is_empty() != case.is_bad, case.hex)


func test_a_length_that_cannot_be_is_refused_before_any_item_is_read():
	for hex in ["ddffffffff", "dfffffffff", "dc8000".repeat(60)]:
		var counting := CountingReader.new()
		same(counting.decode((hex + "90".repeat(60000)).hex_decode()), null)
		check(counting.error == "The value is cut short." and counting.values <= 2)


func test_a_value_past_the_limit_is_refused_without_being_written_out():
	var doubled := ["x".repeat(1000)]
	for _level in 30:
		doubled = [doubled, doubled]
	var numbers := PackedInt32Array()
	numbers.resize(5_000_000)
	for value in [doubled, numbers, "x".repeat(2_000_000), "茶".repeat(400_000)]:
		check(writer.encode(value).is_empty() and writer._out.get_size() < 1_300_000)
		same(writer.error_code, "too_large")


func test_what_is_no_message_ends_the_connection():
	for value in [3, {"id": 1}, {"type": 3}, {"id": "one", "type": "result"}]:
		var server := TCPServer.new()
		server.listen(0, "127.0.0.1")
		var link := TownsfolkLink.new(server.get_local_port())
		await until(server.is_connection_available)
		var peer := server.take_connection()
		peer.put_data((vectors.greeting + vectors.router_ready).hex_decode())
		peer.put_data(TownsfolkZmtp.frame(writer.encode(value)) + TownsfolkZmtp.frame(writer.encode({"type": "late"})))
		while not link.error:
			link.poll()
			same(link.take(), {})
		contains(link.error, "not a message")
		same(link.take(), {})


func test_arguments_are_escaped_for_windows():
	var cases := {
		"C:\\games\\": "C:\\games\\",
		"C:\\my games\\": "C:\\my games\\\\",
		'say "hi"': 'say \\"hi\\"',
		'a\\"b': 'a\\\\\\"b',
		"": '""',
	}
	for argument in cases:
		same(TownsfolkChild.escaped_for_windows(argument), cases[argument])


func test_a_peer_that_is_no_sidecar_is_an_error():
	var too_long = vectors.greeting + vectors.router_ready + "02" + "7f".repeat(8)
	for stream in ["48".repeat(64), vectors.greeting + "0406054552524f52", too_long]:
		var zmtp := TownsfolkZmtp.new()
		zmtp.feed(stream.hex_decode())
		check(zmtp.take().is_empty() and zmtp.error)


func test_bytes_that_are_cut_short_or_too_deep_are_an_error():
	var whole: PackedByteArray = vectors.messages[2].msgpack.hex_decode()
	var broken := range(whole.size()).map(func(size): return whole.slice(0, size))
	for hex in ["ddffffffff", "dfffffffff", "dbffffffff", "91".repeat(5000) + "c0", "c1", "0101"]:
		broken.append(hex.hex_decode())
	for bytes in broken:
		check(reader.decode(bytes) == null and reader.error, bytes.hex_encode().left(20))


func test_every_width_comes_back():
	var values := ["茶".repeat(30000), range(70000), -9223372036854775807 - 1, 9223372036854775807]
	for bits in [4, 5, 7, 8, 15, 16, 31, 32]:
		values.append_array([(1 << bits) - 1, 1 << bits, -(1 << bits), -(1 << bits) - 1])
	for size in [0, 31, 32, 255, 256]:
		values.append("x".repeat(size))
	for value in values:
		check(reader.decode(writer.encode(value)) == value, str(value).left(30))
	same(reader.decode(writer.encode({name = &"Chen", bag = PackedStringArray(["a"])})), {"name": "Chen", "bag": ["a"]})


func test_what_the_wire_cannot_carry_is_named():
	var loop := []
	loop.append_array([loop, loop])
	for case in [[{"at": Vector2.ONE}, "Vector2"], [{1: 2}, "be Strings"], [loop, "contain itself"], [[NAN], "finite"]]:
		check(writer.encode(case[0]).is_empty())
		contains(writer.error, case[1])
	loop.clear()


func test_the_msgpack_test_suite():
	var groups = read_json(OS.get_environment("TEST_MSGPACK_SUITE")) if OS.get_environment("TEST_MSGPACK_SUITE") else {}
	for cases in groups.values():
		for case in cases:
			var encodings = case.msgpack.map(func(hex): return hex.replace("-", ""))
			if case.has("binary") or case.has("ext") or case.has("timestamp"):
				for hex in encodings:
					check(reader.decode(hex.hex_decode()) == null and reader.error, hex)
			else:
				_check_case(case, encodings)


func _bodies(zmtp: TownsfolkZmtp, stream: PackedByteArray, step: int) -> Array:
	var bodies := []
	for start in range(0, stream.size(), step):
		zmtp.feed(stream.slice(start, start + step))
		var body := zmtp.take()
		while body:
			bodies.append(body)
			body = zmtp.take()
	return bodies


func _check_case(case: Dictionary, encodings: Array):
	var value = case.values()[0]
	if case.has("bignum"):
		var is_past_int64 = case.bignum.length() >= 19 and case.bignum.lpad(20, "0") > "09223372036854775807"
		value = case.bignum.to_float() if is_past_int64 and case.bignum[0] != "-" else case.bignum.to_int()
	for hex in encodings:
		same(reader.decode(hex.hex_decode()), value)
		same(reader.error, "")
	if not (case.has("bignum") and value is float):
		contains(encodings, writer.encode(value).hex_encode())
