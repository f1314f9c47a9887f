extends "stage.gd"
## A file that is wrong at the start, which prints its error.


func _run() -> void:
	_save("{")
	await _start(false, "res://edited.json")
	var mage: WindupActor = _spawn(1, 0)
	check(mage.id == 0, "nothing plays")
	_save(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	await eventually(func() -> bool: return mage.id != 0, "play starts once the file is mended")
