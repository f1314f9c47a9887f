extends SceneTree
## Runs a script's `_run`, and prints "passed" if it came to its end with each check holding.

var _has_failed: bool = false


func _initialize() -> void:
	create_timer(60).timeout.connect(quit.bind(1))
	await process_frame
	await call("_run")
	print("failed" if _has_failed else "passed")
	quit(1 if _has_failed else 0)


func check(holds: bool, what: String) -> void:
	if not holds:
		_has_failed = true
		push_error("It does not hold that " + what)


## Waits a frame at a time, for ten seconds at most.
func eventually(test: Callable, what: String) -> void:
	var end: int = Time.get_ticks_msec() + 10000
	while not test.call() and Time.get_ticks_msec() < end:
		await process_frame
	var holds: bool = test.call()
	check(holds, what)


func tap(code: Key, is_down: bool = true) -> void:
	var key: InputEventKey = InputEventKey.new()
	key.keycode = code
	key.physical_keycode = code
	key.pressed = is_down
	Input.parse_input_event(key)
	Input.flush_buffered_events()
