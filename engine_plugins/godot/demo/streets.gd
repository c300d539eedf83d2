extends NavigationRegion2D
## Bakes the ground that can be walked on: all within the edge, less the props' footprints.

@export var edge: CollisionPolygon2D
@export var props: Node


func _ready() -> void:
	var mesh := NavigationPolygon.new()
	mesh.agent_radius = 18
	mesh.parsed_geometry_type = NavigationPolygon.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.add_outline(edge.polygon)
	var obstacles := NavigationMeshSourceGeometryData2D.new()
	NavigationServer2D.parse_source_geometry_data(mesh, obstacles, props)
	NavigationServer2D.bake_from_source_geometry_data(mesh, obstacles)
	navigation_polygon = mesh
