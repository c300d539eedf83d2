@tool
extends Node2D
## Scatters cobbles over the square, and grass and flowers wherever the ground is green.

const COBBLE := preload("art/cobble.svg")
const TUFT := preload("art/tuft.svg")
const FLOWER := preload("art/flower.svg")
const SQUARE := Rect2(565, 394, 450, 252)
const FIELDS := Rect2(10, 160, 1580, 700)
const PETALS: Array[Color] = [Color.WHITE, Color("ffd9e2"), Color("fff0a0"), Color("dcd0ff")]

var _random := RandomNumberGenerator.new()

@onready var _ground: Image = get_parent().texture.get_image()


func _draw() -> void:
	_random.seed = 7
	for row in int(SQUARE.size.y / 17):
		for column in int(SQUARE.size.x / 25):
			var spot := SQUARE.position + Vector2(25 * column + 6 + 12 * (row % 2), 17 * row + 14)
			if ((spot - SQUARE.get_center()) / SQUARE.size).length() < 0.48 and _random.randf() < 0.85:
				_stamp(COBBLE, spot, Color(1, 1, 1, _random.randf_range(0.35, 1)))
	for _tuft in 420:
		_plant(TUFT, _anywhere(), Color.WHITE)
	for _patch in 60:
		var middle := _anywhere()
		var color := PETALS[_random.randi() % PETALS.size()]
		for _flower in 5:
			_plant(FLOWER, middle + Vector2(_random.randfn(0, 18), _random.randfn(0, 10)), color)


func _anywhere() -> Vector2:
	return FIELDS.position + FIELDS.size * Vector2(_random.randf(), _random.randf())


func _plant(texture: Texture2D, spot: Vector2, color: Color) -> void:
	if _ground and FIELDS.has_point(spot):
		var soil := _ground.get_pixelv(spot)
		if soil.g > soil.r + 0.08 and soil.g > soil.b + 0.2:
			_stamp(texture, spot, color)


func _stamp(texture: Texture2D, spot: Vector2, color: Color) -> void:
	var size := texture.get_size() / 2
	draw_texture_rect(texture, Rect2(spot - size / 2, size), false, color)
