"""Fails if a shell script uses what macOS lacks: anything after bash 3.2, or an option that is only GNU's.

It reads the scripts, since no package of that bash is to be had on Linux.
"""

import pathlib
import re
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]

# Each pattern, with a line that it must catch.
ABSENT = {
    r"\b(declare|local|typeset) +-\w*[Aglnu]": "declare -A counts",
    r"\b(mapfile|readarray|coproc)\b": "mapfile -t lines",
    r"\$\{\w+(\[.*?\])?(,|\^|@[A-Za-z])": "echo ${name,,}",
    r"\$\{\w+\[-\d": "echo ${all[-1]}",
    r"\{\w+\.\.\w+\.\.\w+\}": "echo {1..9..2}",
    r"\|&|&>>|;;?&": "make |& tee log",
    r"\bwait -n\b|\[\[ -v |\$\{?(EPOCH|BASHPID)": "wait -n",
    r"\bshopt -s (globstar|lastpipe|inherit_errexit)": "shopt -s globstar",
    r"\brealpath +-|\bsed +-i |\bgrep +-\w*P|\bnproc\b": "sed -i s/a/b/ file",
    r"\[\[ \$\([^)]*\bwc -l\)": "[[ $(ls | wc -l) == 1 ]]",
}


def faults(text: str) -> list[tuple[int, str]]:
    """Under `set -u`, that bash takes an empty array for an unset variable."""
    may_be_empty = re.findall(r'(\w+)=\((?:"\$\{?@[^"]*")?\)', text) + re.findall(r"read -r?a (\w+)", text)
    patterns = [*ABSENT, *(rf'\$\{{{name}\[[@*]\]\}}' for name in set(may_be_empty))]
    return [(number, found[0]) for number, line in enumerate(text.splitlines(), 1)
            for pattern in patterns if (found := re.search(pattern, line))]


def main() -> int:
    for line in [*ABSENT.values(), 'a=(); "${a[@]}" true', 'a=("$@"); echo "${a[*]}"']:
        assert faults(line), line
    files = [path for folder in (".ci", "bench", "docs", "examples", "tests")
             for path in sorted((ROOT / folder).rglob("*")) if path.is_file()]
    scripts = [path for path in files if path.suffix == ".sh" or re.match(rb"#!.*sh\n", path.read_bytes())]
    found = [f"{path.relative_to(ROOT)}:{number}: {what} fails on macOS"
             for path in scripts for number, what in faults(path.read_text())]
    print(*found, f"{len(scripts)} scripts", sep="\n")
    return 1 if found or not scripts else 0


sys.exit(main())
