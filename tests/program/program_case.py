"""What the tests of the windup program share. Its path is the script's first argument."""

import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

PROGRAM = os.path.abspath(sys.argv.pop(1))
ROOT = pathlib.Path(__file__).resolve().parents[2]
DEMO = ROOT / "examples" / "demo"


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def write(self, name, data):
        data = data if isinstance(data, (str, bytes)) else json.dumps(data)
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def call(self, *arguments, stdout=subprocess.PIPE, **more):
        return subprocess.run([PROGRAM, *arguments], cwd=self.folder, stdout=stdout, stderr=subprocess.PIPE,
                              encoding="utf-8", timeout=300, **more)

    def output(self, *arguments):
        done = self.call(*arguments)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def refused(self, pattern, *arguments):
        before = self.files()
        done = self.call(*arguments)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        self.assertRegex(done.stderr, pattern)
        self.assertEqual(self.files(), before)

    def record(self):
        """What the report r.html draws from."""
        return json.loads(re.search(r'id="record"[^>]*>(.*?)</script>', self.read("r.html").decode())[1])

    def hashes(self, path):
        return re.search(r"hash .*", self.output("check", path))[0]


def strike(key, number, *effects, **more):
    return {"id": number, "key": key, "level": 1, "reach": 20, "hits": [{"effects": list(effects)}], **more}


JAB = {
    "content": {"format": 1, "constants": {"hurt": 10, "wait": 1000}, "skills": [
        strike("jab", 1, {"do": "damage", "amount": "hurt"}, cooldown_ms="wait", cast_ms="wait / 2")]},
    "actors": [{"name": "ann", "ranks": {"jab": 2}, "priority": [{"skill": "jab"}]}, {"name": "imp", "team": 2}],
    "until_ms": 20000,
}

FIRE = {"format": 1, "constants": {"burn": 3}, "resources": [{"key": "mana", "max": 9}],
        "statuses": [{"id": 1, "key": "hot", "duration_ms": "burn"}],
        "skills": [strike("fireball", 1, {"do": "damage", "amount": 10}, cooldown_ms=6000, cost={"mana": 2})]}
