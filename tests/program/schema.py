"""tests/program/schema.py WINDUP: the schemas in docs are current, and agree with the loader."""

import copy
import json
import pathlib
import re
import subprocess
import sys
import tempfile

import jsonschema

PROGRAM = sys.argv[1]
ROOT = pathlib.Path(__file__).resolve().parents[2]
STRING = r'("(?:\\.|[^"\\])*")'


def read(path):
    text = re.sub(STRING + r"|//[^\n]*|/\*.*?\*/", r"\1", path.read_text("utf-8-sig"), flags=re.S)
    return json.loads(re.sub(STRING + r"|,(?=\s*[\]}])", r"\1", text))


def validator(kind):
    printed = subprocess.run([PROGRAM, "schema", kind], capture_output=True, check=True).stdout
    schema = json.loads(printed)
    kept = ROOT / "docs" / "schema" / f"{kind}.schema.json"
    assert read(kept) == schema, f"run: windup schema {kind} > {kept}"
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def places(value, path=()):
    """The path of every value inside this one."""
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key), child
        yield from places(child, (*path, key))


def spoiled_copies(whole):
    """For each kind of place, one copy with a value of a wrong type, and one with a misspelt key."""
    seen = set()
    for path, value in places(whole):
        kind = tuple(key for key in path[-3:] if isinstance(key, str))
        if kind in seen:
            continue
        seen.add(kind)
        for wrong in ([[[[]]]], {"novelty": {}}):
            # Each definition is checked by itself, since the whole file is slow to check.
            made = copy.deepcopy(whole)
            holder = made
            for key in path[:-1]:
                holder = holder[key]
            holder[path[-1]] = {**value, **wrong} if isinstance(value, dict) and isinstance(wrong, dict) else wrong
            part = {path[0]: [made[path[0]][path[1]]] if isinstance(path[1:2] and path[1], int) else made[path[0]]}
            yield path, made, {"format": 1, **part}


validators = {kind: validator(kind) for kind in ("content", "scenario")}

files = [path for folder in ("examples", "tests/cases") for path in (ROOT / folder).rglob("*.json")
         if "workbench" not in path.relative_to(ROOT).parts]
assert len(files) > 100
for path in [*files, ROOT / "tests/golden/fight.json"]:
    document = read(path)
    fault = jsonschema.exceptions.best_match(validators["content" if "format" in document else "scenario"].iter_errors(document))
    assert fault is None, f"{path}: {fault}"

# This content uses every key of the format.
spoiled = list(spoiled_copies(read(ROOT / "tests/golden/fight.json")))
assert len(spoiled) > 300
with tempfile.TemporaryDirectory() as folder:
    for number, (path, made, part) in enumerate(spoiled):
        assert not validators["content"].is_valid(part), f"the schema accepts a slip at {path}"
        pathlib.Path(folder, f"{number}.json").write_text(json.dumps(made))
    checked = subprocess.run([PROGRAM, "check", *pathlib.Path(folder).iterdir()], capture_output=True, text=True)
    assert checked.stdout == "", f"the loader accepts what the schema does not: {checked.stdout}"
print(f"{len(files) + 1} files pass, and {len(spoiled)} slips fail both")
