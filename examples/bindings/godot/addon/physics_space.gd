class_name WindupPhysicsSpace
extends Node3D
## Has a world's actors walk, be pushed and shoot among the colliders of this node's [World3D].
##
## An actor is a sphere that slides along walls and keeps to the floor. It has no body in the scene, so a client
## can go back and predict again. Actors do not block each other.

## The layers that stop actors, projectiles and sight.
@export_flags_3d_physics var collision_mask: int = 1
## How high a step an actor walks up or down.
@export var step_height: float = 0.4

const _MOST_SLIDES: int = 3
const _LEAST_RADIUS: float = 0.01


class _Mover:
	var at: Vector3
	var since: float
	var velocity: Vector3
	var radius: float


var _movers: Dictionary[int, _Mover] = {}
## By instance id.
var _ignored: Dictionary[int, RID] = {}
var _probe: RID = PhysicsServer3D.body_create()
var _sphere: SphereShape3D = SphereShape3D.new()
var _sweep: PhysicsTestMotionParameters3D = PhysicsTestMotionParameters3D.new()
var _contact: PhysicsTestMotionResult3D = PhysicsTestMotionResult3D.new()
var _floor_ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()


func _init() -> void:
	PhysicsServer3D.body_set_mode(_probe, PhysicsServer3D.BODY_MODE_KINEMATIC)
	PhysicsServer3D.body_set_collision_layer(_probe, 0)
	PhysicsServer3D.body_add_shape(_probe, _sphere.get_rid())


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_WORLD:
		PhysicsServer3D.body_set_space(_probe, get_world_3d().space)
	elif what == NOTIFICATION_PREDELETE:
		PhysicsServer3D.free_rid(_probe)


## Forgets everyone, for a new world.
func clear() -> void:
	_movers.clear()
	_ignored.clear()
	_update_ignored()


## An actor's own collider is in nobody's way.
func ignore(solid: CollisionObject3D) -> void:
	var key: int = solid.get_instance_id()
	if not _ignored.has(key):
		_ignored[key] = solid.get_rid()
		_update_ignored()


## The game has moved that actor itself.
func follow(actor: int, at: Vector3) -> void:
	_movers[actor].at = at


func _add(actor: int, at: Vector3, radius: float, now: float) -> void:
	var mover: _Mover = _Mover.new()
	mover.at = at
	mover.since = now
	mover.radius = radius
	_movers[actor] = mover


func _remove(actor: int) -> void:
	_movers.erase(actor)


func _position_of(actor: int) -> Vector3:
	return _movers[actor].at


func _position_at(actor: int, then: float) -> Vector3:
	var mover: _Mover = _movers[actor]
	return _slide(mover, mover.velocity * maxf(then - mover.since, 0.0))


func _find_near(centre: Vector3, radius: float) -> PackedInt64Array:
	var found: PackedInt64Array = []
	for actor: int in _movers:
		var mover: _Mover = _movers[actor]
		# The centimetre is for rounding.
		if Vector2(mover.at.x - centre.x, mover.at.z - centre.z).length() <= radius + mover.radius + 0.01:
			found.append(actor)
	return found


func _push(actor: int, by: Vector3, now: float) -> void:
	_catch_up(actor, now)
	_movers[actor].at = _slide(_movers[actor], by)


func _place(actor: int, at: Vector3, now: float) -> void:
	_movers[actor].at = at
	_movers[actor].since = now


func _set_velocity(actor: int, velocity: Vector3, now: float) -> void:
	_catch_up(actor, now)
	_movers[actor].velocity = velocity


func _catch_up(actor: int, now: float) -> void:
	_place(actor, _position_at(actor, now), now)


func _end_step(now: float) -> void:
	for actor: int in _movers:
		_catch_up(actor, now)


func _reset_clock(now: float) -> void:
	for mover: _Mover in _movers.values():
		mover.since = now


func _obstruction(start: Vector3, end: Vector3, radius: float) -> float:
	if not _collides(start, end - start, radius):
		return INF
	return Vector2(end.x - start.x, end.z - start.z).length() * _contact.get_collision_safe_fraction()


func _slide(mover: _Mover, by: Vector3) -> Vector3:
	var at: Vector3 = mover.at
	if by == Vector3.ZERO or not is_inside_tree():
		return at + by
	for slide: int in _MOST_SLIDES:
		if not _collides(at, by, mover.radius):
			at += by
			break
		at += _contact.get_travel()
		by = _contact.get_remainder().slide(_contact.get_collision_normal())
	_floor_ray.collision_mask = collision_mask
	_floor_ray.from = at + Vector3.UP * step_height
	_floor_ray.to = at + Vector3.DOWN * step_height
	return get_world_3d().direct_space_state.intersect_ray(_floor_ray).get("position", at)


## The sphere is a step above the actor's feet. What it meets is in [member _contact].
func _collides(from: Vector3, by: Vector3, radius: float) -> bool:
	if not is_inside_tree():
		return false
	var size: float = maxf(radius, _LEAST_RADIUS)
	if not is_equal_approx(_sphere.radius, size):
		_sphere.radius = size
	PhysicsServer3D.body_set_collision_mask(_probe, collision_mask)
	_sweep.from = Transform3D(Basis.IDENTITY, from + Vector3.UP * (step_height + size))
	_sweep.motion = by
	return PhysicsServer3D.body_test_motion(_probe, _sweep, _contact)


func _update_ignored() -> void:
	for key: int in _ignored.keys():
		if not is_instance_id_valid(key):
			_ignored.erase(key)
	_sweep.exclude_bodies = _ignored.values()
	_floor_ray.exclude = _ignored.values()
