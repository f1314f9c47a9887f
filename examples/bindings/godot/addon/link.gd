extends RefCounted
## Carries datagrams as raw packets of a [SceneMultiplayer], beside the game's own RPCs and packets.

signal arrived(peer: int, datagram: PackedByteArray)

## Starts each of its packets.
const _MARK: int = 0xD7

var _api: SceneMultiplayer


func _init(api: SceneMultiplayer) -> void:
	_api = api
	_api.peer_packet.connect(_on_packet)
	_api.peer_connected.connect(_stop_throttling)
	for peer: int in _api.get_peers():
		_stop_throttling(peer)


## A steady clock, in seconds.
static func local_time() -> float:
	return Time.get_ticks_usec() / 1e6


func send(peer: int, datagram: PackedByteArray) -> void:
	if not datagram.is_empty() and _api.get_peers().has(peer):
		_api.send_bytes(PackedByteArray([_MARK]) + datagram, peer, MultiplayerPeer.TRANSFER_MODE_UNRELIABLE)


func _on_packet(peer: int, packet: PackedByteArray) -> void:
	if not packet.is_empty() and packet[0] == _MARK:
		arrived.emit(peer, packet.slice(1))


## Or ENet drops packets whenever the ping rises. A client reaches only the server directly.
func _stop_throttling(peer: int) -> void:
	var enet: ENetMultiplayerPeer = _api.multiplayer_peer as ENetMultiplayerPeer
	if enet != null and (_api.is_server() or peer == MultiplayerPeer.TARGET_PEER_SERVER):
		enet.get_peer(peer).throttle_configure(5000, 2, 0)
