@tool
extends RefCounted
## Keeps a node for each of a world's projectiles and zones.

var _nodes: Dictionary[int, Node3D] = {}


func show(world: WindupWorld) -> void:
	var gone: Dictionary[int, Node3D] = _nodes
	_nodes = {}
	for thing: Windup.Thing in world.things() if not world.thing_scenes.is_empty() else []:
		var node: Node3D = _node_for(world, thing, gone.get(thing.number))
		gone.erase(thing.number)
		if node != null:
			_nodes[thing.number] = node
			node.global_position = thing.at
			if thing.heading != Vector3.ZERO:
				node.global_rotation.y = WindupActor.yaw_of(thing.heading)
	_free(gone)


## After a load, a number may name another thing.
func clear() -> void:
	_free(_nodes)
	_nodes = {}


func _free(nodes: Dictionary[int, Node3D]) -> void:
	for node: Variant in nodes.values():
		if is_instance_valid(node):
			var live: Node = node
			live.queue_free()


func _node_for(world: WindupWorld, thing: Windup.Thing, known: Variant) -> Node3D:
	if is_instance_valid(known):
		return known
	var scene: PackedScene = world.thing_scenes.get(world.skill_key(thing.skill))
	if scene == null:
		return null
	var node: Node3D = scene.instantiate()
	node.position = thing.at
	world.add_child(node)
	return node
