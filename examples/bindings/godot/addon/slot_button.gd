extends Button
## One slot of a [WindupHotbar]. A skill's icon is the path of a texture, and with none its name is shown.

var slot: Windup.Slot
## Gives the text for a skill's id.
var tooltip_of: Callable

const _SHADE: Color = Color(0, 0, 0, 0.6)

var _key: String = ""


func _init() -> void:
	focus_mode = FOCUS_NONE
	expand_icon = true
	icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	clip_text = true
	add_theme_font_size_override("font_size", 13)


func show_slot(next: Windup.Slot, key: String) -> void:
	if slot == null or slot.icon != next.icon:
		icon = load(next.icon) if next.icon != "" and ResourceLoader.exists(next.icon, "Texture2D") else null
	slot = next
	_key = key
	visible = slot.skill != 0
	text = slot.name if icon == null and slot.seconds == 0 else ""
	self_modulate = Color.WHITE if slot.why_not in [Windup.Refusal.NONE, Windup.Refusal.COOLDOWN] else Color.GRAY
	queue_redraw()


func _get_tooltip(_at: Vector2) -> String:
	return tooltip_of.call(slot.shown)


func _draw() -> void:
	if slot == null:
		return
	draw_rect(Rect2(0, size.y * (1 - slot.sweep), size.x, size.y * slot.sweep), _SHADE)
	if slot.toggled_on or slot.waiting:
		draw_rect(Rect2(Vector2.ONE, size - Vector2(2, 2)), Color.GOLD, false, 2)
	_write(_key, 14, HORIZONTAL_ALIGNMENT_LEFT, 12)
	if slot.seconds > 0:
		_write(str(slot.seconds), size.y / 2 + 8, HORIZONTAL_ALIGNMENT_CENTER, 24)
	if slot.level_needed > 0:
		_write("Level %d" % slot.level_needed, size.y - 4, HORIZONTAL_ALIGNMENT_RIGHT, 12)
	elif slot.count >= 0 or slot.most_charges > 1:
		_write(str(slot.count if slot.count >= 0 else slot.charges), size.y - 4, HORIZONTAL_ALIGNMENT_RIGHT, 12)


func _write(words: String, baseline: float, side: HorizontalAlignment, font_size: int) -> void:
	draw_string(get_theme_font("font"), Vector2(4, baseline), words, side, size.x - 8, font_size)
