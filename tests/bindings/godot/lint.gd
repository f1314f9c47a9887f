extends SceneTree
## Compiles every script of the project. Godot's usual warnings are errors, as is whatever lacks a type.

const WARNINGS: String = "debug/gdscript/warnings/"
const STRICTER: Array[String] = [
	"untyped_declaration", "unsafe_property_access", "unsafe_method_access", "unsafe_cast", "unsafe_call_argument",
]


func _initialize() -> void:
	for setting: Dictionary in ProjectSettings.get_property_list():
		var path: String = setting.name
		var level: Variant = ProjectSettings.get_setting(path)
		if path.begins_with(WARNINGS) and level is int and (level == 1 or path.get_file() in STRICTER):
			ProjectSettings.set_setting(path, 2)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	await ProjectSettings.settings_changed
	print("%d scripts" % _compile("res://"))
	quit()


func _compile(folder: String) -> int:
	var count: int = 0
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			load(folder.path_join(file))
			count += 1
	for inner: String in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(inner))
	return count
