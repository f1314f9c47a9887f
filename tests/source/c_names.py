"""Fails unless each enum of the C API has the values of the C++ one that its comment names."""

import pathlib
import re

ROOT = pathlib.Path(__file__).resolve().parents[2] / "include" / "windup"

cpp = re.sub("//.*", "", "".join(path.read_text() for path in ROOT.rglob("*.hpp")))
names = (ROOT / "c" / "names.h").read_text()
mirrors = re.findall(r"`windup::(\w+)`.*?enum {(.*?)}", names, re.DOTALL)
assert len(mirrors) == names.count("enum {") > 0
for name, body in mirrors:
    theirs = re.findall(r"\w+", re.findall(rf"enum class {name} : std::uint8_t {{([^}}]*)}}", cpp)[0])
    ours = [word.lower() for word in re.findall(r"WINDUP_[A-Z]+_(\w+),", body)]
    assert ours == theirs, f"names.h differs from {name}: {set(ours) ^ set(theirs) or 'in order'}"
