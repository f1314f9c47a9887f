"""godot.py CALLS API_FOLDER: writes the extension's list of calls, and the typed GDScript over them."""

import pathlib
import re
import sys

from header import (DEFS, ENUMS, FUNCTIONS, HANDLES, IDS, OPTIONAL, ORDINARY, RECORDS, Form, Function, Part, Struct,
                    methods_of, pascal)

NODES = ["world", "server", "client"]
PLAIN = {"bool": "bool", "double": "float", "seconds": "float", "metres": "float", "char": "String",
         "vec3": "Vector3", "aim": "Variant", "space": "Object"}
ZEROS = {"bool": "false", "float": "0.0", "String": '""', "Vector3": "Vector3.ZERO", "Variant": "null"}
# The names are the C API's.
SHADOWS = '@warning_ignore_start("shadowed_global_identifier", "shadowed_variable", "shadowed_variable_base_class")'
NOTICE = "Written by examples/bindings/generate/godot.py."


def c_type(part: Part) -> str:
    if part.form == Form.TEXT:
        return "const char*"
    return part.type if part.type in ("bool", "double") or part.type.endswith("_t") else f"windup_{part.type}"


def write_fields(record: Struct) -> str:
    fields = [f"std::span{{value.{each.name}, value.count}}" if each.form == Form.ARRAY else f"value.{each.name}"
              for each in record.fields]
    return (f"template <> struct record<windup_{record.name}> {{\n"
            f"    static void fields(auto& value, auto visit) {{ visit({', '.join(fields)}); }}\n}};")


def write_call(function: Function) -> str:
    lines, arguments = [], []
    for index, part in enumerate(function.inputs):
        name, kind = f"in_{part.name}", c_type(part)
        lines.append(f"auto {name} = now.take<{f'std::vector<{kind}>' if part.form == Form.ARRAY else kind}>({index});")
        arguments.append({Form.STRUCT: f"&{name}, sizeof {name}",
                          Form.ARRAY: f"{name}.data(), {name}.size()"}.get(part.form, name))
    answer = "result"
    if out := function.output:
        is_list = out.form in (Form.ARRAY, Form.STRUCTS)
        lines.append(f"const {c_type(out)}* out{{}}; size_t count{{}};" if is_list else f"{c_type(out)} out{{}};")
        arguments.append({Form.STRUCT: "&out, sizeof out", Form.ARRAY: "&out, &count",
                          Form.STRUCTS: "&out, sizeof *out, &count"}.get(out.form, "&out"))
        answer = "to_variant(std::span{out, count})" if is_list else "to_variant(out)"
        answer = f"result == WINDUP_OK ? {answer} : variant{{}}" if out.form == Form.STRUCT else answer
    lines += [f"const windup_result result = now.is_valid ? noted(windup_{function.name}({', '.join(arguments)}), "
              f"WINDUP_{ORDINARY.get(function.name, 'OK')}) : WINDUP_BAD_ARGUMENT;",
              f"return {answer if out else 'to_variant(result)'};"]
    body = "".join(f"    {line}\n" for line in lines)
    return f'{{"{function.name}", {len(function.inputs)}, [](arguments& now) {{\n{body}}}}},'


def doc_line(doc: str) -> list[str]:
    text = re.sub(rf"`windup_(?:{'|'.join(HANDLES)})_(\w+)`", r"`\1`", doc).replace("[", "[lb]")
    return ["## " + re.sub("`(.*?)`", r"[code]\1[/code]", text)] if doc else []


def script_type(part: Part) -> str:
    is_int = part.type in IDS or part.type.endswith("_t")
    kind = PLAIN.get(part.type) or ("int" if is_int else f"Windup.{pascal(part.type)}")
    if part.form == Form.STRUCTS:
        return f"Array[{kind}]"
    if part.form == Form.ARRAY:
        return {"uint8_t": "PackedByteArray", "vec3": "PackedVector3Array"}.get(part.type, "PackedInt64Array")
    return kind


def indented(lines: list[str]) -> list[str]:
    return ["\t" + line for line in lines]


def write_class(record: Struct) -> list[str]:
    """Its fields are read from the extension's array when they are asked for, which keeps a list cheap."""
    defaults = f"[{', '.join(ZEROS.get(script_type(each), '0') for each in record.fields)}]"
    body = ["var _values: Array"]
    for index, field in enumerate(record.fields):
        body += [*doc_line(field.doc), f"var {field.name}: {script_type(field)}:",
                 f"\tget: return _values[{index}]", f"\tset(value): _values[{index}] = value"]
    body += [f"func _init(values: Array = {f'WindupNative.{record.name}_init()' if record.name in DEFS else defaults})"
             " -> void:", "\t_values = values"]
    return [*doc_line(record.doc), f"class {pascal(record.name)}:", *indented(body), ""]


def write_method(function: Function) -> list[str]:
    parameters, arguments = [], []
    for part in function.inputs:
        name = part.name
        if part.type == function.owner:
            arguments.append("_handle")
            continue
        kind = "Node" if part.type in NODES else script_type(part)
        is_optional = part.type in DEFS and part is function.inputs[-1]
        default = f" = {kind}.new()" if is_optional else " = 0" if name in OPTIONAL else ""
        parameters.append(f"{name}: {kind}{default}")
        arguments.append(f'{name}.get("_handle")' if part.type in HANDLES else
                         f"{name}._values" if part.form == Form.STRUCT and part.type != "space" else name)
    call, out = f"WindupNative.{function.name}({', '.join(arguments)})", function.output
    static, returns, body = "", script_type(out) if out else "Windup.Result", [f"return {call}"]
    if function.makes_owner and function.owner in NODES:
        returns, body = "bool", ["_destroy()", f"_handle = {call}", "return _handle != 0"]
    elif function.makes_owner:
        static = "static "
        body = [f"var handle: int = {call}", f"return {returns}.new(handle) if handle != 0 else null"]
    elif out and out.form == Form.STRUCT:
        body = [f"var values: Variant = {call}", "if values == null:", "\treturn null", "var fields: Array = values",
                f"return {returns}.new(fields)"]
    elif out and out.form == Form.STRUCTS:
        body = [f"var list: {returns} = []", f"for values: Array in {call}:",
                f"\tlist.append(Windup.{pascal(out.type)}.new(values))", "return list"]
    return [*doc_line(function.doc), f"{static}func {function.method}({', '.join(parameters)}) -> {returns}:",
            *indented(body), ""]


def write_handle(handle: str) -> list[str]:
    destroy = ["if _handle != 0:", f"\tWindupNative.{handle}_destroy(_handle)", "_handle = 0"]
    own = ["func _destroy() -> void:", *indented(destroy)] if handle in NODES else [
        "func _init(handle: int) -> void:", "\t_handle = handle"]
    return ["var _handle: int = 0", *own, "func _notification(what: int) -> void:",
            "\tif what == NOTIFICATION_PREDELETE:", *indented(indented(destroy)),
            *(line for each in methods_of(handle) for line in write_method(each))]


def write_windup() -> list[str]:
    lines = ["@tool", "class_name Windup", "## The enums, structs and content of windup's C API.", "", SHADOWS]
    for each in ENUMS.values():
        values = [line for value, doc in each.values.items() for line in [*doc_line(doc), f"{value},"]]
        lines += [*doc_line(each.doc), f"enum {pascal(each.name)} {{", *indented(values), "}"]
    lines += ["## The cause of the latest error.", "static func last_error() -> String:",
              "\treturn WindupNative.last_error()"]
    for record in RECORDS:
        lines += write_class(record)
    for handle, doc in HANDLES.items():
        if handle not in NODES:
            lines += [*doc_line(doc), f"class {pascal(handle)}:", *indented(write_handle(handle))]
    return lines


def main() -> None:
    calls, folder = map(pathlib.Path, sys.argv[1:])
    calls.write_text("\n".join([f"// {NOTICE}", *map(write_fields, RECORDS), "constexpr method api_methods[]{",
                                *map(write_call, FUNCTIONS), "};", ""]))
    scripts = {name: ["extends Node", *doc_line(HANDLES[name]), "", SHADOWS, *write_handle(name)] for name in NODES}
    scripts["world"].insert(0, "@tool")  # It checks its content in the editor.
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in {"windup": write_windup(), **scripts}.items():
        (folder / f"{name}.gd").write_text("\n".join([f"# {NOTICE}", *lines, ""]))


if __name__ == "__main__":
    main()
