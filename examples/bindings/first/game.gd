extends Node3D

@onready var mage: WindupActor = $Mage/WindupActor
@onready var goblin: WindupActor = $Goblin/WindupActor


func _ready() -> void:
	goblin.damaged.connect(func(amount: int, _source: WindupActor) -> void:
		print("The goblin takes %d, and has %d left" % [amount, goblin.view.health]))
	mage.refused.connect(func(skill: String, _reason: Windup.Refusal) -> void:
		print("Ready in %.1f s" % mage.readiness(skill).ready_in))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		mage.press("fireball", goblin)
