"""csharp.py OUTPUT: writes the C# library's enums, structs, handles and externs."""

import html
import pathlib
import re
import sys

from header import (DEFS, ENUMS, FUNCTIONS, HANDLES, IDS, OPTIONAL, ORDINARY, RECORDS, STRUCTS, Form, Function, Part,
                    Struct, methods_of, pascal)

PLAIN = {"int32_t": "int", "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong", "uint8_t": "byte",
         "bool": "bool", "double": "double", "seconds": "double", "metres": "double", "char": "string"}


def summary(doc: str) -> str:
    text = re.sub(rf"`windup_(?:{'|'.join(HANDLES)})_(\w+)`", lambda found: f"`{pascal(found[1])}`", doc)
    text = re.sub("`(.*?)`", r"<c>\1</c>", html.escape(text, quote=False))
    return f"/// <summary>{text}</summary>\n" if doc else ""


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def public_type(name: str) -> str:
    return PLAIN.get(name) or pascal(name)


def native_type(part: Part) -> str:
    """Each is blittable, so that no runtime's marshaller has a say in a struct's layout."""
    if part.type in ("bool", "char"):
        return "byte" if part.type == "bool" else "IntPtr"
    if part.type in HANDLES:
        return "IntPtr"
    return ("Native" if part.form in (Form.STRUCT, Form.STRUCTS) else "") + public_type(part.type)


def to_public(part: Part, value: str) -> str:
    if part.form == Form.TEXT:
        return f"Utf8.Read({value})"
    return f"{value} != 0" if part.type == "bool" else value


def to_native(part: Part, value: str) -> str:
    if part.form == Form.TEXT:
        return f"Utf8.Whole({value})"
    return f"({value} ? (byte)1 : (byte)0)" if part.type == "bool" else value


def write_id(name: str) -> str:
    own, number = pascal(name), public_type(STRUCTS[name].fields[0].type)
    return f"""{summary(STRUCTS[name].doc)}public readonly struct {own} : IEquatable<{own}> {{
public readonly {number} Value;
public {own}({number} value) => Value = value;
public bool IsNull => Value == 0;
public bool Equals({own} other) => Value == other.Value;
public override bool Equals(object? other) => other is {own} id && Equals(id);
public override int GetHashCode() => Value.GetHashCode();
public override string ToString() => Value.ToString();
public static bool operator ==({own} a, {own} b) => a.Equals(b);
public static bool operator !=({own} a, {own} b) => !a.Equals(b);
}}"""


def write_record(record: Struct) -> str:
    """A definition is a class, so that `new` gives its defaults."""
    own, is_def = pascal(record.name), record.name in DEFS
    public, native, reads, writes, frees = [], [], [], [], []
    for field in record.fields:
        name, kind = pascal(field.name), public_type(field.type)
        if field.form == Form.ARRAY:
            kind = "byte[]"
            native.append(f"public byte* {name}; public UIntPtr Count;")
            reads.append(f"made.{name} = new ReadOnlySpan<byte>({name}, (int)Count).ToArray();")
        else:
            native.append(f"public {native_type(field)} {name};")
            reads.append(f"made.{name} = {to_public(field, name)};")
            if field.form == Form.TEXT:
                kind += "?" if is_def else ""
                writes.append(f"{name} = Marshal.StringToCoTaskMemUTF8({to_native(field, 'given.' + name)});")
                frees.append(f"Marshal.FreeCoTaskMem({name});")
            else:
                writes.append(f"{name} = {to_native(field, 'given.' + name)};")
        public.append(f"{summary(field.doc)}public {kind} {name};")
    if is_def:
        public.append(f"public unsafe {own}() {{ Native{own} native = default; var made = this;\n"
                      f"Errors.Check(Native.windup_{record.name}_init(&native, (UIntPtr)sizeof(Native{own})));\n"
                      "native.Fill(made); }")
        native.append(f"public void Fill({own} made) {{ {' '.join(reads)} }}")
    else:
        native.append(f"public {own} Read() {{ {own} made; {' '.join(reads)} return made; }}")
    if any(part.type == record.name for each in FUNCTIONS for part in each.inputs):
        native.append(f"public Native{own}(in {own} given) {{ {' '.join(writes)} }}")
        native.append(f"public void Free() {{ {' '.join(frees)} }}")
    return "\n".join([f"{summary(record.doc)}public {'sealed class' if is_def else 'partial struct'} {own} {{",
                      *public, "}", f"internal unsafe struct Native{own} {{", *native, "}"])


def write_extern(function: Function) -> str:
    parameters = []
    for part in [*function.inputs, *filter(None, [function.output])]:
        kind, name, star = native_type(part), camel(part.name), "*" if part.is_output else ""
        if not part.is_output and part.form == Form.TEXT:
            kind = "[MarshalAs(UnmanagedType.LPUTF8Str)] string"
        elif not part.is_output and part.type in HANDLES and function.method != "destroy":
            kind = pascal(part.type)
        parameters.append({
            Form.STRUCT: f"{kind}* {name}, UIntPtr {name}Size",
            Form.ARRAY: f"{kind}*{star} {name}, UIntPtr{star} count",
            Form.STRUCTS: f"{kind}** {name}, UIntPtr size, UIntPtr* count",
        }.get(part.form, f"{kind}{star} {name}"))
    return ("[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]\n"
            f"public static extern Result windup_{function.name}({', '.join(parameters)});")


class Method:
    """The pieces of one call, from the public parameters to the native call."""

    def __init__(self, function: Function) -> None:
        self.parameters: list[str] = []
        self.arguments: list[str] = []
        self.before: list[str] = []
        self.after: list[str] = []
        self.fields: list[str] = []
        self.pinned = ""
        self.returns, self.value = "void", ""
        for part in function.inputs:
            self.add_input(part, function)
        if function.output:
            self.add_output(function.output, camel(function.method))
        self.call = "\n".join([*self.before, "Result result;", f"{self.pinned}result = Native.windup_{function.name}"
                               f"({', '.join(self.arguments)});", *self.after])

    def add_input(self, part: Part, function: Function) -> None:
        kind, name = public_type(part.type), camel(part.name)
        if part.type == function.owner:
            self.arguments.append("this")
        elif part.form == Form.STRUCT:
            is_def = part.type in DEFS
            self.parameters.append(f"{kind}? {name} = null" if is_def else f"in {kind} {name}")
            self.before.append(f"var given = new Native{kind}({name}{f' ?? new {kind}()' if is_def else ''});")
            self.arguments.append(f"&given, (UIntPtr)sizeof(Native{kind})")
            self.after.append("given.Free();")
        elif part.form == Form.ARRAY:
            self.parameters.append(f"ReadOnlySpan<{kind}> {name}")
            self.pinned = f"fixed ({kind}* first = &MemoryMarshal.GetReference({name})) "
            self.arguments.append(f"first, (UIntPtr){name}.Length")
        else:
            self.parameters.append(f"{kind} {name}" + (" = default" if name in OPTIONAL else ""))
            self.arguments.append(to_native(part, name))

    def add_output(self, part: Part, field: str) -> None:
        kind, native = public_type(part.type), native_type(part)
        if part.form not in (Form.ARRAY, Form.STRUCTS):
            is_struct = part.form == Form.STRUCT
            self.before.append(f"{native} answer = default;")
            self.arguments.append(f"&answer, (UIntPtr)sizeof({native})" if is_struct else "&answer")
            self.returns, self.value = kind, "answer.Read()" if is_struct else to_public(part, "answer")
            return
        # Debian's Mono cannot run the C# compiler's code for indexing a ReadOnlySpan. The list is a copy anyway.
        self.returns = f"Span<{kind}>"
        self.fields.append(f"private readonly Buffer<{kind}> {field}List = new();")
        self.before.append(f"{native}* items = null; UIntPtr count = default;")
        if part.form == Form.ARRAY:
            self.arguments.append("&items, &count")
            self.value = f"{field}List.Copy(new ReadOnlySpan<{kind}>(items, (int)count))"
        else:
            self.arguments.append(f"&items, (UIntPtr)sizeof({native}), &count")
            self.after.append(f"var list = {field}List.Take((int)count);\nfor (int i = 0; i < list.Length; ++i) "
                              "list[i] = items[i].Read();")
            self.value = "list"


def write_method(function: Function) -> str:
    method, name, doc = Method(function), pascal(function.method), summary(function.doc)
    parameters = ", ".join(method.parameters)
    if function.method == "create":
        kept = "parent = world;" if function.inputs and function.inputs[0].type == "world" else ""
        return (f"{doc}public {pascal(function.owner)}({parameters}) {{\n{method.call}\n"
                f"Errors.Check(result); SetHandle(answer); {kept} }}")
    static, value, alive = "", method.value, "GC.KeepAlive(this);"
    if function.makes_owner:
        static, value, alive = "static ", f"new {method.returns}(answer)", ""
    ending = f"var read = {value}; {alive} return read;" if value else ""
    lines = [*method.fields, f"{doc}public {static}{method.returns} {name}({parameters}) {{", method.call,
             f"Errors.Check(result); {ending} }}"]
    if function.name in ORDINARY:
        ordinary = pascal(ORDINARY[function.name])
        out = [f"[MaybeNullWhen(false)] out {method.returns} found"] if value else []
        lines += [summary(f"As `{name}`, but false in place of an exception for `Result.{ordinary}`."),
                  f"public {static}bool Try{name}({', '.join(method.parameters + out)}) {{", method.call,
                  f"bool isDone = Errors.Passes(result, Result.{ordinary});",
                  f"found = isDone ? {value} : default; {alive}" if value else "", "return isDone; }"]
    return "\n".join(lines)


def write_handle(handle: str) -> str:
    own = pascal(handle)
    methods = [write_method(each) for each in methods_of(handle) if each.method != "create_in"]
    return "\n".join([f"{summary(HANDLES[handle])}public sealed unsafe partial class {own} : Handle {{",
                      f"private {own}(IntPtr made) => SetHandle(made);",
                      f"protected override bool ReleaseHandle() => Native.windup_{handle}_destroy(handle) == 0;",
                      *methods, "}"])


def main() -> None:
    enums = [summary(each.doc) + f"public enum {pascal(each.name)} {{\n"
             + "".join(f"{summary(doc)}{pascal(value)},\n" for value, doc in each.values.items()) + "}"
             for each in ENUMS.values()]
    pathlib.Path(sys.argv[1]).write_text("\n".join([
        "// <auto-generated/> by examples/bindings/generate/csharp.py", "#nullable enable",
        "#pragma warning disable CS0649, CS1591", "using System;", "using System.Diagnostics.CodeAnalysis;",
        "using System.Runtime.InteropServices;", "namespace Windup {",
        *enums, *map(write_id, IDS), *map(write_record, RECORDS), *map(write_handle, HANDLES),
        "internal static unsafe partial class Native {", *map(write_extern, FUNCTIONS), "}", "}", ""]))


if __name__ == "__main__":
    main()
