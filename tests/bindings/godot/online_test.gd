extends "stage.gd"
## Connections that end, over ENet on loopback.

var _server: WindupServer = WindupServer.new()
var _client: WindupClient = WindupClient.new()
var _hero: WindupActor


func _run() -> void:
	var served: WindupWorld = await _add_machine(_server)
	served.steps_itself = true
	_server.client_joined.connect(_on_joined)
	_server.client_left.connect(func(_id: int, heroes: PackedInt64Array) -> void: _heard.append(str(heroes.size())))
	await _add_machine(_client)
	_world.actor_scene = load("res://figure.tscn")
	_client.took_control.connect(func(hero: WindupActor) -> void: _hero = hero)
	for end: Callable in [_client.leave, _server.stop, served.restart, _drop_peer.bind(_client), _drop_peer.bind(_server)]:
		_heard = []
		_hero = null
		check(_server.listen(0) == OK, "it listens again")
		var enet: ENetMultiplayerPeer = _server.multiplayer.multiplayer_peer
		_client.join("127.0.0.1", enet.host.get_local_port())
		await eventually(func() -> bool: return _hero != null, "the client plays")
		_hero.move(Vector3.LEFT)
		await create_timer(0.2).timeout
		enet = null
		end.call()
		await eventually(_both_know, "both know of the end by %s" % end)
		var at: Vector3 = _hero.view.at
		await create_timer(0.2).timeout
		check(_hero.view.at == at, "the hero stands still")
	var now: float = served.now()
	await eventually(func() -> bool: return served.now() > now, "the server's world steps itself again")


func _add_machine(node: Node) -> WindupWorld:
	_scene = null
	await _start(false)
	set_multiplayer(SceneMultiplayer.new(), _scene.get_path())
	_scene.add_child(node)
	return _world


func _on_joined(client: int) -> void:
	var def: Windup.ActorDef = Windup.ActorDef.new()
	def.taught_only = true
	_server.control(client, _server.world.spawn(def))


func _drop_peer(node: Node) -> void:
	node.multiplayer.multiplayer_peer = null


func _both_know() -> bool:
	return _heard == ["1"] and _client.status == Windup.Fault.NOT_CONNECTED
