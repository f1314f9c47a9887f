extends HBoxContainer
## A server and two predicting clients in one window, which talk over ENet on loopback.


func _ready() -> void:
	# Each is a machine of its own, as far as Godot's networking can tell.
	for branch: Node in get_children():
		get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	var host: Host = $Host
	var port: int = host.open()
	for player: Player in [$Left, $Right]:
		player.join(port)
