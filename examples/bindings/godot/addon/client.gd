class_name WindupClient
extends "api/client.gd"
## Makes a world the view of a [WindupServer]'s, and predicts its own actors there.
##
## The server's actors appear through the world's [member WindupWorld.actor_scene].

## The server has given it an actor to command.
signal took_control(hero: WindupActor)
## [constant Windup.Fault.NONE] while it is playing, or else why it is not.
signal status_changed(status: Windup.Fault)

## With none, it is the only one in the tree.
@export var world: WindupWorld

## The delays and the smoothing. Change them before it starts.
var def: Windup.ClientDef = Windup.ClientDef.new()
var status: Windup.Fault = Windup.Fault.NOT_CONNECTED

const _Link := preload("link.gd")

var _link: _Link
var _heroes: PackedInt64Array = []


## Connects over ENet, and starts.
func join(address: String, port: int) -> Error:
	var enet: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	var error: Error = enet.create_client(address, port)
	if error != OK:
		return error
	multiplayer.multiplayer_peer = enet
	return start()


## Starts on the peer that the game has given to [member Node.multiplayer]. The world's actors leave it.
func start() -> Error:
	world = world if world != null else WindupWorld.find_from(self)
	if world == null or not world.is_open():
		push_error("A WindupClient needs a WindupWorld whose content has loaded.")
		return ERR_UNCONFIGURED
	world.steps_itself = false
	world.restart(true)
	if not create(world, def):
		return ERR_UNCONFIGURED
	_heroes = []
	_link = _Link.new(multiplayer as SceneMultiplayer)
	_link.arrived.connect(_on_datagram)
	return OK


func _process(_delta: float) -> void:
	if _link == null or not is_instance_valid(world):
		return
	var local: float = _Link.local_time()
	update(local)
	world.present(cues())
	_link.send(MultiplayerPeer.TARGET_PEER_SERVER, send(local))
	var now: Windup.Fault = get_state().status
	if now != status:
		status = now
		status_changed.emit(now)
	var before: PackedInt64Array = _heroes
	_heroes = []
	for id: int in owned():
		if world.node_of(id) != null:
			_heroes.append(id)
			if not before.has(id):
				took_control.emit(world.node_of(id))


func _on_datagram(peer: int, datagram: PackedByteArray) -> void:
	if peer == MultiplayerPeer.TARGET_PEER_SERVER:
		receive(datagram, _Link.local_time())
