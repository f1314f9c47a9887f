@tool
extends RefCounted
## Knows which node shows each of a world's actors, and finds or makes them again after a load.

## The scenes that nodes had at a save. It is static, since a game may reload its level before it loads.
static var _scene_paths: Dictionary[String, String] = {}

var nodes: Dictionary[int, WindupActor] = {}

var _world: WindupWorld
## Actors whose nodes went while the world was out of the tree, when its space may have been freed.
var _dropped: PackedInt64Array = []
## By entity: the actors of the last load that found no node.
var _unclaimed: Dictionary[int, int] = {}


func _init(world: WindupWorld) -> void:
	_world = world


## After a load or a restart, those ids may name others.
func forget_ids() -> void:
	_dropped = []
	_unclaimed = {}


## Despawns an actor whose node has gone.
func drop(id: int) -> void:
	nodes.erase(id)
	_dropped.append(id)
	if _world.is_inside_tree():
		despawn_dropped()


func despawn_dropped() -> void:
	for id: int in _dropped:
		if not _world.is_client and _world.actor(id) != null:
			_world.despawn(id)
	_dropped.clear()


func remember_scenes() -> void:
	for node: WindupActor in nodes.values():
		if node.view.entity != 0 and node.owner == node._body and node._body.scene_file_path != "":
			_scene_paths[_scene_key(node.view.entity)] = node._body.scene_file_path


## Gives the nodes the ids of a world that has just loaded, and returns those that have no actor in it.
func match_nodes() -> Array[WindupActor]:
	var before: Dictionary[int, WindupActor] = nodes
	var others: Array[WindupActor] = []
	nodes = {}
	for view: Windup.ActorView in _world.actors():
		var node: WindupActor = before.get(view.id)
		if node != null and node.view.entity == view.entity and node.view.summoned_as == view.summoned_as:
			nodes[view.id] = node
			before.erase(view.id)
		elif view.entity != 0:
			_unclaimed[view.entity] = view.id
	for node: WindupActor in before.values():
		node.id = claim(node.view.entity)
		if node.id != 0:
			nodes[node.id] = node
		else:
			node._membership.forget()
			others.append(node)
	return others


func is_unclaimed(entity: int) -> bool:
	return _unclaimed.has(entity)


## The loaded actor that has that entity, or 0. A node that was made for it meanwhile leaves.
func claim(entity: int) -> int:
	var id: int = _unclaimed.get(entity, 0)
	if not _unclaimed.erase(entity) or _world.actor(id) == null:
		return 0
	dismiss(id)
	return id


## Has an actor's node leave, if it has one.
func dismiss(id: int) -> void:
	var node: WindupActor = nodes.get(id)
	if nodes.erase(id):
		node._leave()


## Makes a node for an actor that has none, if there is a scene for it.
func instantiate(id: int) -> void:
	var view: Windup.ActorView = _world.actor(id)
	if view == null or nodes.has(id):
		return
	var own_scene: String = _scene_paths.get(_scene_key(view.entity), "") if is_unclaimed(view.entity) else ""
	var scene: PackedScene = load(own_scene) if own_scene != "" else _world.actor_scene
	if scene == null:
		return
	var body: Node = scene.instantiate()
	for child: Node in body.get_children():
		if child is WindupActor:
			var node: WindupActor = child
			node.world = _world
			node.id = id
			_world.add_child(body)
			return
	push_error("A WindupWorld's actor_scene needs a WindupActor as a child of its root.")
	_world.actor_scene = null
	body.free()


func _scene_key(entity: int) -> String:
	return "%s %d" % [_world.owner.scene_file_path if _world.owner != null else "", entity]
