class_name WindupActor
extends Node
## Makes its parent, a [Node3D], one of a world's actors.
##
## The rules move the parent, and follow it when the game moves it. Out of the tree it is out of the fight, and it
## brings its health and cooldowns to the next world that it enters. A target is a [WindupActor], a [Node3D] or
## [Vector3] for a point, a [Vector2] for a direction along x and z, or null.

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
## A load has replaced its state, with no other signal. Read [member view] again.
signal restored
## It has been despawned, or has left a client's view.
signal left

## With none, it is the nearest in the tree.
@export var world: WindupWorld:
	set(next):
		if not is_instance_valid(world) or next != world:
			_membership.step_out()
		world = next
		_membership.join()
@export var team: int = 1:
	get: return view.team if _membership.is_in_world else team
	set(next):
		team = next
		_membership.change(&"set_team", [next])
@export var level: int = 1:
	get: return view.level if _membership.is_in_world else level
	set(next):
		level = next
		_membership.change(&"set_level", [next])
## With 0, one with a class spawns with the progression's, and any other with 100.
@export var max_health: int = 0:
	get: return view.max_health if _membership.is_in_world else max_health
	set(next):
		max_health = next
		_membership.change(&"set_max_health", [next])
## In metres a second, before its statuses.
@export var speed: float = 5.0:
	set(next):
		speed = next
		_membership.change(&"set_attribute", ["speed", next])
## Whether the rules turn the parent, as it walks or aims.
@export var turns_body: bool = true
## Whether the parent is freed when the actor has left.
@export var frees_body: bool = true

@export_group("Read as it spawns")
## The key of one of the content's NPCs, which then takes the place of the numbers and skills here.
@export var npc: String = ""
@export var radius: float = 0.5
## The keys of the skills that it knows. With none, and no class or race, it knows them all.
@export var skills: Array[String] = []
@export var character_class: String = ""
@export var race: String = ""
@export var faction: String = ""

## It is 0 while it is in no world, and a load may change it. Set it first, to show an actor that exists already.
var id: int = 0
## As of the last step.
var view: Windup.ActorView

const _Membership := preload("membership.gd")

var _membership: _Membership = _Membership.new(self)
var _body: Node3D
var _shown_at: Vector3


## The rotation about y that points a node's -z that way.
static func yaw_of(way: Vector3) -> float:
	return atan2(-way.x, -way.z)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE:
			_body = get_parent() as Node3D
			if _body == null:
				push_error("%s needs a Node3D as its parent." % get_path())
			_membership.arrive()
		NOTIFICATION_EXIT_TREE:
			_membership.keep_state()
		NOTIFICATION_PREDELETE:
			_membership.drop()


## Starts as a new actor, from its properties and where its parent is. Call it before a pool's node is added again.
func respawn() -> void:
	_membership.respawn()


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


## It does nothing while it is in no world.
func submit(command: Windup.Command) -> void:
	if id != 0:
		world.submit(id, command)


## Whether that skill could start now, and the seconds until its cooldown ends. Null in no world.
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


func _follow_body() -> void:
	if not _membership.is_in_world or not is_inside_tree() or world.is_client:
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
		if _membership.is_fresh and npc != "":
			world.adopt_npc(id, npc)
	if is_turned:
		turn(Vector2(forward.x, forward.z))


## One that has just spawned keeps the way that its body faces.
func _show_first(first: Windup.ActorView, has_spawned: bool) -> void:
	if world.space != null and _body is CollisionObject3D:
		var solid: CollisionObject3D = _body
		world.space.ignore(solid)
	view = first if has_spawned else null
	_show(first)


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


func _restore() -> void:
	restored.emit()


func _leave() -> void:
	_membership.leave()
	left.emit()
	if frees_body:
		_body.queue_free()
