class_name WindupActor
extends Node
## Makes its parent, a [Node3D], one of a world's actors.
##
## The rules move the parent, and follow it when the game moves it. Freeing it despawns the actor. A target is
## a [WindupActor], a [Node3D] or [Vector3] for a point, a [Vector2] for a direction along x and z, or null.

signal cast_started(skill: String)
signal cast_finished(skill: String)
## Also when a client finds that it predicted a cast wrongly.
signal cast_interrupted(skill: String)
signal refused(skill: String, reason: Windup.Refusal)
## The source is null if it is nobody, or has no node.
signal damaged(amount: int, source: WindupActor)
signal healed(amount: int, source: WindupActor)
signal died
signal revived
signal status_applied(status: String, stacks: int)
signal status_removed(status: String)
## Each of its events, in order.
signal happened(event: Windup.Event)
## It has left the world, or a client's view.
signal left

## With none, it is the only one in the tree.
@export var world: WindupWorld
## The key of one of the content's NPCs, which then takes the place of the numbers and skills here.
@export var npc: String = ""
@export var team: int = 1
@export var level: int = 1
## With 0, one with a class has the progression's, and any other has 100.
@export var max_health: int = 0
@export var radius: float = 0.5
## In metres a second.
@export var speed: float = 5.0
## The keys of the skills that it knows. With none, and no class or race, it knows them all.
@export var skills: Array[String] = []
@export var character_class: String = ""
@export var race: String = ""
@export var faction: String = ""
## Whether the rules turn the parent, as it walks or aims.
@export var turns_body: bool = true
## Whether the parent is freed when the actor has left.
@export var frees_body: bool = true

## Set it before the node is ready to show an actor that exists already. It is 0 once that has left.
var id: int = 0
## As of the last step.
var view: Windup.ActorView

var _body: Node3D
var _shown_at: Vector3


## The rotation about y that points a node's -z that way.
static func yaw_of(way: Vector3) -> float:
	return atan2(-way.x, -way.z)


func _ready() -> void:
	_body = get_parent() as Node3D
	world = world if world != null else WindupWorld.find_from(self)
	if world == null or _body == null:
		push_error("%s needs a Node3D as its parent, and a WindupWorld." % get_path())
		return
	var is_new: bool = id == 0
	if is_new and world.is_open():
		_spawn()
	var first: Windup.ActorView = world.actor(id) if id != 0 else null
	if first == null:
		return
	if world.space != null and _body is CollisionObject3D:
		var solid: CollisionObject3D = _body
		world.space.ignore(id, solid)
	view = first if is_new else null
	_show(first)
	world._enter(self)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(world) and world._nodes.erase(id):
		if world.is_inside_tree() and not world.is_client and world.actor(id) != null:
			world.despawn(id)


## Uses a skill once. With [param approach], it walks into reach first.
func press(skill: String, target: Variant = null, approach: bool = false) -> void:
	var command: Windup.Command = _command(Windup.CommandKind.PRESS, skill, target)
	command.approach = approach
	_follow_body()
	submit(command)


## Uses a skill whenever it can start, until [method release].
func hold(skill: String, target: Variant = null) -> void:
	_follow_body()
	submit(_command(Windup.CommandKind.HOLD, skill, target))


## Lets go of a held skill, which fires one that is charging up.
func release(skill: String) -> void:
	submit(_command(Windup.CommandKind.RELEASE, skill))


## Lets a cast go on from a hit's [code]wait[/code]. An animation's method track can call it.
func proceed(skill: String) -> void:
	submit(_command(Windup.CommandKind.PROCEED, skill))


## Interrupts its own cast, and drops its waiting press.
func cancel() -> void:
	submit(_command(Windup.CommandKind.CANCEL))


## Walks this way until the next move. [constant Vector3.ZERO] stops.
func move(way: Vector3) -> void:
	var command: Windup.Command = _command(Windup.CommandKind.MOVE)
	command.vector = way
	submit(command)


## Walks straight to a place.
func move_to(goal: Vector3) -> void:
	var command: Windup.Command = _command(Windup.CommandKind.MOVE_TO)
	command.vector = goal
	submit(command)


func turn(towards: Variant) -> void:
	submit(_command(Windup.CommandKind.TURN, "", towards))


## It does nothing once the actor has left.
func submit(command: Windup.Command) -> void:
	if id != 0:
		world.submit(id, command)


## Whether that skill could start now, and the seconds until its cooldown ends. Null once the actor has left.
func readiness(skill: String, target: Variant = null) -> Windup.Readiness:
	return world.readiness(id, world.content.find_skill(skill), aim_at(target)) if id != 0 else null


## A target as [WindupWorld]'s own calls take it.
static func aim_at(target: Variant) -> Variant:
	if typeof(target) == TYPE_OBJECT and not is_instance_valid(target):
		return null
	if target is WindupActor:
		var other: WindupActor = target
		return other.id
	if target is Node3D:
		var node: Node3D = target
		for child: Node in node.get_children():
			if child is WindupActor:
				return aim_at(child)
		return node.global_position
	return target


func _command(kind: Windup.CommandKind, skill: String = "", target: Variant = null) -> Windup.Command:
	var command: Windup.Command = Windup.Command.new()
	command.kind = kind
	command.skill = world.content.find_skill(skill) if skill != "" and id != 0 else 0
	command.target = aim_at(target)
	return command


func _spawn() -> void:
	if npc != "":
		id = world.spawn_npc(npc, _body.global_position)
		return
	var def: Windup.ActorDef = Windup.ActorDef.new()
	def.team = team
	def.level = level
	def.health = max_health
	def.at = _body.global_position
	def.radius = radius
	def.speed = speed
	def.taught_only = not skills.is_empty()
	def.character_class = character_class
	def.race = race
	def.faction = faction
	id = world.spawn(def)
	for key: String in skills:
		var skill: int = world.content.find_skill(key)
		if id != 0 and skill != 0:
			world.teach(id, skill, 1)


func _follow_body() -> void:
	if id == 0 or not _body.is_inside_tree() or world.is_client:
		return
	var forward: Vector3 = (-_body.global_basis.z * Vector3(1, 0, 1)).normalized()
	var is_moved: bool = _body.global_position != _shown_at
	var is_turned: bool = view.health > 0 and view.casting == 0 and not forward.is_zero_approx() \
			and forward.dot(view.facing) < 0.99999
	if not (is_moved or is_turned) or world.actor(id) == null:
		return
	if is_moved:
		_shown_at = _body.global_position
		if world.space != null:
			world.space.follow(id, _shown_at)
		else:
			world.place(id, _shown_at)
	if is_turned:
		turn(Vector2(forward.x, forward.z))


func _show(next: Windup.ActorView) -> void:
	if _body.is_inside_tree():
		# The rules round to a millimetre, which must not undo the game's own finer moves.
		if _body.global_position.distance_to(next.at) > 0.001:
			_body.global_position = next.at
		_shown_at = _body.global_position
		if turns_body and (view == null or view.facing != next.facing):
			_body.global_rotation.y = yaw_of(next.facing)
	view = next


func _announce(event: Windup.Event) -> void:
	happened.emit(event)
	if event.cue == Windup.CueKind.WITHDRAWN:
		if event.kind == Windup.EventKind.CAST_STARTED:
			cast_interrupted.emit(world.skill_key(event.skill))
		return
	match event.kind:
		Windup.EventKind.CAST_STARTED:
			cast_started.emit(world.skill_key(event.skill))
		Windup.EventKind.CAST_FINISHED:
			cast_finished.emit(world.skill_key(event.skill))
		Windup.EventKind.CAST_INTERRUPTED:
			cast_interrupted.emit(world.skill_key(event.skill))
		Windup.EventKind.REFUSED:
			refused.emit(world.skill_key(event.skill), event.reason)
		Windup.EventKind.DAMAGED, Windup.EventKind.LOST_HEALTH:
			damaged.emit(event.amount, world.node_of(event.other))
		Windup.EventKind.HEALED:
			healed.emit(event.amount, world.node_of(event.other))
		Windup.EventKind.DIED:
			died.emit()
		Windup.EventKind.REVIVED:
			revived.emit()
		Windup.EventKind.STATUS_APPLIED:
			status_applied.emit(world.status_key(event.status), event.amount)
		Windup.EventKind.STATUS_REMOVED:
			status_removed.emit(world.status_key(event.status))


func _leave() -> void:
	id = 0
	left.emit()
	if frees_body:
		_body.queue_free()
