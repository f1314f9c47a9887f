extends "stage.gd"
## Nodes that come and go, levels that change, and loads.


func _run() -> void:
	for has_physics: bool in [false, true]:
		await _out_of_the_tree_is_out_of_the_fight(has_physics)
		await _a_hero_is_carried_to_the_next_level(has_physics)
		await _a_load_finds_nodes_by_their_place(has_physics)
	await _a_hero_outlasts_its_levels()
	await _a_load_undoes_a_death()
	await _a_load_brings_back_those_who_are_going()
	await _properties_follow_the_rules()
	await _a_pool_gives_new_actors()


func _named(title: String, team: int, x: float, npc: String = "") -> WindupActor:
	var actor: WindupActor = WindupActor.new()
	actor.team = team
	actor.npc = npc
	var body: Node3D = Node3D.new()
	body.name = title
	body.position.x = x
	body.add_child(actor)
	_scene.add_child(body)
	return actor


func _hurt(actor: WindupActor, amount: int) -> void:
	_world.give(actor.id, '{"do": "damage", "amount": %d}' % amount)
	_world.advance(0)


func _out_of_the_tree_is_out_of_the_fight(has_physics: bool) -> void:
	await _start(has_physics)
	var wolf: WindupActor = _named("Wolf", 2, 0, "wolf")
	var mage: WindupActor = _named("Mage", 1, 50)
	_body_of(wolf).position.x = 30
	_hurt(wolf, 5)
	for step: int in 20:
		_world.advance(0.25)
	check(wolf.view.at.x == 30 and _world.brain(wolf.id).home.x == 30, "an NPC is at home where it is first put")
	var id: int = mage.id
	_body_of(mage).reparent(_body_of(wolf))
	_body_of(mage).reparent(_scene)
	check(mage.id == id, "a new parent changes nothing")
	var health: int = wolf.view.health
	_scene.remove_child(_body_of(wolf))
	_world.advance(1)
	check(_world.actors().size() == 1 and wolf.id == 0, "it goes out with its node")
	_body_of(wolf).position.x = 48
	_scene.add_child(_body_of(wolf))
	check(wolf.view.health == health and wolf.view.at.x == 48, "it comes back as it was")
	_world.advance(2)
	check(mage.view.health < 100, "it thinks again")


func _a_hero_is_carried_to_the_next_level(has_physics: bool) -> void:
	await _start(has_physics)
	var hero: WindupActor = _named("Hero", 1, 0)
	hero.press("fireball", Vector2(1, 0))
	_world.advance(1)
	_scene.remove_child(_body_of(hero))
	await _start(has_physics)
	var boss: WindupActor = _named("Boss", 2, 9)
	_scene.add_child(_body_of(hero))
	check(hero.world == _world and hero.id not in [0, boss.id], "it is an actor of the new world")
	check(hero.readiness("fireball").ready_in == 3, "it keeps its cooldown")


func _a_hero_outlasts_its_levels() -> void:
	await _start(true)
	var hero: WindupActor = _named("Hero", 1, 0)
	_hurt(hero, 10)
	_body_of(hero).reparent(root)
	for is_old_freed_first: bool in [true, false]:
		var old: Node = _scene
		_scene = null
		if is_old_freed_first:
			old.queue_free()
		await _start(true)
		var boss: WindupActor = _named("Boss", 2, 9)
		if not is_old_freed_first:
			old.queue_free()
		await eventually(func() -> bool: return hero.id != 0 and hero.world == _world, "it finds the new world")
		check(boss.world == _world and _world.actors().size() == 2 and hero.view.health == 90, "each is there once")
	_body_of(hero).free()


func _a_load_finds_nodes_by_their_place(has_physics: bool) -> void:
	await _start(has_physics)
	_hurt(_named("Hero", 1, 0), 10)
	_hurt(_named("Boss", 2, 9), 20)
	_hurt(_named("Late", 3, 20), 30)
	var saved: PackedByteArray = _world.save()
	await _start(has_physics)
	var rat: WindupActor = _named("Rat", 2, 3)
	var boss: WindupActor = _named("Boss", 2, 0)
	var hero: WindupActor = _named("Hero", 1, 0)
	_world.load(saved)
	check(hero.view.health == 90 and boss.view.health == 80 and _body_of(boss).position.x == 9, "each is itself")
	check(rat.id == 0 and _body_of(rat).is_queued_for_deletion(), "one that the save lacks leaves")
	check(_named("Late", 3, 0).view.health == 70 and _world.actors().size() == 3, "a later node finds its actor")


func _a_load_undoes_a_death() -> void:
	await _start(false)
	var hero: WindupActor = _named("Hero", 1, 0)
	var scene: PackedScene = load("res://figure.tscn")
	var goblin: Node = scene.instantiate()
	_scene.add_child(goblin)
	var saved: PackedByteArray = _world.save()
	goblin.free()
	hero.damaged.connect(func(_amount: int, _source: WindupActor) -> void: _world.load(saved))
	hero.died.connect(func() -> void: _heard.append("died"))
	hero.restored.connect(func() -> void: _heard.append(str(hero.view.health)))
	_hurt(hero, 100)
	check(_heard == ["100"], "no event from before the load comes after it: %s" % [_heard])
	check(_world.node_of(_world.actors()[1].id) != null, "one that was freed since the save has its scene again")


func _a_load_brings_back_those_who_are_going() -> void:
	await _start(false)
	var hero: WindupActor = _named("Hero", 1, 0)
	var boss: WindupActor = _named("Boss", 2, 9)
	hero.frees_body = false
	var saved: PackedByteArray = _world.save()
	_world.despawn(hero.id)
	_world.advance(0)
	_body_of(boss).queue_free()
	_world.load(saved)
	await process_frame
	await process_frame
	check(_world.actors().size() == 2 and _world.node_of(_world.actors()[0].id) == hero, "both are back")


func _a_pool_gives_new_actors() -> void:
	await _start(false)
	var wolf: WindupActor = _named("Wolf", 2, 0, "wolf")
	var saved: PackedByteArray = _world.save()
	_hurt(wolf, 40)
	_scene.remove_child(_body_of(wolf))
	_world.load(saved)
	wolf.respawn()
	_body_of(wolf).position.x = 20
	_scene.add_child(_body_of(wolf))
	check(_world.actors().size() == 2 and wolf.view.health == 40 and _world.brain(wolf.id).home.x == 20, "it is new")


func _properties_follow_the_rules() -> void:
	await _start(false)
	var hero: WindupActor = _named("Hero", 1, 0)
	hero.team = 3
	hero.level = 4
	hero.max_health = 50
	hero.speed = 2
	var view: Windup.ActorView = _world.actor(hero.id)
	check([view.team, view.level, view.health, _world.allowed_speed(hero.id)] == [3, 4, 50, 2.0], "they are set")
	_world.set_team(hero.id, 5)
	_world.advance(0)
	check(hero.team == 5, "they are read")
	_scene.remove_child(_body_of(hero))
	_world.advance(0)
	hero.level = 7
	_scene.add_child(_body_of(hero))
	check(hero.view.level == 7 and hero.team == 5, "one that is set out of the tree holds")
