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
DRIVER = ROOT / "tests" / "comparison" / "driver.cpp"
COMPILER = os.environ.get("CXX", "g++")


def digest_of(*paths: Path) -> str:
    """Of these files, and of the files below these folders."""
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def driver_sources() -> list[Path]:
    shared = ["dice", "random_content", "random_effects", "state_text"]
    return sorted(DRIVER.parent.glob("*.?pp")) + [
        ROOT / "tests" / "support" / f"{name}.hpp" for name in shared
    ]


@dataclass(frozen=True)
class Version:
    """One version of the library, and the folder that its programs go in."""

    name: str
    include: Path
    cli: Path
    out: Path

    def program(self, kind: str) -> Path:
        """Builds the driver for the `grid` world or the `own` one, or the `windup` program."""
        if kind == "own":
            flags = ["-O0", "-DCOMPARE_OWN_WORLD"]
            parts = [self._compile(kind, DRIVER, flags, driver_sources())]
        else:
            source = DRIVER if kind == "grid" else self.cli / "main.cpp"
            reads = driver_sources() if kind == "grid" else [self.cli]
            flags = ["-O0", "-DWINDUP_COMPILED"]
            parts = [self._library(), self._compile(kind, source, flags, reads)]
        program = self.out / kind
        if not program.exists() or any(p.stat().st_mtime > program.stat().st_mtime for p in parts):
            subprocess.run([COMPILER, *parts, "-lfmt", "-pthread", "-o", program], check=True)
        return program

    def _library(self) -> Path:
        source = self.out / "library.cpp"
        if not source.exists():
            self.out.mkdir(parents=True, exist_ok=True)
            source.write_text("#define WINDUP_IMPLEMENTATION\n#include <windup/windup.hpp>\n")
        return self._compile("library", source, ["-O0"], [])

    def _compile(self, name: str, source: Path, flags: list[str], reads: list[Path]) -> Path:
        made, stamp = self.out / f"{name}.o", self.out / f"{name}.stamp"
        command = [COMPILER, "-std=c++20", *flags, f"-I{self.include}", "-c", str(source)]
        wanted = f"{command} {digest_of(self.include, *reads)}"
        if not (made.exists() and stamp.exists() and stamp.read_text() == wanted):
            print(f"compiling {name} for {self.name}", file=sys.stderr)
            self.out.mkdir(parents=True, exist_ok=True)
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
        archive = subprocess.check_output([*git, "archive", full, "include", "examples"])
        subprocess.run(["tar", "-x", "-C", partial], input=archive, check=True)
        partial.rename(source)
    return Version(full[:7], source / "include", source / "examples" / "cli", out)


def working_tree(include: Path) -> Version:
    include = include.resolve()
    out = CACHE / ("today" if include == ROOT / "include" else "other")
    return Version("today", include, ROOT / "examples" / "cli", out)
