"""Reads the C API's headers, which are the one table that the bindings are made from."""

import dataclasses
import enum
import pathlib
import re

HEADERS = pathlib.Path(__file__).resolve().parents[3] / "include" / "windup" / "c"

# The calls whose failure is part of ordinary play, and the result that says so.
ORDINARY = {
    "content_compile": "BAD_DATA",
    **dict.fromkeys(["content_skill", "content_status", "content_item", "content_npc"], "NOT_FOUND"),
    **dict.fromkeys(["world_actor", "world_brain", "world_submit", "world_revive", "world_train", "server_report",
                     "client_say"], "REFUSED"),
}
# The ids that may be left out.
OPTIONAL = ["source", "credited"]


class Form(enum.Enum):
    VALUE = enum.auto()
    TEXT = enum.auto()
    STRUCT = enum.auto()  # A pointer and a size.
    ARRAY = enum.auto()  # A pointer and a count.
    STRUCTS = enum.auto()  # A pointer, a size and a count.


@dataclasses.dataclass
class Part:
    """A field or a parameter, with the size or count that follows it. Types have no `windup_`."""

    name: str
    type: str
    form: Form
    is_output: bool = False
    doc: str = ""


@dataclasses.dataclass
class Struct:
    name: str
    doc: str
    fields: list[Part]


@dataclasses.dataclass
class Enum:
    name: str
    doc: str
    values: dict[str, str]


@dataclasses.dataclass
class Function:
    name: str
    doc: str
    inputs: list[Part]
    output: Part | None

    @property
    def owner(self) -> str:
        return self.name.split("_")[0]

    @property
    def method(self) -> str:
        return self.name.split("_", 1)[1]

    @property
    def makes_owner(self) -> bool:
        return self.output is not None and self.output.type == self.owner


# The first that matches says what a declaration is. T is its type, and N its name.
PATTERNS = [
    (r"const char\*\* N", Form.TEXT, True),
    (r"const char\* N", Form.TEXT, False),
    (r"const T\*\* N, size_t size, size_t\* count", Form.STRUCTS, True),
    (r"const T\*\* N, size_t\* count", Form.ARRAY, True),
    (r"const T\* N[,;] size_t count", Form.ARRAY, False),
    (r"const T\* N, size_t \w*size", Form.STRUCT, False),
    (r"T\* N, size_t size", Form.STRUCT, True),
    (r"T\* N", Form.VALUE, True),
    (r"T N", Form.VALUE, False),
]
DOC = r"((?:/// .*\n)*)"


def read_doc(lines: str) -> str:
    return " ".join(line[4:] for line in lines.splitlines())


def read_parts(text: str) -> list[Part]:
    parts = []
    while text:
        for pattern, form, is_output in PATTERNS:
            filled = pattern.replace("T", r"(?:windup_)?(?P<type>\w+)").replace("N", r"(?P<name>\w+)")
            if found := re.match(DOC + filled.replace(" ", r"\s+") + r"(?:[,;]\s*|$)", text):
                kind = found.groupdict().get("type", "char")
                parts.append(Part(found["name"], kind, form, is_output, read_doc(found[1])))
                text = text[found.end():]
                break
        else:
            raise ValueError(f"the bindings have no form for: {text}")
    return parts


def read_function(doc: str, name: str, parameters: str) -> Function:
    inputs = read_parts(parameters)
    output = inputs.pop() if inputs[-1].is_output else None
    return Function(name, read_doc(doc), inputs, output)


def read_enum(doc: str, name: str, body: str) -> Enum:
    prefix = "WINDUP_" if name == "result" else "WINDUP_[A-Z]+_"
    values = re.findall(DOC + prefix + r"(\w+),", body)
    return Enum(name, read_doc(doc), {value: read_doc(about) for about, value in values})


SOURCE = re.sub(r"(?m)^ +", "", "".join(path.read_text() for path in sorted(HEADERS.glob("*.h"))))

HANDLES = {name: read_doc(doc) for doc, name in re.findall(DOC + r"typedef struct \w+_tag\* windup_(\w+);", SOURCE)}
ENUMS = {found[1]: read_enum(*found)
         for found in re.findall(DOC + r"typedef int32_t windup_(\w+);\nenum {\n([^}]*)}", SOURCE)}
# A space is a table of callbacks, which each binding fills in its own way.
STRUCTS = {name: Struct(name, read_doc(doc), read_parts(body))
           for doc, name, body in re.findall(DOC + r"typedef struct windup_(\w+) {\n((?s:.*?))\n} windup_", SOURCE)
           if name != "space"}
FUNCTIONS = [read_function(*found)
             for found in re.findall(DOC + r"WINDUP_C_API\s+windup_result\s+windup_(\w+)\(\s*([^)]*)\);", SOURCE)]

IDS = [name for name in STRUCTS if name.endswith("_id")]
# The structs that can grow, which leaves out those that pass by value.
RECORDS = [each for name, each in STRUCTS.items() if name not in [*IDS, "vec3", "aim"]]
DEFS = [each.name.removesuffix("_init") for each in FUNCTIONS if each.name.endswith("_def_init")]


def methods_of(handle: str) -> list[Function]:
    return [each for each in FUNCTIONS if each.owner == handle and each.method not in ("def_init", "destroy")]


def pascal(name: str) -> str:
    return name.title().replace("_", "")
