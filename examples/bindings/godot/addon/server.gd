class_name WindupServer
extends "api/server.gd"
## Serves a world to each peer of this node's [member Node.multiplayer].

## It has the server's content. Spawn its hero, and call [code]control(client, hero.id)[/code].
signal client_joined(client: int)
## The actors that it controlled stay in the world.
signal client_left(client: int, actors: PackedInt64Array)
## From a client's [code]say[/code]. The bytes may be anything.
signal message_received(client: int, kind: int, bytes: PackedByteArray)

## With none, it is the nearest in the tree. It stops if that is changed, restarted or freed.
@export var world: WindupWorld:
	set(next):
		if is_instance_valid(world) and next != world:
			stop()
		world = next

## The tick, the view and the limits. Change them before it starts.
var def: Windup.ServerDef = Windup.ServerDef.new()

const _Link := preload("link.gd")

var _link: _Link
var _clients: Dictionary[int, int] = {}
var _peers: Dictionary[int, int] = {}
var _joined: Dictionary[int, bool] = {}


## Opens an ENet server, and starts. With an address of [code]"*"[/code], other machines can join.
func listen(port: int, address: String = "127.0.0.1", most_clients: int = 32) -> Error:
	stop()
	var enet: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	enet.set_bind_ip(address)
	var error: Error = enet.create_server(port, most_clients)
	return _start(enet) if error == OK else error


## Starts on the peer that the game has given to [member Node.multiplayer].
func start() -> Error:
	return _start(null)


## Lets each client go, and closes the peer of a [method listen]. The world steps itself again.
func stop() -> void:
	var link: _Link = _link
	if link == null:
		return
	_link = null
	for peer: int in _clients.keys():
		_on_peer_disconnected(peer)
	link.close()
	_destroy()
	if is_instance_valid(world):
		world._server = null


## The multiplayer peer of a client, or 0.
func peer_of(client: int) -> int:
	return _peers.get(client, 0)


func _start(own_peer: MultiplayerPeer) -> Error:
	stop()
	world = WindupWorld._or_nearest(world, self)
	if world == null or not world.is_open() or world.is_client:
		push_error("A WindupServer needs a WindupWorld whose content has loaded. Restart one that was a client's.")
		return ERR_UNCONFIGURED
	if not create(world, def):
		return ERR_UNCONFIGURED
	world._server = self
	_link = _Link.new(multiplayer as SceneMultiplayer, own_peer)
	_link.arrived.connect(_on_datagram)
	_link.peer_came.connect(_on_peer_connected)
	_link.peer_went.connect(_on_peer_disconnected)
	for peer: int in multiplayer.get_peers():
		_on_peer_connected(peer)
	return OK


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _link != null:
		_link.close()


func _physics_process(_delta: float) -> void:
	if _link != null and not (_link.is_open() and is_instance_valid(world)):
		stop()
	while _link != null and is_due(_Link.local_time()):
		world.follow_scene()
		for datagram: Windup.Datagram in step():
			_link.send(peer_of(datagram.to), datagram.bytes)
		var said: Array[Windup.Message] = messages()
		world.present(world.events())
		for message: Windup.Message in said:
			message_received.emit(message.sender, message.kind, message.bytes)


func _on_peer_connected(peer: int) -> void:
	var client: int = add_client()
	_clients[peer] = client
	_peers[client] = peer


func _on_peer_disconnected(peer: int) -> void:
	var client: int = _clients.get(peer, 0)
	if _clients.erase(peer):
		var heroes: PackedInt64Array = []
		if is_instance_valid(world):
			heroes = owned(client)
			remove_client(client)
		if _joined.erase(client):
			client_left.emit(client, heroes)
		_peers.erase(client)


func _on_datagram(peer: int, datagram: PackedByteArray) -> void:
	var client: int = _clients.get(peer, 0)
	if client == 0 or not is_instance_valid(world):
		return
	receive(client, datagram)
	if not _joined.has(client) and report(client).playing:
		_joined[client] = true
		client_joined.emit(client)
