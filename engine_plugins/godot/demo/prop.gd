@tool
extends StaticBody2D
## A piece of scenery, standing on its origin.

## The art is drawn at twice its size, for large screens.
const ART_SCALE := 0.5
## Each picture leaves this much below its foot, for a shadow.
const SHADOW_ROOM := 12.0

@export var texture: Texture2D:
	set(value):
		texture = value
		queue_redraw()
## The patch of ground that nobody can walk on.
@export var footprint := Vector2.ZERO


func _ready() -> void:
	if footprint:
		var collision := CollisionShape2D.new()
		collision.shape = RectangleShape2D.new()
		collision.shape.size = footprint
		collision.position.y = -footprint.y / 2
		add_child(collision)


func _draw() -> void:
	if texture:
		var size := texture.get_size() * ART_SCALE
		draw_texture_rect(texture, Rect2(Vector2(-size.x / 2, SHADOW_ROOM - size.y), size), false)
