class_name WindupServer
extends "api/server.gd"
## Serves a world to each peer of this node's [member Node.multiplayer].

## Spawn its hero, and call [code]control(client, hero.id)[/code].
signal client_joined(client: int)
## Its actors stay in the world.
signal client_left(client: int)
## From a client's [code]say[/code]. The bytes may be anything.
signal message_received(client: int, kind: int, bytes: PackedByteArray)

## With none, it is the only one in the tree.
@export var world: WindupWorld

## The tick, the view and the limits. Change them before it starts.
var def: Windup.ServerDef = Windup.ServerDef.new()

const _Link := preload("link.gd")

var _link: _Link
var _clients: Dictionary[int, int] = {}
var _peers: Dictionary[int, int] = {}


## Opens an ENet server, and starts. With an address of [code]"*"[/code], other machines can join.
func listen(port: int, address: String = "127.0.0.1", most_clients: int = 32) -> Error:
	var enet: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	enet.set_bind_ip(address)
	var error: Error = enet.create_server(port, most_clients)
	if error != OK:
		return error
	multiplayer.multiplayer_peer = enet
	return start()


## Starts on the peer that the game has given to [member Node.multiplayer].
func start() -> Error:
	world = world if world != null else WindupWorld.find_from(self)
	if world == null or not world.is_open() or _link != null:
		push_error("A WindupServer starts once, and needs a WindupWorld whose content has loaded.")
		return ERR_UNCONFIGURED
	if not create(world, def):
		return ERR_UNCONFIGURED
	world.steps_itself = false
	_link = _Link.new(multiplayer as SceneMultiplayer)
	_link.arrived.connect(_on_datagram)
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	for peer: int in multiplayer.get_peers():
		_on_peer_connected(peer)
	return OK


## The multiplayer peer of a client, or 0.
func peer_of(client: int) -> int:
	return _peers.get(client, 0)


func _physics_process(_delta: float) -> void:
	while _link != null and is_instance_valid(world) and is_due(_Link.local_time()):
		world.follow_scene()
		for datagram: Windup.Datagram in step():
			_link.send(peer_of(datagram.to), datagram.bytes)
		world.present(world.events())
		for message: Windup.Message in messages():
			message_received.emit(message.sender, message.kind, message.bytes)


func _on_peer_connected(peer: int) -> void:
	var client: int = add_client()
	_clients[peer] = client
	_peers[client] = peer
	client_joined.emit(client)


func _on_peer_disconnected(peer: int) -> void:
	var client: int = _clients.get(peer, 0)
	if _clients.erase(peer):
		remove_client(client)
		client_left.emit(client)
		_peers.erase(client)


func _on_datagram(peer: int, datagram: PackedByteArray) -> void:
	if _clients.has(peer):
		receive(_clients[peer], datagram)
