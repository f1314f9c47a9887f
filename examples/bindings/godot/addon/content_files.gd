@tool
extends RefCounted
## Compiles a world's files, prints their errors, and notices when they change.

const _LOOK_EVERY_MS: int = 500

## Those of the last [method compile], each with its file and line.
var errors: PackedStringArray = []

var _stamps: PackedStringArray = []
var _looked_at: int = -_LOOK_EVERY_MS


## Null if there is an error.
func compile(paths: Array[String]) -> Windup.Content:
	_stamps = _stamps_of(paths)
	errors = []
	if paths.is_empty():
		return _fail("Give the WindupWorld a JSON file of skills, in content_files.")
	var files: Windup.Files = Windup.Files.create()
	for given: String in paths:
		var path: String = _path_of(given)
		if not FileAccess.file_exists(path):
			return _fail('The content file "%s" does not exist.' % path)
		files.add(path, FileAccess.get_file_as_bytes(path))
	var content: Windup.Content = Windup.Content.compile(files)
	for problem: Windup.Problem in files.problems():
		errors.append(problem.text)
		WindupNative.print_error_at(problem.text.trim_prefix("%s:%d: " % [problem.file, problem.line]),
				problem.file, problem.line)
	return content


func has_changed(paths: Array[String]) -> bool:
	if Time.get_ticks_msec() < _looked_at + _LOOK_EVERY_MS:
		return false
	var is_first_look: bool = _looked_at < 0
	_looked_at = Time.get_ticks_msec()
	return _stamps_of(paths) != _stamps or (is_first_look and Engine.is_editor_hint())


func _fail(cause: String) -> Windup.Content:
	errors = [cause]
	if not Engine.is_editor_hint():
		push_error(cause)
	return null


## A file's time is in whole seconds, so it would miss a second save.
func _stamps_of(paths: Array[String]) -> PackedStringArray:
	var stamps: PackedStringArray = []
	for path: String in paths:
		stamps.append(path + FileAccess.get_md5(_path_of(path)))
	return stamps


## The inspector stores a file by its UID.
func _path_of(given: String) -> String:
	var id: int = ResourceUID.text_to_id(given)
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else given
