extends "stage.gd"
## A world with no server.

const EAST: Vector2 = Vector2(1, 0)


func _run() -> void:
	for has_physics: bool in [false, true]:
		await _a_fireball_and_its_signals(has_physics)
		await _the_game_moves_and_frees_bodies(has_physics)
		await _summons_get_nodes_and_a_load_takes_them(has_physics)
	await _walls_and_steps_stop_and_lift()
	await _a_hotbar_presses()
	await _the_manuals_fireball()
	await _a_saved_file_is_reloaded()


func _a_fireball_and_its_signals(has_physics: bool) -> void:
	await _start(has_physics)
	_world.thing_scenes = {"fireball": _packed(Marker3D.new())}
	var mage: WindupActor = _spawn(1, 0)
	var goblin: WindupActor = _spawn(2, 5)
	mage.cast_started.connect(func(skill: String) -> void: _heard.append(skill))
	mage.refused.connect(func(_skill: String, why: Windup.Refusal) -> void: _heard.append(Windup.Refusal.keys()[why]))
	goblin.damaged.connect(func(amount: int, by: WindupActor) -> void: _heard.append(str(amount, by == mage)))
	goblin.status_applied.connect(func(status: String, _stacks: int) -> void: _heard.append(status))
	await physics_frame
	mage.press("fireball", _body_of(goblin))
	_world.advance(0.7)
	var ball: Node3D = _world.get_child(0)
	check(ball.position == Vector3(2, 0, 0), "the projectile is shown")
	check((-_body_of(mage).basis.z).is_equal_approx(Vector3.RIGHT), "the caster faces its target")
	_world.advance(0.3)
	mage.press("fireball", EAST)
	_world.advance(0)
	check(_heard == ["fireball", "30true", "burning", "COOLDOWN"], "signals come in order: %s" % [_heard])
	check(ball.is_queued_for_deletion() and _body_of(goblin).position.x == 7, "the hit pushes the body")
	check(mage.readiness("fireball").ready_in == 3, "the cooldown is in seconds")


func _the_game_moves_and_frees_bodies(has_physics: bool) -> void:
	await _start(has_physics)
	var mage: WindupActor = _spawn(1, 0)
	var goblin: WindupActor = _spawn(2, 5)
	_body_of(goblin).position = Vector3(0, 0, 3)
	_body_of(mage).rotation.y = PI
	_world.advance(0)
	mage.press("fireball")
	_world.advance(1)
	check(goblin.view.health == 70, "the rules follow a body's place and facing")
	goblin.died.connect(_body_of(goblin).queue_free)
	_world.give(goblin.id, '{"do": "kill"}', 0, 0)
	_world.advance(0)
	await process_frame
	await process_frame
	check(_world.actors().size() == 1, "freeing a body despawns its actor")
	mage.left.connect(func() -> void: _heard.append("left"))
	_world.despawn(mage.id)
	_world.advance(0)
	mage.press("kick", goblin)
	check(_heard == ["left"] and _body_of(mage).is_queued_for_deletion(), "a despawn frees its body")


func _summons_get_nodes_and_a_load_takes_them(has_physics: bool) -> void:
	await _start(has_physics)
	var body: Node3D = Node3D.new()
	body.add_child(WindupActor.new())
	_world.actor_scene = _packed(body)
	var mage: WindupActor = _spawn(1, 2)
	var saved: PackedByteArray = _world.save()
	mage.press("call")
	mage.move_to(Vector3(4, 0, 0))
	_world.advance(0.5)
	var wolf: WindupActor = _world.node_of(_world.actors()[1].id)
	check(wolf.view.summoner == mage.id and _body_of(wolf).position.distance_to(wolf.view.at) < 0.002, "a summon is shown")
	_world.load(saved)
	check(wolf.id == 0 and _body_of(mage).position.x == 2, "a load puts the scene back")


func _walls_and_steps_stop_and_lift() -> void:
	await _start(true)
	_add_solid(StaticBody3D.new(), Vector3(3.5, 0, 0), Vector3(1, 4, 10))
	_add_solid(StaticBody3D.new(), Vector3(2, 0, 0), Vector3(2, 0.4, 10))
	var mage: WindupActor = _spawn(1, 0)
	var goblin: WindupActor = _spawn(2, 5)
	await physics_frame
	mage.press("fireball", EAST)
	_world.advance(1)
	check(goblin.view.health == 100, "a wall stops a projectile")
	mage.move(Vector3(1, 0, 1))
	for step: int in 20:
		_world.advance(0.05)
	check(mage.view.at.distance_to(Vector3(2.5, 0.2, 3.535)) < 0.03, "it slides along the wall: %s" % mage.view.at)


func _a_hotbar_presses() -> void:
	await _start(false)
	var hotbar: WindupHotbar = WindupHotbar.new()
	hotbar.actor = _spawn(1, 0)
	_scene.add_child(hotbar)
	await process_frame
	await process_frame
	tap(KEY_2)
	tap(KEY_2, false)
	_world.advance(1)
	await process_frame
	await process_frame
	var button: Button = hotbar.get_child(1)
	var slot: Windup.Slot = button.get("slot")
	check(slot.seconds == 3 and button.get_tooltip().contains("30 mana"), "a key presses its slot")
	_body_of(hotbar.actor).free()
	await process_frame
	await process_frame
	check(not button.visible, "the buttons go with the actor")


func _the_manuals_fireball() -> void:
	await _start(false, "res://fireball.json")
	var mage: WindupActor = _spawn(1, 0)
	var goblin: WindupActor = _spawn(2, 5)
	var game: Node3D = Node3D.new()
	game.set_script(load("res://game.gd"))
	for actor: WindupActor in [mage, goblin]:
		actor.name = "WindupActor"
		_body_of(actor).name = "Mage" if actor == mage else "Goblin"
		_body_of(actor).reparent(game, false)
	_scene.add_child(game)
	for second: int in 2:
		tap(KEY_SPACE)
		tap(KEY_SPACE, false)
		_world.advance(1)
	check(goblin.view.health == 60, "the manual's fireball strikes once in its cooldown")


func _a_saved_file_is_reloaded() -> void:
	var text: String = FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	_save(text)
	await _start(false, "res://edited.json")
	var mage: WindupActor = _spawn(1, 0)
	_save(text.replace('"mana": 30', '"mana": 60'))
	await _world.content_reloaded
	check(mage.readiness("fireball").why_not == Windup.Refusal.COST, "play goes on with the new content")
