class_name Portraits
extends Node
## A small cache of views of models, which drops the least often used.
##
## Its viewports are all made at the start, and each is drawn once for its model. So a hit costs nothing, and a
## miss only puts another model in front of a camera.

@export_range(1, 16) var capacity: int = 3
@export var size: Vector2i = Vector2i(96, 96)

var _free: Array[SubViewport] = []
## By kind of model, the one used longest ago first.
var _views: Dictionary[String, SubViewport] = {}
## They outlast a view, or a favourite that was dropped once would start again from nothing.
var _uses: Dictionary[String, int] = {}


func _ready() -> void:
	for index: int in capacity:
		_free.append(_add_viewport())


## The texture shows that model until another takes its place.
func view_of(kind: String) -> Texture2D:
	_uses[kind] = _uses.get(kind, 0) + 1
	var view: SubViewport = _views.get(kind)
	if view == null:
		view = _free.pop_back() if not _free.is_empty() else _drop_least_used()
		_show_model(view, kind)
	_views.erase(kind)
	_views[kind] = view
	return view.get_texture()


func has_view(kind: String) -> bool:
	return _views.has(kind)


## Of those that are used equally often, it drops the one that was used longest ago.
func _drop_least_used() -> SubViewport:
	var least: String = _views.keys()[0]
	for kind: String in _views:
		least = kind if _uses[kind] < _uses[least] else least
	var view: SubViewport = _views[least]
	_views.erase(least)
	return view


func _show_model(view: SubViewport, kind: String) -> void:
	var model: Node3D = Models.make(kind)
	var trunk: MeshInstance3D = model.get_child(0)
	model.scale = Vector3.ONE * 1.5 / trunk.get_aabb().get_longest_axis_size()
	view.get_child(-1).free()
	view.add_child(model)
	view.render_target_update_mode = SubViewport.UPDATE_ONCE


## It is drawn once with some model, so that its buffers and shaders are ready before play.
func _add_viewport() -> SubViewport:
	var view: SubViewport = SubViewport.new()
	view.size = size
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	var camera: Camera3D = Camera3D.new()
	camera.look_at_from_position(Vector3(0.6, 1.5, -2.0), Vector3(0, 0.7, 0))
	camera.add_child(DirectionalLight3D.new())
	view.add_child(camera)
	view.add_child(Models.make(""))
	add_child(view)
	return view
