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
@export_file("*.json", "*.jsonc") var content_files: Array[String] = []
## With none, actors walk on flat ground, and only [member terrain_file] is in their way.
@export var space: WindupPhysicsSpace
## The walls, obstacles and blocked ground of the built-in space, as JSON.
@export_file("*.json") var terrain_file: String = ""
## Is instantiated for each actor that has no node, such as a summon. It needs a [WindupActor] as a child.
@export var actor_scene: PackedScene
## By a skill's key: what to show for its projectiles and zones.
@export var thing_scenes: Dictionary[String, PackedScene] = {}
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

var _files: _ContentFiles = _ContentFiles.new()
var _nodes: Dictionary[int, WindupActor] = {}
var _things: Dictionary[int, Node3D] = {}


## The only world in that node's tree, or null if there is none or there are several.
static func find_from(node: Node) -> WindupWorld:
	var all: Array[Node] = node.get_tree().get_nodes_in_group(_GROUP)
	return all[0] if all.size() == 1 else null


func _enter_tree() -> void:
	add_to_group(_GROUP)
	if not is_open() and not Engine.is_editor_hint():
		content = _files.compile(content_files)
		restart()


func _process(_delta: float) -> void:
	if OS.is_debug_build() and _files.has_changed(content_files):
		reload_content()


func _physics_process(delta: float) -> void:
	if steps_itself and is_open():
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
	var def: Windup.WorldDef = Windup.WorldDef.new()
	def.seed = roll_seed if roll_seed != 0 else Crypto.new().generate_random_bytes(8).decode_s64(0)
	is_client = as_client
	var is_made: bool = create(content, def) if space == null else create_in(content, def, space)
	if space != null:
		space.clear()
	if is_made and terrain_file != "":
		set_terrain(FileAccess.get_file_as_string(terrain_file))
	present([])


## Reads [member content_files] again. With an error, the old content stays. A debug build does this by itself.
func reload_content() -> void:
	var next: Windup.Content = _files.compile(content_files)
	update_configuration_warnings()
	if next != null and is_open() and switch_content(next) == Windup.Result.OK:
		content = next
		content_reloaded.emit()


## Runs the fight on by some seconds, and shows it.
func advance(seconds: float) -> void:
	follow_scene()
	if step(seconds) == Windup.Result.OK:
		present(events())


## Null if that actor has no node.
func node_of(id: int) -> WindupActor:
	return _nodes.get(id)


## Tells the rules where the game has moved or turned its actors' nodes.
func follow_scene() -> void:
	for node: WindupActor in _nodes.values():
		node._follow_body()


## Moves the nodes to where the rules have them, and then emits the signals of those events.
func present(happenings: Array[Windup.Event]) -> void:
	var gone: Dictionary[int, WindupActor] = _nodes.duplicate()
	for view: Windup.ActorView in actors():
		if gone.erase(view.id):
			_show_actor(view)
		elif actor_scene != null and not _nodes.has(view.id):
			_instantiate_actor(view)
	_show_things()
	for event: Windup.Event in happenings:
		happened.emit(event)
		if _nodes.has(event.actor):
			_nodes[event.actor]._announce(event)
	for id: int in gone:
		var node: WindupActor = node_of(id)
		if _nodes.erase(id):
			node._leave()


func _enter(node: WindupActor) -> void:
	_nodes[node.id] = node
	actor_entered.emit(node)


func _show_actor(view: Windup.ActorView) -> void:
	if _nodes.has(view.id):
		_nodes[view.id]._show(view)


func _instantiate_actor(view: Windup.ActorView) -> void:
	# A handler of an earlier one's signal may have despawned it.
	if actor(view.id) == null:
		return
	var body: Node = actor_scene.instantiate()
	for child: Node in body.get_children():
		if child is WindupActor:
			var node: WindupActor = child
			node.world = self
			node.id = view.id
			add_child(body)
			return
	push_error("A WindupWorld's actor_scene needs a WindupActor as a child of its root.")
	actor_scene = null
	body.free()


func _show_things() -> void:
	var gone: Dictionary[int, Node3D] = _things
	_things = {}
	for thing: Windup.Thing in things() if not thing_scenes.is_empty() else []:
		var node: Node3D = _node_for(thing, gone.get(thing.number))
		gone.erase(thing.number)
		if node != null:
			_things[thing.number] = node
			node.global_position = thing.at
			if thing.heading != Vector3.ZERO:
				node.global_rotation.y = WindupActor.yaw_of(thing.heading)
	for node: Variant in gone.values():
		if is_instance_valid(node):
			var live: Node = node
			live.queue_free()


func _node_for(thing: Windup.Thing, known: Variant) -> Node3D:
	if is_instance_valid(known):
		return known
	var scene: PackedScene = thing_scenes.get(skill_key(thing.skill))
	if scene == null:
		return null
	var node: Node3D = scene.instantiate()
	node.position = thing.at
	add_child(node)
	return node


## Empty for 0, and for a skill that a reload has taken away.
func skill_key(id: int) -> String:
	var info: Windup.SkillInfo = content.skill(id)
	return info.key if info != null else ""


## Empty for 0, and for a status that a reload has taken away.
func status_key(id: int) -> String:
	var info: Windup.StatusInfo = content.status(id)
	return info.key if info != null else ""
