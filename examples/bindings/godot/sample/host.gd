class_name Host
extends Node
## The server. It spawns the monsters, and a hero for each client.

const MONSTERS: Array[String] = ["slime", "golem", "spike", "barrel", "halo"]
const SKILLS: Array[String] = ["fireball", "kick", "frost", "dash"]
const REVIVAL_SECONDS: float = 4.0

@onready var world: WindupWorld = $Arena/World
@onready var _server: WindupServer = $Server


## Returns its port, which the system chooses.
func open() -> int:
	_server.client_joined.connect(_on_joined)
	_server.client_left.connect(_on_left)
	world.happened.connect(_on_happened)
	if _server.listen(0) != OK:
		return 0
	for index: int in MONSTERS.size():
		var monster: int = world.spawn_npc(MONSTERS[index], Vector3(4 * index - 8, 0, -5))
		_server.set_label(monster, MONSTERS[index])
	var enet: ENetMultiplayerPeer = multiplayer.multiplayer_peer
	return enet.host.get_local_port()


func _on_joined(client: int) -> void:
	var def: Windup.ActorDef = Windup.ActorDef.new()
	def.at = Vector3(-3 if client % 2 == 1 else 3, 0, 4)
	def.radius = 0.5
	def.taught_only = true
	var hero: int = world.spawn(def)
	for key: String in SKILLS:
		world.teach(hero, world.content.find_skill(key), 1)
	_server.set_label(hero, "hero")
	_server.control(client, hero)


func _on_left(_client: int, heroes: PackedInt64Array) -> void:
	for hero: int in heroes:
		world.despawn(hero)


func _on_happened(event: Windup.Event) -> void:
	if event.kind == Windup.EventKind.DIED and world.brain(event.actor) == null:
		await get_tree().create_timer(REVIVAL_SECONDS).timeout
		world.revive(event.actor)
