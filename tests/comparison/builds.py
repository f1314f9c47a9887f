"""Builds the programs that are compared, and keeps each until its sources change."""

import hashlib
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "build" / "compare"
COMPILER = os.environ.get("CXX", "g++")


def digest_of(*paths: Path) -> str:
    """Of these files, and of the files below these folders."""
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


@dataclass(frozen=True)
class Version:
    """One version of the library with its own driver, and the folder that its programs go in."""

    name: str
    root: Path
    include: Path
    out: Path

    def program(self, kind: str) -> Path:
        """Builds the driver for the `grid` world or the `own` one, or the `windup` program."""
        tests, cli = self.root / "tests", self.root / "examples" / "cli"
        flags = ["-DWINDUP_COMPILED"] + ["-DCOMPARE_OWN_WORLD"] * (kind == "own")
        source = tests / "comparison" / "driver.cpp"
        reads = [*source.parent.glob("*.?pp"), tests / "support"]
        if kind == "windup":
            source = self._source(kind, "".join(f'#include "{f}"\n' for f in sorted(cli.glob("*.cpp"))))
            reads = [cli]
        library = self._source("library", "#define WINDUP_IMPLEMENTATION\n#include <windup/windup.hpp>\n")
        parts = [self._compile("library", library, [], []), self._compile(kind, source, flags, reads)]
        program = self.out / kind
        if not program.exists() or any(p.stat().st_mtime > program.stat().st_mtime for p in parts):
            subprocess.run([COMPILER, *parts, "-lfmt", "-lcsv", "-pthread", "-o", program], check=True)
        return program

    def _source(self, name: str, text: str) -> Path:
        self.out.mkdir(parents=True, exist_ok=True)
        (self.out / f"{name}.cpp").write_text(text)
        return self.out / f"{name}.cpp"

    def _compile(self, name: str, source: Path, flags: list[str], reads: list[Path]) -> Path:
        made, stamp = self.out / f"{name}.o", self.out / f"{name}.stamp"
        command = [COMPILER, "-std=c++20", *flags, f"-I{self.include}", "-c", str(source)]
        wanted = f"{command} {digest_of(self.include, *reads)}"
        if not (made.exists() and stamp.exists() and stamp.read_text() == wanted):
            print(f"compiling {name} for {self.name}", file=sys.stderr)
            stamp.unlink(missing_ok=True)
            launcher = ["ccache"] if shutil.which("ccache") else []
            subprocess.run([*launcher, *command, "-o", made], check=True)
            stamp.write_text(wanted)
        return made


def committed(commit: str) -> Version:
    git = ["git", "-C", str(ROOT)]
    full = subprocess.check_output(
        [*git, "rev-parse", "--verify", f"{commit}^{{commit}}"], text=True
    ).strip()
    out = CACHE / full
    source = out / "source"
    if not source.exists():
        partial = out / "partial"
        partial.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output([*git, "archive", full, "include", "examples", "tests"])
        subprocess.run(["tar", "-x", "-C", partial], input=archive, check=True)
        partial.rename(source)
    return Version(full[:7], source, source / "include", out)


def working_tree(include: Path) -> Version:
    include = include.resolve()
    out = CACHE / ("today" if include == ROOT / "include" else "other")
    return Version("today", ROOT, include, out)
