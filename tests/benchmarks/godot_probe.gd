extends Node
## An autoload that runs the method named by TOUR, and prints what it finds as lines that start with TOUR.

## The length of each frame, in milliseconds.
var frames: Array[float] = []
## How much of each went to physics steps, scripts, layout and text.
var work: Array[float] = []

var _frame_started := 0
var _work_started := 0


func _ready() -> void:
	process_priority = 1000
	await get_tree().process_frame
	begin()
	get_tree().physics_frame.connect(_on_work_started)
	get_tree().process_frame.connect(_on_frame_started)
	while Townsfolk.status.get("state", "loading") == "loading" and not Townsfolk.client.failure:
		await get_tree().process_frame
	report("status", Townsfolk.status)
	if Townsfolk.status.get("state") == "ready":
		await call(OS.get_environment("TOUR"))
	get_tree().quit()


func _process(_delta: float) -> void:
	_note_work.call_deferred(3)


func begin() -> void:
	pass


func report(what: String, value: Variant) -> void:
	print("TOUR ", JSON.stringify([what, value], "", false))


func _on_work_started() -> void:
	if not _work_started:
		_work_started = Time.get_ticks_usec()


func _on_frame_started() -> void:
	_on_work_started()
	var now := Time.get_ticks_usec()
	frames.append((now - _frame_started) / 1000.0)
	_frame_started = now


## Layout and text shaping are deferred calls that defer others, so this goes to the back of that queue a few times.
func _note_work(rounds: int) -> void:
	if rounds:
		_note_work.call_deferred(rounds - 1)
	elif _work_started:
		work.append((Time.get_ticks_usec() - _work_started) / 1000.0)
		_work_started = 0
