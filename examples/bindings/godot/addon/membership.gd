extends RefCounted
## Puts a [WindupActor] into the right world as nodes come and go, and keeps its state in between.

const GROUP: StringName = &"windup_actors"

var is_in_world: bool = false
## Until its first step, a move by the game also moves an NPC's home.
var is_fresh: bool = false

var _node: WindupActor
var _has_left: bool = false
var _starts_afresh: bool = false
var _found_world: WindupWorld
## An actor save, from when it last went out of the tree or of a world.
var _kept: PackedByteArray = []
var _kept_from: WindupWorld
## The properties that have been set since then, as the world's methods and their arguments.
var _changes: Dictionary[StringName, Array] = {}


## Whether a node is in the tree, and in no branch that is about to be freed.
static func stays(node: Node) -> bool:
	var above: Node = node
	while above != null and not above.is_queued_for_deletion():
		above = above.get_parent()
	return above == null and node.is_inside_tree()


func _init(node: WindupActor) -> void:
	_node = node


func arrive() -> void:
	_node.add_to_group(GROUP)
	_has_left = false
	_choose_world()
	# An autoload has no world until the first level.
	var scene: Node = _node.get_tree().current_scene
	if _node.world == null and _node.view == null and scene != null and scene.is_ancestor_of(_node):
		push_warning("%s waits for a WindupWorld. If several are as near, set its world." % _node.get_path())


## A world has opened or gone.
func reconsider() -> void:
	if is_instance_valid(_node) and _node._body != null and stays(_node) and not (is_in_world and stays(_node.world)):
		_choose_world()


## A load may have brought back an actor that had left.
func come_back(loaded: WindupWorld) -> void:
	if is_instance_valid(_node) and _has_left and _node.world == loaded and stays(_node) and loaded._roster.is_unclaimed(_entity()):
		_has_left = false
		join()


func respawn() -> void:
	drop()
	_kept = []
	_has_left = false
	_starts_afresh = true
	join()


func join() -> void:
	var world: WindupWorld = _node.world
	if is_in_world or _has_left or _node._body == null or not _node.is_inside_tree() \
			or world == null or not world.is_open():
		return
	var entity: int = _entity()
	var id: int = _node.id if _node.id != 0 or _starts_afresh else world._roster.claim(entity)
	is_fresh = id == 0
	if is_fresh:
		id = _spawn(world) if _kept.is_empty() else _load_kept(world)
		if id == 0:
			push_error('%s has not spawned. Its npc is "%s", its class "%s", its race "%s" and its faction "%s".'
					% [_node.get_path(), _node.npc, _node.character_class, _node.race, _node.faction])
			return
		world.set_entity(id, entity)
	_kept = []
	_changes = {}
	_starts_afresh = false
	var first: Windup.ActorView = world.actor(id)
	is_in_world = first != null
	_node.id = id if is_in_world else 0
	if is_in_world:
		_node._show_first(first, is_fresh)
		world._enter(_node)


## Calls one of the world's setters now, or else when it is back.
func change(setter: StringName, arguments: Array) -> void:
	if not is_in_world:
		_changes[setter] = arguments
	elif _node.world.callv(setter, [_node.id] + arguments) == Windup.Result.OK:
		_node.view = _node.world.actor(_node.id)


func keep_state() -> void:
	if is_in_world and not _node.world.is_client:
		_kept_from = _node.world
		_kept = _kept_from.save_actor(_node.id) if _kept_from.actor(_node.id) != null else PackedByteArray()


## Takes its actor out of the world, to bring it back later.
func step_out() -> void:
	keep_state()
	drop()


func drop() -> void:
	if is_in_world:
		var id: int = _node.id
		forget()
		_node.world._roster.drop(id)


## For an actor that has gone already.
func forget() -> void:
	_node.id = 0
	is_in_world = false


## It joins no world until it next enters the tree.
func leave() -> void:
	forget()
	_has_left = true
	_kept = []


func _choose_world() -> void:
	var is_given: bool = is_instance_valid(_node.world) and _node.world != _found_world and stays(_node.world)
	if not is_given:
		_found_world = WindupWorld.find_from(_node)
		_node.world = _found_world
	join()


## Its place in the scene names it in a save, whatever order the nodes come in. It keeps its first in each world.
func _entity() -> int:
	if _node.view != null and is_instance_valid(_kept_from) and _kept_from == _node.world and not _starts_afresh:
		return _node.view.entity
	return str(_node.world.get_path_to(_node._body)).md5_buffer().decode_s64(0)


func _spawn(world: WindupWorld) -> int:
	if _node.npc != "":
		return world.spawn_npc(_node.npc, _node._body.global_position)
	var def: Windup.ActorDef = Windup.ActorDef.new()
	def.team = _node.team
	def.level = _node.level
	def.health = _node.max_health
	def.at = _node._body.global_position
	def.radius = _node.radius
	def.speed = _node.speed
	def.taught_only = not _node.skills.is_empty()
	def.character_class = _node.character_class
	def.race = _node.race
	def.faction = _node.faction
	var made: int = world.spawn(def)
	for key: String in _node.skills:
		var skill: int = world.content.find_skill(key)
		if made != 0 and skill != 0:
			world.teach(made, skill, 1)
	return made


func _load_kept(world: WindupWorld) -> int:
	var def: Windup.LoadDef = Windup.LoadDef.new()
	def.moves = true
	def.at = _node._body.global_position
	var made: int = world.load_actor(_kept, def)
	if made == 0:
		return 0
	world._warn_of_problems()
	if _node.npc != "":
		world.adopt_npc(made, _node.npc)
	for setter: StringName in _changes:
		world.callv(setter, [made] + _changes[setter])
	return made
