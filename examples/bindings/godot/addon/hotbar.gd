class_name WindupHotbar
extends HBoxContainer
## A button for each of an actor's skills, with its key, cooldown, charges and tooltip.

@export var actor: WindupActor
## For the slots, in order. They go by their place on the keyboard, whatever its layout.
@export var keys: Array[Key] = [KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9]
@export var slot_size: Vector2 = Vector2(72, 72)

## What a press points at, as for [method WindupActor.press].
var target: Variant = null
## Its [code]bind[/code] moves a skill to another slot.
var bar: Windup.Hotbar = Windup.Hotbar.create()

const _SlotButton := preload("slot_button.gd")

var _buttons: Array[_SlotButton] = []


func _process(_delta: float) -> void:
	if not _has_actor():
		for button: _SlotButton in _buttons:
			button.hide()
		return
	bar.update(actor.world, actor.id)
	var slots: Array[Windup.Slot] = bar.slots(actor.world, actor.id, WindupActor.aim_at(target))
	for index: int in slots.size():
		if index == _buttons.size():
			_add_button(index)
		_buttons[index].show_slot(slots[index], OS.get_keycode_string(keys[index]) if index < keys.size() else "")


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	var index: int = keys.find(key.physical_keycode) if key != null and not key.echo else -1
	if index >= 0 and index < _buttons.size() and _buttons[index].is_visible_in_tree():
		_use(index, key.pressed)
		get_viewport().set_input_as_handled()


func _has_actor() -> bool:
	return is_instance_valid(actor) and actor.id != 0


func _add_button(index: int) -> void:
	var button: _SlotButton = _SlotButton.new()
	button.custom_minimum_size = slot_size
	button.tooltip_of = _tooltip_of
	button.button_down.connect(_use.bind(index, true))
	button.button_up.connect(_use.bind(index, false))
	_buttons.append(button)
	add_child(button)


## The release fires a skill that charges up.
func _use(index: int, is_down: bool) -> void:
	var skill: String = actor.world.skill_key(_buttons[index].slot.skill) if _has_actor() else ""
	if skill != "" and is_down:
		actor.press(skill, target)
	elif skill != "":
		actor.release(skill)


func _tooltip_of(skill: int) -> String:
	return actor.world.tooltip(actor.id, skill) if _has_actor() else ""
