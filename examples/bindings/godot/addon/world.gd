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
const _Membership := preload("membership.gd")
const _Roster := preload("roster.gd")
const _ThingNodes := preload("thing_nodes.gd")

var _files: _ContentFiles = _ContentFiles.new()
var _roster: _Roster = _Roster.new(self)
var _thing_nodes: _ThingNodes = _ThingNodes.new()
var _server: WindupServer
## Counts loads and restarts, each of which makes the events before it stale.
var _epoch: int = 0


## The nearest world to that node in the tree, or null if there is none or several are as near.
static func find_from(node: Node) -> WindupWorld:
	var all: Array[Node] = node.get_tree().get_nodes_in_group(_GROUP).filter(_Membership.stays)
	while node != null:
		var below: Array[Node] = all.filter(func(each: Node) -> bool: return each == node or node.is_ancestor_of(each))
		if not below.is_empty():
			return below[0] if below.size() == 1 else null
		node = node.get_parent()
	return null


## The given world, unless it has gone or is going.
static func _or_nearest(given: Variant, node: Node) -> WindupWorld:
	var world: WindupWorld = given if is_instance_valid(given) else null
	return world if world != null and _Membership.stays(world) else find_from(node)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			if not is_open() and not Engine.is_editor_hint():
				reload_content()
		NOTIFICATION_POST_ENTER_TREE:
			_call_actors()
		NOTIFICATION_EXIT_TREE:
			for node: WindupActor in _roster.nodes.values():
				if node.is_inside_tree():
					node._membership.keep_state()
		NOTIFICATION_PREDELETE:
			for node: WindupActor in _roster.nodes.values():
				node._membership.forget()
				node._membership.reconsider.call_deferred()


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
	_roster.despawn_dropped()
	for node: WindupActor in _roster.nodes.values():
		node._follow_body()
	_roster.remember_scenes()
	return super()


## Replaces the world's state. Each node goes to the actor that was saved from its place in the scene, or leaves.
@warning_ignore("shadowed_global_identifier")
func load(bytes: PackedByteArray) -> Windup.Result:
	var is_staying: bool = _Membership.stays(self)
	for node: WindupActor in _roster.nodes.values():
		if is_staying and not _Membership.stays(node):
			node._membership.step_out()
	var result: Windup.Result = super(bytes)
	if result != Windup.Result.OK:
		return result
	_warn_of_problems()
	_forget_the_past()
	var gone: Array[WindupActor] = _roster.match_nodes()
	var staying: Array[WindupActor] = _roster.nodes.values()
	for each: _Membership in _memberships():
		each.come_back(self)
	present([])
	# A handler may free any of them.
	for index: int in gone.size():
		if is_instance_valid(gone[index]):
			gone[index]._leave()
	for index: int in staying.size():
		if is_instance_valid(staying[index]):
			staying[index]._restore()
	return result


## Runs the fight on by some seconds, and shows it.
func advance(seconds: float) -> void:
	follow_scene()
	if step(seconds) == Windup.Result.OK:
		present(events())


## Null if that actor has no node.
func node_of(id: int) -> WindupActor:
	return _roster.nodes.get(id)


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
	_roster.despawn_dropped()
	for node: WindupActor in _roster.nodes.values():
		if node.is_inside_tree():
			node._follow_body()
			node._membership.is_fresh = false
		elif not is_client and is_inside_tree():
			node._membership.step_out()


## Moves the nodes to where the rules have them, and then emits the signals of those events.
func present(happenings: Array[Windup.Event]) -> void:
	var epoch: int = _epoch
	var gone: Dictionary[int, WindupActor] = _roster.nodes.duplicate()
	var strangers: PackedInt64Array = []
	for view: Windup.ActorView in actors():
		if gone.erase(view.id):
			_roster.nodes[view.id]._show(view)
		elif actor_scene != null or _roster.is_unclaimed(view.entity):
			strangers.append(view.id)
	_thing_nodes.show(self)
	# From here on the game's handlers run, and may change anything.
	for id: int in strangers:
		_roster.instantiate(id)
	for event: Windup.Event in happenings:
		if epoch == _epoch:
			happened.emit(event)
		if epoch == _epoch and _roster.nodes.has(event.actor):
			_roster.nodes[event.actor]._announce(event)
	for id: int in gone:
		if epoch == _epoch:
			_roster.dismiss(id)


func _forget_the_past() -> void:
	_epoch += 1
	_roster.forget_ids()
	_thing_nodes.clear()


func _memberships() -> Array[_Membership]:
	var all: Array[_Membership] = []
	for node: WindupActor in get_tree().get_nodes_in_group(_Membership.GROUP) if is_inside_tree() else []:
		all.append(node._membership)
	return all


func _call_actors() -> void:
	for each: _Membership in _memberships() if is_open() else []:
		each.reconsider()


func _enter(node: WindupActor) -> void:
	_roster.nodes[node.id] = node
	actor_entered.emit(node)


## Says what the last load has set aside.
func _warn_of_problems() -> void:
	for problem: Windup.Problem in problems():
		push_warning(problem.text)


## It prints an error for a key that is no skill's.
func _check_thing_scenes() -> void:
	for key: String in thing_scenes if content != null else {}:
		content.find_skill(key)
