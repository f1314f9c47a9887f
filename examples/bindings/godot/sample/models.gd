class_name Models
## The sample's stand-ins for a game's models.

const COLOURS: Dictionary[String, Color] = {
	"hero": Color.CORNFLOWER_BLUE, "slime": Color.YELLOW_GREEN, "golem": Color.TAN,
	"spike": Color.INDIAN_RED, "barrel": Color.PERU, "halo": Color.MEDIUM_PURPLE,
}


## It stands on its origin, and faces -z.
static func make(kind: String) -> Node3D:
	var model: Node3D = Node3D.new()
	var mesh: PrimitiveMesh = _mesh_for(kind)
	var height: float = mesh.get_aabb().size.y
	var colour: Color = COLOURS.get(kind, Color.WHITE)
	_add_part(model, mesh, colour, Vector3(0, height / 2, 0))
	var eye: SphereMesh = SphereMesh.new()
	eye.radius = 0.11
	eye.height = 0.22
	for side: float in [-0.18, 0.18]:
		_add_part(model, eye, Color.BLACK, Vector3(side, height * 0.7, -0.46))
	return model


static func _mesh_for(kind: String) -> PrimitiveMesh:
	match kind:
		"slime":
			return SphereMesh.new()
		"golem":
			return BoxMesh.new()
		"spike":
			return PrismMesh.new()
		"barrel":
			return CylinderMesh.new()
		"halo":
			return TorusMesh.new()
	return CapsuleMesh.new()


static func _add_part(model: Node3D, mesh: PrimitiveMesh, colour: Color, at: Vector3) -> void:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = colour
	var part: MeshInstance3D = MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = material
	part.position = at
	model.add_child(part)
