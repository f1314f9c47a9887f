extends SceneTree
## The fight of golden.cpp. Its argument is the folder of its content.

var _dice: int = 1
var _sum: int = 0
var _total: int = 0
var _heroes: Array[int] = []
var _world: WindupWorld = WindupWorld.new()


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	_world.content_files = [folder + "/format-2/abilities.json", folder + "/since-0.2.json"]
	_world.steps_itself = false
	_world.happened.connect(_count)
	root.add_child(_world)
	await process_frame
	_start()
	for step: int in range(1, 2401):
		for hero: int in _heroes:
			if _roll(4) == 0:
				var asked: Windup.Command = _choose()
				asked.at = _world.now() + 0.01 * (1 + _roll(8))
				_world.submit(hero, asked)
			if step % 100 == 0:
				_world.revive(hero)
		_world.advance(0.05)
		if step % 500 == 0:
			_world.load(_world.save())
	print("%d events, sum %d, checksum %d" % [_total, _sum, _world.checksum()])
	quit()


func _count(event: Windup.Event) -> void:
	var actors: int = (event.actor + event.other) % 1000
	_sum = (_sum * 31 + roundi(event.at * 1e6) + event.kind + actors + event.skill + absi(event.amount)) % 1000000007
	_total += 1


func _roll(sides: int) -> int:
	_dice = _dice * 48271 % 2147483647
	return _dice % sides


func _spot() -> Vector3:
	var x: float = (_roll(14001) - 7000) / 1000.0
	return Vector3(x, 0, (_roll(14001) - 7000) / 1000.0)


func _start() -> void:
	var settings: Windup.WorldDef = Windup.WorldDef.new()
	settings.lateness = 0.12
	settings.seed = 77
	_world.create(_world.content, settings)
	_world.set_terrain('{"obstacles": [{"at": [2, 1], "radius": 0.8}]}')
	for i: int in 8:
		var def: Windup.ActorDef = Windup.ActorDef.new()
		def.team = 1 + i % 2
		def.level = 30
		def.health = 500
		def.at = _spot()
		def.radius = 0.35
		_heroes.append(_world.spawn(def))
		_world.equip(_heroes[i], 1 + i % 2)
	for key: String in ["guard", "ghoul", "rat"]:
		_world.spawn_npc(key, _spot())


func _choose() -> Windup.Command:
	var skills: PackedInt64Array = _world.content.skills()
	var asked: Windup.Command = Windup.Command.new()
	asked.skill = skills[_roll(skills.size())]
	var other: int = _heroes[_roll(_heroes.size())]
	asked.vector = _spot()
	var choice: int = _roll(10)
	asked.kind = maxi(choice - 3, 0) as Windup.CommandKind
	asked.target = [other, asked.vector, Vector2(asked.vector.x, asked.vector.z), null, other][choice % 5]
	return asked
