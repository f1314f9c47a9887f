extends "suite.gd"
## Plays the sample by its keys, over ENet on loopback.

var _cues: Array[Windup.CueKind] = []


func _run() -> void:
	_portraits_drop_the_least_often_used()
	var scene: PackedScene = load("res://main.tscn")
	var main: Node = scene.instantiate()
	root.add_child(main)
	var host: Host = main.get_node("Host")
	var left: Player = main.get_node("Left")
	var right: Player = main.get_node("Right")
	await eventually(func() -> bool: return left.hero != null and right.hero != null, "both clients play")
	check(left.world.actors().size() == 7 and left.hero.id != right.hero.id, "each has a hero, and sees everyone")

	await create_timer(1).timeout
	left.hero.happened.connect(_note_cast)
	tap(KEY_TAB)
	check(left.target != null and right.target == null, "a key chooses one player's target")
	tap(KEY_1)
	check(left.hero.readiness("fireball").ready_in == 2, "the cooldown starts at once")
	await eventually(func() -> bool: return right.world.actor(left.hero.id).casting != 0, "the other sees the cast")

	tap(KEY_DOWN)
	await eventually(func() -> bool: return host.world.actor(right.hero.id).at.z > 12.4, "it walks on the server")
	await create_timer(1).timeout
	check(absf(right.hero.view.at.z - 12.5) < 0.05, "the wall stops it on the client too: %s" % right.hero.view.at)
	check(_cues == [Windup.CueKind.PREDICTED], "the cast was shown once, as predicted: %s" % [_cues])

	right.multiplayer.multiplayer_peer.close()
	await eventually(func() -> bool: return left.world.actors().size() == 6, "a hero goes with its player")


func _note_cast(event: Windup.Event) -> void:
	if event.kind == Windup.EventKind.CAST_STARTED:
		_cues.append(event.cue)


func _portraits_drop_the_least_often_used() -> void:
	var portraits: Portraits = Portraits.new()
	root.add_child(portraits)
	var first: Texture2D = portraits.view_of("slime")
	for kind: String in ["slime", "slime", "golem", "golem", "spike", "barrel"]:
		portraits.view_of(kind)
	check(portraits.has_view("slime") and not portraits.has_view("spike"), "the least used goes, not the oldest")
	portraits.view_of("barrel")
	portraits.view_of("halo")
	check(portraits.has_view("barrel") and not portraits.has_view("golem"), "of equals, the one used longest ago goes")
	check(portraits.view_of("slime") == first and portraits.get_child_count() == 3, "no viewport is made in play")
	portraits.free()
