class_name Player
extends Control
## One client: its view, its keys, its hotbar and its target.

const CAMERA_OFFSET: Vector3 = Vector3(0, 13, 7)

## Left, right, up and down.
@export var walk_keys: Array[Key] = [KEY_A, KEY_D, KEY_W, KEY_S]
@export var skill_keys: Array[Key] = [KEY_1, KEY_2, KEY_3, KEY_4]
@export var target_key: Key = KEY_TAB

var hero: WindupActor
var target: WindupActor

@onready var world: WindupWorld = $Screen/View/Arena/World
@onready var _client: WindupClient = $Client
@onready var _camera: Camera3D = $Screen/View/Camera
@onready var _hotbar: WindupHotbar = $Hotbar
@onready var _portraits: Portraits = $Portraits
@onready var _portrait: TextureRect = $Portrait
@onready var _target_text: Label = $Target
@onready var _help: Label = $Help


func join(port: int) -> void:
	world.actor_scene = preload("res://figure.tscn")
	world.thing_scenes = {"fireball": preload("res://fireball.tscn")}
	_hotbar.keys = skill_keys
	_help.text = "Walk: %s.  Target: %s." % [", ".join(walk_keys.map(OS.get_keycode_string)),
			OS.get_keycode_string(target_key)]
	_client.took_control.connect(_on_took_control)
	_client.join("127.0.0.1", port)


func _process(_delta: float) -> void:
	if not is_instance_valid(hero):
		return
	hero.move(Vector3(_held(1) - _held(0), 0, _held(3) - _held(2)))
	_camera.position = hero.view.at + CAMERA_OFFSET
	_portrait.visible = is_instance_valid(target)
	_target_text.text = _describe_target() if is_instance_valid(target) else ""


func _input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if key != null and key.pressed and key.physical_keycode == target_key and is_instance_valid(hero):
		_choose_next_target()


func _on_took_control(actor: WindupActor) -> void:
	hero = actor
	_hotbar.actor = actor


func _held(index: int) -> float:
	return 1.0 if Input.is_physical_key_pressed(walk_keys[index]) else 0.0


func _choose_next_target() -> void:
	var enemies: Array[WindupActor] = []
	for view: Windup.ActorView in world.actors():
		if view.team != hero.view.team and view.health > 0 and world.node_of(view.id) != null:
			enemies.append(world.node_of(view.id))
	if enemies.is_empty():
		return
	target = enemies[(enemies.find(target) + 1) % enemies.size() if is_instance_valid(target) else 0]
	_hotbar.target = target
	_portrait.texture = _portraits.view_of(target.view.label)


func _describe_target() -> String:
	var text: String = "%s\n%d of %d" % [target.view.label.capitalize(), target.view.health, target.view.max_health]
	for status: Windup.StatusIcon in world.statuses(target.id) if target.id != 0 else []:
		text += "\n%s, %.0f s" % [status.name, status.left]
	return text
