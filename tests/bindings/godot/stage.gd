extends "suite.gd"
## Builds scenes. Its argument is tests/bindings/content.json.

var _scene: Node3D
var _world: WindupWorld
var _heard: Array[String] = []


func _start(has_physics: bool, path: String = OS.get_cmdline_user_args()[0]) -> void:
	if _scene != null:
		_scene.free()
	_heard = []
	_scene = Node3D.new()
	_world = WindupWorld.new()
	_world.content_files = [path]
	_world.steps_itself = false
	_scene.add_child(_world)
	if has_physics:
		_world.space = WindupPhysicsSpace.new()
		_scene.add_child(_world.space)
	root.add_child(_scene)
	await process_frame


func _add_solid(body: PhysicsBody3D, at: Vector3, size: Vector3) -> void:
	var collider: CollisionShape3D = CollisionShape3D.new()
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	collider.shape = box
	body.add_child(collider)
	body.position = at
	_scene.add_child(body)


func _spawn(team: int, x: float) -> WindupActor:
	var actor: WindupActor = WindupActor.new()
	actor.team = team
	var body: CharacterBody3D = CharacterBody3D.new()
	body.add_child(actor)
	_add_solid(body, Vector3(x, 0, 0), Vector3(1, 4, 1))
	return actor


func _body_of(actor: WindupActor) -> Node3D:
	return actor.get_parent()


func _packed(root_node: Node) -> PackedScene:
	var scene: PackedScene = PackedScene.new()
	for child: Node in root_node.get_children():
		child.owner = root_node
	scene.pack(root_node)
	root_node.free()
	return scene


func _save(text: String) -> void:
	var file: FileAccess = FileAccess.open("res://edited.json", FileAccess.WRITE)
	file.store_string(text)
	file.close()
