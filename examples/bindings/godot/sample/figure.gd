extends Node3D
## Shows one actor. The server's label says which model it has.

var _model: Node3D
var _kind: String = ""

@onready var _actor: WindupActor = $Actor
@onready var _health: Label3D = $Health


func _ready() -> void:
	_actor.damaged.connect(_on_damaged)


func _process(_delta: float) -> void:
	var view: Windup.ActorView = _actor.view
	if _model == null or view.label != _kind:
		if _model != null:
			_model.queue_free()
		_kind = view.label
		_model = Models.make(_kind)
		add_child(_model)
	_health.text = str(view.health) if view.health > 0 else ""
	_model.scale.y = 1.0 - 0.25 * view.cast_progress if view.health > 0 else 0.15


func _on_damaged(_amount: int, _source: WindupActor) -> void:
	_health.modulate = Color.RED
	create_tween().tween_property(_health, "modulate", Color.WHITE, 0.5)
