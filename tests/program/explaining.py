"""What `check` finds, and what `run` says of things that did not happen."""

import json
import unittest

from program_case import Case, strike

HURT = {"do": "damage", "amount": 42}
BLAST = {"shape": "circle", "radius": 2}
MARK = {"id": 1, "key": "mark"}
HELP = {**MARK, "triggers": [{"on": "assist"}]}

PROC = {
    "content": {"format": 1, "skills": [strike("bolt", 1, HURT), {"id": 2, "key": "ignite", "level": 1, "passive": "ignite"},
                                        strike("rend", 3, HURT, requires=["ignite"])],
                "statuses": [{"id": 1, "key": "ignite", "triggers": [{"on": "hit", "if": "event.amount > 50"}]}]},
    "actors": [{"name": "ann", "ranks": {"ignite": 1}}, {"name": "imp", "team": 2}],
    "script": [{"at_ms": 1500, "actor": "ann", "press": "bolt"}, {"at_ms": 1600, "actor": "imp", "press": "rend"},
               {"at_ms": 1700, "actor": "imp", "probe": True}],
    "until_ms": 2000,
}


class Slips(Case):
    def check(self, **parts):
        return self.call("check", self.write("c.json", {"format": 1, **parts}))

    def test_what_is_seldom_meant_gets_a_warning_and_its_fix_gets_none(self):
        def zone(**more):
            return {"skills": [strike("a", 1, {"do": "zone", "area": BLAST, "every_ms": 500, "effects": [HURT], **more})]}

        def aimed(area):
            return {"skills": [strike("a", 1, target="point", hits=[{"area": area, "effects": [HURT]}])]}

        def stacked(**more):
            return {"statuses": [{**MARK, **more}], "skills": [strike("a", 1, {"do": "apply", "status": "mark", "stacks": 3})]}

        for words, slip, fixed in [
            ('did you mean "stunned"', {"statuses": [{**MARK, "tags": ["stun"]}]}, {"statuses": [{**MARK, "tags": ["stunned"]}]}),
            ('did you mean "stunned"', {"statuses": [{**MARK, "tags": ["stuned"]}]}, {"statuses": [{**MARK, "tags": ["stance", "undead", "risen", "robot"]}]}),
            ('did you mean "immovable"', {"npcs": [{**MARK, "tags": ["imovable"]}]}, {"npcs": [{**MARK, "tags": ["immovable"]}]}),
            ('no "assist_ms"', {"statuses": [HELP]}, {"statuses": [HELP], "rules": {"assist_ms": 5000}}),
('"distance" is 0', {"skills": [strike("a", 1, target="point", cast_ms="50 * distance")]},
             {"skills": [strike("a", 1, target="chosen", cast_ms="50 * distance")]}),
('"max_stacks" is 1', stacked(), stacked(max_stacks=3)),
            ("never run out", {"skills": [strike("a", 1, HURT, charges=3)]},
             {"skills": [strike("a", 1, HURT, charges=3, cooldown_ms=900)]}),
            ("pulses once", zone(), zone(times=4)),
            ('"centre": "point"', aimed(BLAST), aimed({**BLAST, "centre": "point"})),
        ]:
            with self.subTest(words):
                done = self.check(**slip)
                self.assertEqual(done.returncode, 0)
                self.assertRegex(done.stdout, "warning: .*" + words)
                done = self.check(**fixed)
                self.assertEqual((done.returncode, "warning" in done.stdout), (0, False))

    def test_what_cannot_work_is_an_error(self):
        shot = {"do": "launch", "speed": 9, "range": 30}
        for words, slip in [
            ("needs someone struck", {"skills": [strike("a", 1, HURT, target="direction")]}),
            ("needs someone struck", {"skills": [strike("a", 1, {**shot, "end_effects": [HURT]})]}),
            ('no "count"', {"items": [{**MARK, "slot": "belt"}], "skills": [strike("a", 1, {"do": "restock", "item": "mark"})]}),
        ]:
            with self.subTest(words):
                done = self.check(**slip)
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stdout + done.stderr, "error: .*" + words)
        self.assertEqual(self.check(skills=[strike("a", 1, {**HURT, "to": "source"}, target="direction")]).returncode, 0)


class Why(Case):
    def test_the_trace_adds_lines_in_their_place_and_changes_no_other(self):
        plain = self.output("run", self.write("s.json", PROC)).splitlines()
        traced = self.output("run", "s.json", "--why").splitlines()
        line = '    1.500 s  ann: ignite skipped: "event.amount > 50" is false (event.amount is 42); on hit; target imp'
        refusal = "    1.600 s  imp: rend skipped: condition: requires ignite"
        self.assertEqual(traced, plain[:3] + [line] + plain[3:5] + [refusal] + plain[5:])
        self.assertIn("    1.600 s  imp is refused rend: condition (requires ignite)", plain)

    def test_expectations_do_not_count_the_trace(self):
        self.write("s.json", {**PROC, "expect": [{"match": {"actor": "ann"}, "count": 3}]})
        entries = [json.loads(line) for line in self.output("run", "s.json", "--why", "--jsonl").splitlines()]
        self.assertEqual([(each["kind"], each["what"], each.get("on")) for each in entries if each["event"] == "skipped"],
                         [("trigger", "ignite", "hit"), ("choice", "rend", None)])

    def test_a_failed_expectation_shows_the_nearest_entry(self):
        for match, nearest in [({"event": "damaged", "actor": "imp", "amount": 40}, '"amount":42,"event":"damaged"'),
                               ({"event": "probe", "health": 60}, '{"event":"probe","health":58,"t":1700}')]:
            done = self.call("run", self.write("s.json", {**PROC, "expect": [{"match": match, "count": 1}]}))
            self.assertEqual(done.returncode, 1)
            self.assertIn(nearest, done.stderr.partition("the nearest entry is")[2])
        done = self.call("run", self.write("s.json", {**PROC, "expect": [{"match": {"event": "damaged"}, "count": 0}]}))
        self.assertEqual((done.returncode, "nearest" in done.stderr), (1, False))


unittest.main()
