"""sweep.py LIBRARY CONTENT: spoils each argument of each call in the headers, and expects a clean error."""

import ctypes
import sys

from header import DEFS, ENUMS, FUNCTIONS, HANDLES, STRUCTS, Form

library = ctypes.CDLL(sys.argv[1])
library.windup_last_error.restype = ctypes.c_char_p
RESULTS = list(ENUMS["result"].values)
PLAIN = {"bool": ctypes.c_bool, "uint8_t": ctypes.c_uint8, "int32_t": ctypes.c_int32, "uint32_t": ctypes.c_uint32,
         "int64_t": ctypes.c_int64, "uint64_t": ctypes.c_uint64,
         **dict.fromkeys(["double", "seconds", "metres"], ctypes.c_double), **dict.fromkeys(ENUMS, ctypes.c_int32),
         **dict.fromkeys([*HANDLES, "char"], ctypes.c_void_p)}
TEXTS = {"path": sys.argv[2], "faction": "town", "content_find_skill": "kick", "content_find_status": "burning",
         "content_find_item": "flask", "world_resource": "mana", "world_attribute": "speed", "world_global": "tide",
         "world_set_global": "tide", "world_set_attribute": "speed", "world_set_terrain": "{}",
         "world_give": '{"do": "kill"}'}
size = ctypes.c_size_t


def type_for(name):
    if name not in PLAIN:
        fields = [(each.name, ctypes.c_void_p * 2 if each.form == Form.ARRAY else type_for(each.type))
                  for each in STRUCTS[name].fields]
        PLAIN[name] = type(name, (ctypes.Structure,), {"_fields_": fields})
    return PLAIN[name]


class Stage:
    """A live handle of each kind, an actor and a client's id, each made when it is first asked for."""

    MAKERS = {"content": "content_load", "actor_id": "world_spawn_npc", "client_id": "server_add_client"}

    def __init__(self):
        self.made = {}

    def get(self, kind):
        if kind not in self.made:
            name = self.MAKERS.get(kind, f"{kind}_create")
            self.made[kind] = self.answer_of(next(each for each in FUNCTIONS if each.name == name))
            if kind == "files":
                library.windup_files_add_path(self.made[kind], sys.argv[2].encode())
        return self.made[kind]

    def answer_of(self, function):
        arguments = [good for good, *_ in self.arguments_for(function)]
        assert getattr(library, f"windup_{function.name}")(*arguments) == 0, library.windup_last_error()
        return type_for(function.output.type).from_buffer(arguments[-1])

    def arguments_for(self, function):
        """For each, a good value and then bad ones."""
        for part in function.inputs:
            yield from self.input_for(part, function)
        if out := function.output:
            yield ctypes.create_string_buffer(1024), None
            if out.form in (Form.STRUCT, Form.STRUCTS):
                yield size(ctypes.sizeof(type_for(out.type))), size(4), size(-1)
            if out.form in (Form.ARRAY, Form.STRUCTS):
                yield ctypes.pointer(size()), None

    def input_for(self, part, function):
        kind = type_for(part.type)
        if part.form == Form.TEXT:
            yield TEXTS.get(part.name, TEXTS.get(function.name, "wolf")).encode(), None
        elif part.form == Form.STRUCT:
            value = kind()
            if part.type in DEFS:
                getattr(library, f"windup_{part.type}_init")(ctypes.pointer(value), size(ctypes.sizeof(kind)))
            yield ctypes.pointer(value), None
            yield size(ctypes.sizeof(kind)), size(4), size(-1)
        elif part.form == Form.ARRAY:
            yield (kind * 2)(), None
            yield size(2), size(-1)
        elif part.type in HANDLES:
            stale = Stage().get(part.type)
            getattr(library, f"windup_{part.type}_destroy")(stale)
            other = self.get("files" if part.type == "hotbar" else "hotbar")
            yield self.get(part.type), None, stale, other
        elif part.type in self.MAKERS:
            yield self.get(part.type),
        elif kind is ctypes.c_double:
            yield kind(1), kind(float("nan")), kind(float("inf")), kind(-1e300)
        elif part.type == "vec3":
            yield kind(), kind(0, 0, float("nan")), kind(1e300)
        elif part.type == "aim":
            yield kind(1, self.get("actor_id")), kind(-1), kind(2, vector=type_for("vec3")(float("nan")))
        else:
            yield kind(1),


calls = 0
# A space has tests of its own.
for function in (each for each in FUNCTIONS if each.name != "world_create_in"):
    call = getattr(library, f"windup_{function.name}")
    choices = list(Stage().arguments_for(function))
    good = [first for first, *_ in choices]
    for index, (_, *spoiled) in enumerate(choices):
        for bad in spoiled:
            result = RESULTS[call(*good[:index], bad, *good[index + 1:])]
            cause = library.windup_last_error().decode()
            assert result in ("BAD_ARGUMENT", "BAD_HANDLE", "SHORT_BUFFER"), (function.name, index, bad, result, cause)
            assert cause.startswith(f"windup_{function.name}: "), (function.name, cause)
            calls += 1
    # So each of those errors came from its own argument, and left the handles usable.
    assert RESULTS[call(*good)] in ("OK", "REFUSED", "BAD_DATA"), library.windup_last_error()
assert calls > len(FUNCTIONS)
print(calls, "bad calls")
