class_name TownsfolkOverhead
extends CanvasLayer
## Keeps an NPC's talk prompt and speech bubble above its head, in 2D or 3D.

const _EDGE := 8.0

var prompt := TownsfolkTalkPrompt.new()
var bubble := TownsfolkSpeechBubble.new()
var is_in_sight := false

var _npc: TownsfolkNpc


func _init(npc: TownsfolkNpc) -> void:
	_npc = npc
	# Over the world, and under a game's own interface.
	layer = 0
	process_mode = PROCESS_MODE_ALWAYS
	# After whatever moves the character and the camera.
	process_priority = 100
	for control: Control in [prompt, bubble]:
		control.theme = npc.bubble_theme
		control.visibility_changed.connect(_on_visibility_changed)
		add_child(control)
	TownsfolkService.instance.play_replaced.connect(bubble.clear)


func _ready() -> void:
	_on_visibility_changed()


func _process(_delta: float) -> void:
	var screen := get_viewport().get_visible_rect()
	var head := _head_on_screen()
	# Not `visible`: in a hidden layer, controls do not report that they have been shown.
	is_in_sight = screen.has_point(head)
	offset = Vector2.ZERO if is_in_sight else screen.size * -2
	if not is_in_sight:
		return
	if prompt.visible:
		prompt.position = (head - prompt.size * Vector2(0.5, 1)).round()
		head.y -= prompt.size.y
	if bubble.visible:
		bubble.point_at(head, screen.grow(-_EDGE))


func show_prompt(is_shown: bool) -> void:
	if is_shown:
		prompt.offer(_npc.display_name(), _npc.talk_action)
	else:
		prompt.hide()


func _on_visibility_changed() -> void:
	set_process(prompt.visible or bubble.visible)


func _head_on_screen() -> Vector2:
	var body := _npc.get_parent()
	if body is Node2D and body.is_visible_in_tree():
		return body.get_canvas_transform() * (body.global_position + Vector2.UP * _npc.height_2d)
	var camera := get_viewport().get_camera_3d()
	if body is Node3D and body.is_visible_in_tree() and camera:
		var head: Vector3 = body.global_position + Vector3.UP * _npc.height_3d
		if not camera.is_position_behind(head):
			return camera.unproject_position(head)
	return Vector2.INF
