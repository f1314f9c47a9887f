extends RefCounted
## Carries datagrams as raw packets of a [SceneMultiplayer], beside the game's own RPCs and packets.

signal arrived(peer: int, datagram: PackedByteArray)
signal peer_came(peer: int)
signal peer_went(peer: int)

## Starts each of its packets.
const _MARK: int = 0xD7

var _api: SceneMultiplayer
var _peer: MultiplayerPeer
var _owns_peer: bool


## Given a peer of its own, it puts that in place, and closes it at the end. Otherwise it uses the game's.
func _init(api: SceneMultiplayer, own_peer: MultiplayerPeer) -> void:
	_api = api
	_owns_peer = own_peer != null
	if _owns_peer:
		api.multiplayer_peer = own_peer
	_peer = api.multiplayer_peer
	_api.peer_packet.connect(_on_packet)
	_api.peer_connected.connect(_on_peer_connected)
	_api.peer_disconnected.connect(_on_peer_disconnected)
	for peer: int in _api.get_peers():
		_stop_throttling(peer)


## A steady clock, in seconds.
static func local_time() -> float:
	return Time.get_ticks_usec() / 1e6


## False once the peer is closed or replaced.
func is_open() -> bool:
	return _peer != null and _api.multiplayer_peer == _peer \
			and _peer.get_connection_status() != MultiplayerPeer.CONNECTION_DISCONNECTED


func close() -> void:
	if _owns_peer:
		_peer.close()
	if _owns_peer and _api.multiplayer_peer == _peer:
		_api.multiplayer_peer = OfflineMultiplayerPeer.new()


func send(peer: int, datagram: PackedByteArray) -> void:
	if not datagram.is_empty() and is_open() and _api.get_peers().has(peer):
		_api.send_bytes(PackedByteArray([_MARK]) + datagram, peer, MultiplayerPeer.TRANSFER_MODE_UNRELIABLE)


func _on_packet(peer: int, packet: PackedByteArray) -> void:
	if not packet.is_empty() and packet[0] == _MARK:
		arrived.emit(peer, packet.slice(1))


func _on_peer_connected(peer: int) -> void:
	_stop_throttling(peer)
	peer_came.emit(peer)


func _on_peer_disconnected(peer: int) -> void:
	peer_went.emit(peer)


## Or ENet drops packets whenever the ping rises. A client reaches only the server directly.
func _stop_throttling(peer: int) -> void:
	var enet: ENetMultiplayerPeer = _api.multiplayer_peer as ENetMultiplayerPeer
	if enet != null and (_api.is_server() or peer == MultiplayerPeer.TARGET_PEER_SERVER):
		enet.get_peer(peer).throttle_configure(5000, 2, 0)
