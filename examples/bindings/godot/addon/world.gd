@tool
class_name WindupWorld
extends "api/world.gd"
## Runs a fight, and shows it in the scene.
##
## It steps on each physics frame, unless a [WindupServer] or a [WindupClient] has taken it over.

## Each event, in order.
signal happened(event: Windup.Event)
## An actor has a node now.
signal actor_entered(actor: WindupActor)
## The content has changed on disk, and play goes on with it.
signal content_reloaded

## The JSON files of skills, statuses and NPCs.
@export_file("*.json") var content_files: Array[String] = []
## With none, actors walk on flat ground, and only [member terrain_file] is in their way.
@export var space: WindupPhysicsSpace
## The walls, obstacles and blocked ground of the built-in space, as JSON.
@export_file("*.json") var terrain_file: String = ""
## Is instantiated for each actor that has no node, such as a summon. It needs a [WindupActor] as a child.
@export var actor_scene: PackedScene
## By a skill's key: what to show for its projectiles and zones.
@export var thing_scenes: Dictionary[String, PackedScene] = {}:
	set(next):
		thing_scenes = next
		_check_thing_scenes()
## Keys every roll. With 0, each run has another.
@export var roll_seed: int = 0
## Switch it off to call [method advance] yourself.
@export var steps_itself: bool = true

## Null until the files have loaded with no error.
var content: Windup.Content
## Whether it is a client's view of a server's world.
var is_client: bool = false

const _GROUP: StringName = &"windup_worlds"
const _ContentFiles := preload("content_files.gd")
const _ThingNodes := preload("thing_nodes.gd")

var _files: _ContentFiles = _ContentFiles.new()
var _nodes: Dictionary[int, WindupActor] = {}
var _thing_nodes: _ThingNodes = _ThingNodes.new()
var _server: WindupServer
## Actors whose nodes went while it was out of the tree, when its space may have been freed.
var _dropped: PackedInt64Array = []
## By entity: the actors of the last load that found no node.
var _unclaimed: Dictionary[int, int] = {}
## The scenes that nodes had at a save. It is static, since a game may reload its level before it loads.
static var _scene_paths: Dictionary[String, String] = {}
## Counts loads and restarts, each of which makes the events before it stale.
var _epoch: int = 0


## The nearest world to that node in the tree, or null if there is none or several are as near.
static func find_from(node: Node) -> WindupWorld:
	var all: Array[Node] = node.get_tree().get_nodes_in_group(_GROUP).filter(_stays)
	while node != null:
		var below: Array[Node] = all.filter(func(each: Node) -> bool: return each == node or node.is_ancestor_of(each))
		if not below.is_empty():
			return below[0] if below.size() == 1 else null
		node = node.get_parent()
	return null


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			if not is_open() and not Engine.is_editor_hint():
				reload_content()
		NOTIFICATION_POST_ENTER_TREE:
			_call_actors()
		NOTIFICATION_EXIT_TREE:
			for node: WindupActor in _nodes.values():
				if node.is_inside_tree():
					node._keep_state()
		NOTIFICATION_PREDELETE:
			for node: WindupActor in _nodes.values():
				node._forget_actor()
				node._reconsider_world.call_deferred()


func _process(_delta: float) -> void:
	if OS.is_debug_build() and _files.has_changed(content_files):
		reload_content()


func _physics_process(delta: float) -> void:
	if steps_itself and is_open() and not is_client and not is_instance_valid(_server):
		advance(delta)


func _get_configuration_warnings() -> PackedStringArray:
	return _files.errors


## Whether it has content, and can be played.
func is_open() -> bool:
	return _handle != 0


## Starts again at time 0, with no actors.
func restart(as_client: bool = false) -> void:
	if content == null:
		return
	if is_instance_valid(_server):
		_server.stop()
	var def: Windup.WorldDef = Windup.WorldDef.new()
	def.seed = roll_seed if roll_seed != 0 else Crypto.new().generate_random_bytes(8).decode_s64(0)
	is_client = as_client
	var is_made: bool = create(content, def) if space == null else create_in(content, def, space)
	if space != null:
		space.clear()
	if is_made and terrain_file != "" and set_terrain(FileAccess.get_file_as_string(terrain_file)) != Windup.Result.OK:
		push_error('The terrain file "%s" is missing or wrong, so the ground is open.' % terrain_file)
	_forget_the_past()
	present([])


## Reads [member content_files] again. With an error, the old content stays. A debug build does this by itself.
func reload_content() -> void:
	var next: Windup.Content = _files.compile(content_files)
	update_configuration_warnings()
	if next == null or Engine.is_editor_hint():
		return
	if not is_open():
		content = next
		restart()
		_check_thing_scenes()
		_call_actors()
	elif switch_content(next) == Windup.Result.OK:
		content = next
		content_reloaded.emit()


## The whole world, NPCs and all, but not its content or terrain.
func save() -> PackedByteArray:
	_despawn_dropped()
	for node: WindupActor in _nodes.values():
		node._follow_body()
		if node.view.entity != 0 and node.owner == node._body and node._body.scene_file_path != "":
			_scene_paths[_scene_key(node.view.entity)] = node._body.scene_file_path
	return super()


## Replaces the world's state. Each node goes to the actor that was saved from its place in the scene, or leaves.
@warning_ignore("shadowed_global_identifier")
func load(bytes: PackedByteArray) -> Windup.Result:
	for node: WindupActor in _nodes.values():
		if _stays(self) and not _stays(node):
			node._step_out()
	var result: Windup.Result = super(bytes)
	if result != Windup.Result.OK:
		return result
	_warn_of_problems()
	_forget_the_past()
	var gone: Array[WindupActor] = _match_nodes()
	var staying: Array[WindupActor] = _nodes.values()
	for node: WindupActor in gone:
		node._forget_actor()
	if is_inside_tree():
		get_tree().call_group(WindupActor._GROUP, &"_come_back", self)
	present([])
	for node: Variant in gone + staying:
		if is_instance_valid(node):
			var live: WindupActor = node
			if live in gone:
				live._leave()
			else:
				live._restore()
	return result


## Runs the fight on by some seconds, and shows it.
func advance(seconds: float) -> void:
	follow_scene()
	if step(seconds) == Windup.Result.OK:
		present(events())


## Null if that actor has no node.
func node_of(id: int) -> WindupActor:
	return _nodes.get(id)


## Empty for 0, and for a skill that a reload has taken away.
func skill_key(id: int) -> String:
	var info: Windup.SkillInfo = content.skill(id)
	return info.key if info != null else ""


## Empty for 0, and for a status that a reload has taken away.
func status_key(id: int) -> String:
	var info: Windup.StatusInfo = content.status(id)
	return info.key if info != null else ""


## Tells the rules where the game has moved or turned its actors' nodes, and which it has taken out of the tree.
func follow_scene() -> void:
	_despawn_dropped()
	for node: WindupActor in _nodes.values():
		if node.is_inside_tree():
			node._follow_body()
			node._is_fresh = false
		elif not is_client and is_inside_tree():
			node._step_out()


## Moves the nodes to where the rules have them, and then emits the signals of those events.
func present(happenings: Array[Windup.Event]) -> void:
	var epoch: int = _epoch
	var gone: Dictionary[int, WindupActor] = _nodes.duplicate()
	var strangers: PackedInt64Array = []
	for view: Windup.ActorView in actors():
		if gone.erase(view.id):
			_nodes[view.id]._show(view)
		elif actor_scene != null or _unclaimed.has(view.entity):
			strangers.append(view.id)
	_thing_nodes.show(self)
	# From here on the game's handlers run, and may change anything.
	for id: int in strangers:
		_instantiate_actor(id)
	for event: Windup.Event in happenings:
		if epoch == _epoch:
			happened.emit(event)
		if epoch == _epoch and _nodes.has(event.actor):
			_nodes[event.actor]._announce(event)
	for id: int in gone:
		var node: WindupActor = node_of(id)
		if epoch == _epoch and _nodes.erase(id):
			node._leave()


func _forget_the_past() -> void:
	_epoch += 1
	_dropped = []
	_unclaimed = {}
	_thing_nodes.clear()


## Whether it is in the tree, and in no branch that is about to be freed.
static func _stays(node: Node) -> bool:
	var above: Node = node
	while above != null and not above.is_queued_for_deletion():
		above = above.get_parent()
	return above == null and node.is_inside_tree()


func _call_actors() -> void:
	if is_open() and is_inside_tree():
		get_tree().call_group(WindupActor._GROUP, &"_reconsider_world")


func _enter(node: WindupActor) -> void:
	_nodes[node.id] = node
	actor_entered.emit(node)


func _drop(node: WindupActor) -> void:
	_nodes.erase(node.id)
	_dropped.append(node.id)
	node._forget_actor()
	if is_inside_tree():
		_despawn_dropped()


func _despawn_dropped() -> void:
	for id: int in _dropped:
		if not is_client and actor(id) != null:
			despawn(id)
	_dropped.clear()


## Gives the nodes the ids of a world that has just loaded, and returns those that have no actor in it.
func _match_nodes() -> Array[WindupActor]:
	var before: Dictionary[int, WindupActor] = _nodes
	var others: Array[WindupActor] = []
	_nodes = {}
	for view: Windup.ActorView in actors():
		var node: WindupActor = before.get(view.id)
		if node != null and node.view.entity == view.entity and node.view.summoned_as == view.summoned_as:
			_nodes[view.id] = node
			before.erase(view.id)
		elif view.entity != 0:
			_unclaimed[view.entity] = view.id
	for node: WindupActor in before.values():
		node.id = _claim(node.view.entity)
		if node.id != 0:
			_nodes[node.id] = node
		else:
			others.append(node)
	return others


## The loaded actor that has that entity, or 0. A node that was made for it meanwhile leaves.
func _claim(entity: int) -> int:
	var id: int = _unclaimed.get(entity, 0)
	if not _unclaimed.erase(entity) or actor(id) == null:
		return 0
	var stand_in: WindupActor = node_of(id)
	if _nodes.erase(id):
		stand_in._leave()
	return id


func _scene_key(entity: int) -> String:
	return "%s %d" % [owner.scene_file_path if owner != null else "", entity]


## Says what the last load has set aside.
func _warn_of_problems() -> void:
	for problem: Windup.Problem in problems():
		push_warning(problem.text)


func _instantiate_actor(id: int) -> void:
	var view: Windup.ActorView = actor(id)
	if view == null or _nodes.has(id):
		return
	var own_scene: String = _scene_paths.get(_scene_key(view.entity), "") if _unclaimed.has(view.entity) else ""
	var scene: PackedScene = ResourceLoader.load(own_scene) if own_scene != "" else actor_scene
	if scene == null:
		return
	var body: Node = scene.instantiate()
	for child: Node in body.get_children():
		if child is WindupActor:
			var node: WindupActor = child
			node.world = self
			node.id = id
			add_child(body)
			return
	push_error("A WindupWorld's actor_scene needs a WindupActor as a child of its root.")
	actor_scene = null
	body.free()


## It prints an error for a key that is no skill's.
func _check_thing_scenes() -> void:
	for key: String in thing_scenes if content != null else {}:
		content.find_skill(key)
