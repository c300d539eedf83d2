@tool
extends Node2D
## A person. With an `Npc` and a `Body`, it acts out that NPC's cues and its walk.

const DOT := preload("art/puff.svg")
const HAMMER := preload("art/hammer.svg")
const INK := Color("3a2c28")
const BODY := Rect2(-36, -92, 72, 96)
const FACE := Vector2(0, -56)
const ACTION_SECONDS := 1.8
## From a frown to a smile, for the emotions that the sample personas list.
const SMILES := {
	"angry": -1.0, "annoyed": -0.6, "sad": -0.8, "worried": -0.4, "pleased": 1.0, "cheerful": 1.0, "delighted": 1.0
}

@export var texture: Texture2D
@export var has_hammer := false

var is_walking := false
## Where the eyes point, from -1 (left) to 1.
var gaze := 0.0

var _action := ""
var _action_left := 0.0
var _emotion := ""
var _speech_left := 0.0
var _clock := randf() * 10

@onready var _npc: TownsfolkNpc = get_node_or_null("Npc")
@onready var _body: TownsfolkBody = get_node_or_null("Body")


func _ready() -> void:
	set_process(not Engine.is_editor_hint())
	if _npc and not Engine.is_editor_hint():
		_npc.cue_received.connect(_on_cue)
		_npc.text_received.connect(func(_piece: String) -> void: _speech_left = 0.5)
		_npc.talk_ended.connect(func() -> void: _emotion = "")


func _process(delta: float) -> void:
	_clock += delta
	_action_left -= delta
	_speech_left -= delta
	if _npc:
		var player: Node2D = get_tree().get_first_node_in_group(&"player")
		var toward := signf(player.position.x - position.x) if _npc.is_player_near else float(has_hammer)
		is_walking = _body.velocity != Vector2.ZERO
		gaze = move_toward(gaze, signf(_body.velocity.x) if is_walking else toward, 5 * delta)
	queue_redraw()


func _draw() -> void:
	_blot(Vector2(2, -1), Vector2(46, 15), Color(0.17, 0.23, 0.2, 0.25))
	var action := _action if _action_left > 0 else "idle"
	var beat := sin(_clock * 11)
	var is_swaying := is_walking or action in ["shake_head", "wave", "shrug"]
	var lean := 0.07 * beat if is_swaying else 0.1 * gaze * float(action in ["ponder", "point", "pour_tea"])
	var stretch := 0.04 * beat if action == "nod" else 0.012 * sin(_clock * 2.5)
	var pose := Transform2D(lean, Vector2(1, 1 + stretch), 0, Vector2(0, -3 * absf(beat) if is_walking else 0.0))
	draw_set_transform_matrix(pose)
	if texture:
		draw_texture_rect(texture, BODY, false)
	_draw_face(FACE + Vector2(2.5 * gaze, 0))
	if has_hammer:
		var is_working := action == "hammer" or not Engine.is_editor_hint() and not _npc.is_player_near
		var swing := 0.2 + 1.0 * pow(absf(sin(_clock * 3)), 3) if is_working else 0.35
		draw_set_transform_matrix(pose * Transform2D(swing, Vector2(23, -19)))
		draw_texture_rect(HAMMER, Rect2(-12, -31, 24, 36), false)


func _draw_face(middle: Vector2) -> void:
	var smile: float = SMILES.get(_emotion, 0.5)
	var is_blinking := fmod(_clock, 3.7) < 0.12
	for side: int in [-1, 1]:
		_blot(middle + Vector2(7 * side, 0), Vector2(5, 1.5 if is_blinking else 6.5), INK)
		if smile < 0:
			var slant := 1.5 if _emotion in ["angry", "annoyed"] else -1.5
			draw_line(middle + Vector2(4 * side, slant - 6), middle + Vector2(11 * side, -slant - 6), INK, 1, true)
	var mouth := middle + Vector2(0, 8)
	if _speech_left > 0:
		_blot(mouth, Vector2(6, 4 + 2 * sin(_clock * 20)), Color("8a3b35"))
	else:
		var curve := PackedVector2Array()
		for step: float in [-1, -0.5, 0, 0.5, 1]:
			curve.append(mouth + Vector2(3.5 * step, smile * (1 - 2.5 * step * step)))
		draw_polyline(curve, INK, 0.7, true)


func _blot(middle: Vector2, size: Vector2, color: Color) -> void:
	draw_texture_rect(DOT, Rect2(middle - size / 2, size), false, color)


func _on_cue(action: String, emotion: String, _phase: String) -> void:
	_emotion = emotion
	if action != "idle":
		_action = action
		_action_left = ACTION_SECONDS
