class_name WindupClient
extends "api/client.gd"
## Makes a world the view of a [WindupServer]'s, and predicts its own actors there.
##
## The server's actors appear through the world's [member WindupWorld.actor_scene].

## The server has given it an actor to command.
signal took_control(hero: WindupActor)
## [constant Windup.Fault.NONE] while it is playing, or else why it is not.
signal status_changed(status: Windup.Fault)

## With none, it is the nearest in the tree. It leaves if that is changed, restarted or freed.
@export var world: WindupWorld:
	set(next):
		if is_instance_valid(world) and next != world:
			leave()
		world = next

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
	return _start(enet) if error == OK else error


## Starts on the peer that the game has given to [member Node.multiplayer]. The world's actors leave it.
func start() -> Error:
	return _start(null)


## Stops, and closes the peer of a [method join]. So does a lost connection. The world stands still until it restarts.
func leave() -> void:
	if _link != null:
		_link.close()
		_link = null
		_destroy()
		_set_status(Windup.Fault.NOT_CONNECTED)


func _start(own_peer: MultiplayerPeer) -> Error:
	leave()
	world = WindupWorld._or_nearest(world, self)
	if world == null or not world.is_open() or world.actor_scene == null:
		push_error("A WindupClient needs a WindupWorld whose content has loaded, and which has an actor_scene.")
		return ERR_UNCONFIGURED
	world.restart(true)
	if not create(world, def):
		return ERR_UNCONFIGURED
	_heroes = []
	_link = _Link.new(multiplayer as SceneMultiplayer, own_peer)
	_link.arrived.connect(_on_datagram)
	return OK


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _link != null:
		_link.close()


func _process(_delta: float) -> void:
	if _link != null and not (_link.is_open() and is_instance_valid(world) and world.is_client):
		leave()
	if _link == null:
		return
	var local: float = _Link.local_time()
	update(local)
	_link.send(MultiplayerPeer.TARGET_PEER_SERVER, send(local))
	var now: Windup.Fault = get_state().status
	var own: PackedInt64Array = owned()
	# From here on the game's handlers run, and may leave.
	world.present(cues())
	if _link != null:
		_set_status(now)
	var before: PackedInt64Array = _heroes
	_heroes = []
	for id: int in own:
		if _link != null and world.node_of(id) != null:
			_heroes.append(id)
			if not before.has(id):
				took_control.emit(world.node_of(id))


func _set_status(next: Windup.Fault) -> void:
	if next == status:
		return
	status = next
	if next in [Windup.Fault.WRONG_CONTENT, Windup.Fault.WRONG_PROTOCOL]:
		push_warning("A WindupClient cannot play on its server: %s." % Windup.Fault.find_key(next))
	status_changed.emit(next)


func _on_datagram(peer: int, datagram: PackedByteArray) -> void:
	if peer == MultiplayerPeer.TARGET_PEER_SERVER:
		receive(datagram, _Link.local_time())
