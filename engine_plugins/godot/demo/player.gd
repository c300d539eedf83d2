extends CharacterBody2D
## Walks with the keys, a stick, or by navigation to a click.

const Figure := preload("figure.gd")
const SPEED := 230.0
## The view looks ahead while walking, and drops during a talk so that the dialogue box covers nobody.
const VIEW_WALKING := -60
const VIEW_TALKING := 10

var destination := Vector2.INF:
	set(value):
		destination = value
		if value.is_finite():
			_agent.target_position = value

@onready var _agent: NavigationAgent2D = $Agent
@onready var _figure: Figure = $Figure
@onready var _camera: Camera2D = $Camera


func _physics_process(_delta: float) -> void:
	var direction := _steering()
	if direction or _agent.is_navigation_finished():
		destination = Vector2.INF
	elif destination.is_finite():
		direction = position.direction_to(_agent.get_next_path_position())
	velocity = direction * SPEED
	move_and_slide()
	_figure.is_walking = get_real_velocity().length() > 20
	if not _figure.is_walking:
		destination = Vector2.INF
	var partner := Townsfolk.partner
	if partner:
		_figure.gaze = signf(partner.get_parent().position.x - position.x)
	elif direction:
		_figure.gaze = direction.x
	_camera.position.y = VIEW_TALKING if partner else VIEW_WALKING


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		destination = get_global_mouse_position()


func _steering() -> Vector2:
	# Input.get_vector sees keys even while they are being typed into a text field.
	if get_viewport().gui_get_focus_owner():
		return Vector2.ZERO
	return Input.get_vector(&"walk_left", &"walk_right", &"walk_up", &"walk_down")
