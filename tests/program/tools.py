"""python3 -B tests/program/tools.py WINDUP [TEST...]: flags, sweeps, statistics, diff and patch."""

import copy
import json
import math
import random
import unittest

from program_case import DEMO, FIRE, JAB, ROOT, Case, strike


class WhatIf(Case):
    def sim(self, *arguments):
        return json.loads(self.output("sim", *arguments, "--runs", "2", "--json"))

    def test_sides_go_by_factions(self):
        jab = {"id": 1, "key": "jab", "level": 1, "target": "chosen", "reach": 9,
               "hits": [{"effects": [{"do": "damage", "amount": 999}]}]}
        self.write("town.json", {
            "content": {"format": 1, "factions": [{"key": "town"}, {"key": "thieves", "standing": -999}], "skills": [jab]},
            "actors": [{"name": "hero"}, {"name": "baker", "team": 2, "faction": "town"},
                       {"name": "thief", "faction": "thieves"}],
            "script": [{"at_ms": 500, "actor": "hero", "press": "jab", "target": "thief"}], "until_ms": 1000})
        self.assertEqual(self.sim("town.json")["actors"][0]["time_to_kill_s"]["mean"], 0.5)

    def test_set(self):
        self.write("jab.json", JAB)
        self.assertIn("takes 25 damage", self.output("run", "--set", "hurt=25", "jab.json"))
        for setting in ("hurt=[1,50]", "hurt=[1, 50]", "hurt=050"):
            ann = self.sim("jab.json", "--set", setting, "--set", "wait=3000")["actors"][0]
            self.assertEqual(ann["time_to_kill_s"]["mean"], 3)
        self.assertNotEqual(self.output("check", "jab.json", "--set", "hurt=11"), self.output("check", "jab.json"))
        self.refused("comes to -5, which must not be negative", "check", "jab.json", "--set", "wait=-5")
        for command in ("run", "sim", "check"):
            for setting, message in [("hurts=1", 'no constant "hurts"; did you mean "hurt"'), ("hurt", "NAME=NUMBER"),
                                     ("hurt=15%", "not a number"), ("hurt=[1,000]", "a comma parts"),
                                     ("hurt=0,3", r"ambiguous.* \[10,25\]"), ("hurt=10,25", "ambiguous"),
                                     ("hurt=0x10", "not a number"), ("hurt=1e99", "limit"),
                                     ("hurt=[]", "not a number"), ("hurt=3e9", "limit")]:
                self.refused(message, command, "jab.json", "--set", setting)
        renamed = self.write("renamed.json", json.dumps(JAB).replace("hurt", "harm"))
        self.refused("renamed.json: there is no constant", "sim", "jab.json", "--compare", renamed, "--set", "hurt=1")
        self.refused("given twice", "run", "jab.json", "--set", "hurt=1", "--set", "hurt=2")

    def test_flags_are_decimal(self):
        self.write("jab.json", JAB)
        summary = json.loads(self.output("sim", "jab.json", "--json", "--runs", "010", "--seed", "010",
                                         "--threads", "08", "--tick-hz", "09"))
        self.assertEqual((summary["runs"], summary["first_seed"]), (10, 10))
        self.assertEqual(self.sim("jab.json", "--seed", str(2**64 - 1))["first_seed"], 2**64 - 1)
        for flag in ("--runs", "--seed", "--threads", "--tick-hz"):
            for text in ("0x10", "0b1", "1e1", "1.5", "1,000", "1_000", "-1", " -1", "true", "", str(2**64), str(2**64 + 1)):
                with self.subTest(flag=flag, text=text):
                    self.refused(flag, "sim", "jab.json", flag, text)
        self.refused("from 1 to 1000000", "run", "jab.json", "--tick-hz", str(2**32 + 20))

    def test_an_empty_argument_is_not_taken_for_none(self):
        self.write("jab.json", JAB)
        for command, flag in [("sim", "--compare"), ("sim", "--sweep"), ("run", "--report"), ("export", "-o"),
                              ("replay", "--content")]:
            self.refused("must not be empty", command, "jab.json", flag, "")

    def test_sweep(self):
        self.write("jab.json", JAB)
        points = self.sim("jab.json", "--sweep", "hurt=50:20:12.5")["sweep"]["points"]
        self.assertEqual([(each["value"], each["teams"][0]["time_to_kill_s"]["mean"]) for each in points],
                         [(50, 1), (37.5, 2), (25, 3)])
        text = self.output("sim", "jab.json", "--runs", "2", "--sweep", "hurt=4:5:1", "--report", "r.html")
        self.assertRegex(text, r"runs won, % +0.00 +100.00\n +4 +\|o {60}\|\n +5 +\| {60}o\|")
        self.assertRegex(text, r"team 1 \(ann\), by hurt(.|\n)*ann: % of damage, by hurt +jab\n +4 +100.00")
        self.assertEqual(self.record()["summary"]["plots"][0]["lines"][0]["points"], [[4, 0, 0], [5, 100, 0]])
        for sweep, message in [("hurt=1:2", "NAME=FROM:TO:STEP"), ("hurt=1:2:0", "never gets"), ("hurt=1:x:1", "not a"),
                               ("hurt=0,5:2:1", "not a number"), ("hurt=0x1:2:1", "not a number"), ("hurt=1:1e99:1", "limit"),
                               ("hurt=1:2:-1", "never gets"), ("hurt=0:1:0.0001", "limit of 1000"), ("no=1:2:1", "no const")]:
            self.refused(message, "sim", "jab.json", "--sweep", sweep, "--report", "r.html")
        self.refused("also given", "sim", "jab.json", "--sweep", "hurt=1:2:1", "--set", "hurt=3")
        self.refused("requires --report", "run", "jab.json", "--replay")

    def test_two_scenarios_share_their_seeds(self):
        other = copy.deepcopy(JAB)
        other.update(seed=99, actors=[other["actors"][0], {"name": "ogre", "team": 2, "health": 150}])
        summary = self.sim(self.write("a.json", {**JAB, "seed": 5}), "--compare", self.write("b.json", other))
        self.assertEqual(summary["compared"]["first_seed"], 5)
        self.assertEqual(summary["changes"]["ann"]["time_to_kill_s"]["mean"], 5)
        text = self.output("sim", "a.json", "--compare", "b.json", "--runs", "1", "--report", "r.html")
        self.assertRegex(text, "(?s)imp, only before.*ogre, only after.*team 2")
        self.assertIn("ogre", [line["actor"] for line in self.record()["other"]["lines"]])
        self.assertIn("with b.json", self.record()["caption"])

    def test_healers_tanks_and_summons(self):
        def give(at, actor, source, **effect):
            return {"at_ms": at, "actor": actor, "source": source, "effect": effect}

        scenario = {
            "content": {
                "format": 1,
                "statuses": [{"id": 1, "key": "ward", "per_source": True, "absorb": {"amount": 10}},
                             {"id": 2, "key": "stun", "tags": ["stunned"], "duration_ms": 1010},
                             {"id": 3, "key": "root", "tags": ["rooted"], "duration_ms": 1000}],
                "npcs": [{"id": 1, "key": "wisp", "health": 50, "speed": 0}]},
            "actors": [{"name": "tank"}, {"name": "priest"}, {"name": "druid"}, {"name": "boss", "team": 2}],
            "script": [
                give(0, "priest", "priest", do="summon", npc="wisp"),
                give(100, "tank", "wisp#1", do="apply", status="ward"),
                give(200, "tank", "druid", do="apply", status="ward"),
                give(1000, "tank", "boss", do="damage", amount=14),
                give(1001, "tank", "druid", do="remove", status="ward"),
                give(1002, "tank", "boss", do="damage", amount=30),
                give(2000, "tank", "priest", do="heal", amount=20),
                give(2100, "tank", "wisp#1", do="heal", amount=25),
                give(2200, "boss", "wisp#1", do="damage", amount=7),
                give(2300, "wisp#1", "boss", do="damage", amount=5),
                give(3010, "tank", "boss", do="apply", status="stun"),
                give(3510, "tank", "boss", do="apply", status="root"),
                {"at_ms": 4000, "actor": "tank", "relog": {}},
                give(6000, "tank", "tank", do="apply", status="root"),
                give(10000, "boss", "tank", do="damage", amount=500)],
            "until_ms": 20000}
        for hz in ("1", "144"):
            summary = self.sim(self.write("s.json", scenario), "--tick-hz", hz)
            means = {(actor["name"], key): actor[key]["mean"] for actor in summary["actors"]
                     for key in ("damage", "healing", "overhealing", "absorbs", "damage_taken") if actor[key]["mean"]}
            self.assertEqual(means, {
                ("tank", "damage"): 93, ("tank", "damage_taken"): 30, ("priest", "damage"): 7, ("priest", "healing"): 30,
                ("priest", "overhealing"): 15, ("priest", "absorbs"): 10, ("druid", "absorbs"): 4,
                ("boss", "damage"): 35, ("boss", "damage_taken"): 100})
            self.assertAlmostEqual(summary["actors"][0]["controlled_s"], 1.5)
            self.assertEqual([(team["won"], team["healing_per_s"]["mean"]) for team in summary["teams"]], [(1, 3), (0, 0)])
        self.output("run", "s.json", "--report", "r.html")
        run = self.record()["run"]
        self.assertLessEqual({"Shield", "Healing done, with summons'"}, {line["title"] for line in run["plots"]["lines"]})
        self.assertIn("tank heals 20", run["words"])

    def test_an_actor_counts_for_the_team_that_it_ends_on(self):
        scenario = copy.deepcopy(JAB)
        scenario["actors"].append({"name": "spy", "team": 2, "at": [9, 0]})
        scenario["script"] = [{"at_ms": 500, "actor": "spy", "team": 1}]
        self.assertEqual(self.sim(self.write("s.json", scenario))["teams"][0]["time_to_kill_s"]["mean"], 9)

    def test_a_replay_shows_the_refill_of_a_level_up(self):
        scenario = {"content": {"format": 1, "progression": {"experience": 10, "health": 150}}, "until_ms": 10,
                    "actors": [{"name": "ann"}], "script": [{"actor": "ann", "experience": 10}]}
        self.output("run", self.write("s.json", scenario), "--report", "r.html", "--replay")
        run = self.record()["run"]
        self.assertEqual([run["words"][moment[6]] for moment in run["moments"]], ["ann reaches level 2", "ann heals 50"])

    def test_a_report_changes_no_log(self):
        files = [path for folder in ("tests/cases", "examples") for path in (ROOT / folder).rglob("*.json")
                 if b'"until_ms"' in path.read_bytes() and b'"expect"' in path.read_bytes()]
        self.assertGreater(len(files), 500)
        for path in files:
            with self.subTest(path):
                self.assertEqual(self.output("run", path, "--why", "--report", "r.html"), self.output("run", path, "--why"))

    def drawn(self, effects, script=(), skill=None, **content):
        """The run in which ann gives those effects to imp at once."""
        scenario = {"content": {"format": 1, "skills": [strike("jab", 1, *effects, **(skill or {})), strike("cut", 2)], **content},
                    "actors": [{"name": "ann"}, {"name": "imp", "team": 2, "at": [8, 0]}], "until_ms": 30000,
                    "script": [{"actor": "ann", "press": "jab"}, *script]}
        self.output("run", self.write("s.json", scenario), "--report", "r.html")
        return self.record()["run"]

    def test_a_zone_flashes_at_the_size_that_struck(self):
        run = self.drawn([{"do": "zone", "area": {"shape": "circle", "radius": 2}, "grows": 3, "every_ms": 1000,
                           "times": 3, "effects": [{"do": "damage", "amount": 1}]}])
        self.assertEqual([(way[0], round(math.hypot(*run["shapes"][shapes[1]][0][:2]), -1)) for kind, _, way, shapes, _ in run["marks"]
                          if run["words"][kind] == "area"], [(0, 2000), (1000, 5000), (2000, 8000)])

    def test_a_chain_is_drawn_as_its_links(self):
        run = self.drawn([{"do": "strike", "area": {"shape": "chain", "radius": 9, "most": 2},
                           "effects": [{"do": "damage", "amount": 1}]}])
        self.assertEqual(run["shapes"], [[[0, 0, 8000, 0, 8000, 0, 0, 0]]])

    def test_a_jump_takes_no_time_and_a_quick_shot_still_flies(self):
        run = self.drawn([{"do": "launch", "speed": 400, "range": 20, "effects": [{"do": "push", "distance": 5}]}])
        self.assertEqual(run["actors"][1]["way"][3:9], [20, 8000, 0, 20, 13000, 0])
        self.assertEqual(run["marks"][0][2], [0, 0, 0, 20, 8000, 0])

    def test_a_plot_follows_regeneration(self):
        run = self.drawn([], [{"at_ms": 10000, "actor": "ann", "press": "cut"}], {"cost": {"mana": 80}},
                         resources=[{"key": "mana", "max": 100, "regen_per_s": 5}])
        steps = next(line["steps"] for line in run["plots"]["lines"] if line["title"] == "Resource: mana")
        self.assertEqual([[value for at, value in zip(steps[::2], steps[1::2]) if at <= time][-1] // 5
                          for time in (2500, 6500)], [6, 10])

    def test_a_cooldown_is_drawn_without_a_cast(self):
        run = self.drawn([{"do": "add_cooldown", "skill": "cut", "by_ms": 4000}])
        self.assertEqual([each["cooldowns"] for each in run["actors"][1]["skills"]], [[0, 4000, 0]])

    def test_a_converted_summon_no_longer_counts_for_its_owner(self):
        hurt = {"actor": "imp", "source": "pup#1", "effect": {"do": "damage", "amount": 7}}
        run = self.drawn([{"do": "summon", "npc": "pup"}],
                         [{**hurt, "at_ms": 500}, {"at_ms": 1000, "actor": "pup#1", "effect": {"do": "convert", "team": 3}},
                          {**hurt, "at_ms": 1500}], npcs=[{"id": 1, "key": "pup", "speed": 0}])
        self.assertEqual((run["actors"][2]["teams"], run["actors"][2]["isOwned"]), ([0, 1, 1000, 3], [0, 1, 1000, 0]))
        self.assertEqual(self.sim("s.json")["actors"][0]["damage"]["mean"], 7)

    def test_a_status_has_its_share_of_the_damage(self):
        mage = self.sim(str(ROOT / "examples/tutorial/fight.json"))["actors"][0]
        self.assertEqual((mage["team"], mage["skills"]["firebolt"]["share"]), (1, 1))
        self.assertAlmostEqual(mage["status_shares"]["burning"], 15 / 55)

    def test_a_report_replaces_one_of_an_earlier_release(self):
        self.write("r.html", '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">\n'
                   """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""")
        self.output("run", self.write("jab.json", JAB), "--report", "r.html")
        self.assertEqual(self.record()["title"], "jab.json")

    def test_percentiles(self):
        scenario = copy.deepcopy(JAB)
        scenario["content"]["skills"][0]["hits"][0]["effects"][0]["amount"] = "random(1, 30)"
        self.write("s.json", scenario)
        times = sorted(json.loads(self.output("sim", "s.json", "--runs", "1", "--json", "--seed", str(seed)))
                       ["actors"][0]["time_to_kill_s"]["mean"] for seed in range(20))
        summary = json.loads(self.output("sim", "s.json", "--runs", "20", "--json"))
        self.assertLess(times[1], times[17])
        self.assertEqual(summary["actors"][0]["time_to_kill_percentiles_s"],
                         {"p10": times[1], "p50": times[9], "p90": times[17], "p99": times[19]})


def changed(content, *edits):
    made = copy.deepcopy(content)
    for *path, last, value in edits:
        parent = made
        for step in path:
            parent = parent[step]
        parent[last] = value
    return made


AMOUNT = ("skills", 0, "hits", 0, "effects", 0, "amount")


class Review(Case):
    def test_words(self):
        self.write("old.json", FIRE)
        for edit, words, need in [
            (("skills", 0, "cooldown_ms", 5000), "fireball: cooldown 6 s to 5 s", True),
            (("skills", 0, "cast_ms", [1500, 500]), "fireball: cast 0 s to 1.5/0.5 s", True),
            (("skills", 0, "reach", 2.5), "fireball: reach 20 m to 2.5 m", True),
            (("skills", 0, "cost", "mana", 3), "fireball: mana cost 2 to 3", True),
            (("skills", 0, "key", "blast\x1b"), r'fireball: key "fireball" to "blast\u001b"', True),
            ((*AMOUNT, 12), "fireball: damage amount 10 to 12", False),
            (("constants", "burn", 500), "constant burn: 3 to 500\nstatus hot: duration 0.003 s to 0.5 s, by burn", True),
            (("statuses", []), "status hot: removed", True),
            (("rules", {"queue_window_ms": 400}), "rules: queue window 0 s to 0.4 s", True),
            (("skills", 0, "charges", 1), "Nothing has changed.", False),
            (("skills", 0, "reach", 20.0), "Nothing has changed.", False),
        ]:
            with self.subTest(words):
                self.assertEqual(self.output("diff", "old.json", self.write("new.json", changed(FIRE, edit))),
                                 f"{words}\nClients {'need' if need else 'do not need'} the update.\n")

    def test_scenarios(self):
        old = {**JAB, "seed": 10**13, "script": [{"at_ms": 500, "actor": "ann", "press": "jab"}]}
        self.write("old.json", old)
        for edit, words in [
            (("actors", 1, "health", 5), "imp actor health none to 5"),
            (("actors", JAB["actors"][::-1]), "actors are in another order"),
            (("actors", 0, "priority", []), 'ann actor priority lose {"skill": "jab"}'),
            (("script", 0, "at_ms", 750), "script time 0.5 s to 0.75 s"),
            (("seed", 2 * 10**13), "seed 10000000000000 to 20000000000000"),
            (("walls", [[[1, 1], [1, 2]]]), "walls none to [[[1, 1], [1, 2]]]"),
            (("expect", [{"match": {"event": "died"}, "count": 1}]), 'expect gain {"match": {"event": "died"}, "count": 1}'),
        ]:
            with self.subTest(words):
                self.assertEqual(self.output("diff", "old.json", self.write("new.json", changed(old, edit))),
                                 f"scenario: {words}\nClients do not need the update.\n")
                self.refused("a delta cannot hold", "diff", "old.json", "new.json", "--json")
        self.assertIn("Nothing has changed", self.output("diff", "old.json", "old.json"))
        both = self.write("new.json", changed(old, ("seed", 1), ("content", "constants", "hurt", 11)))
        done = self.call("diff", "old.json", both, "--json")
        self.assertEqual(json.loads(done.stdout)["changes"], [{"path": ["constants", "hurt"], "from": 10, "to": 11}])
        self.assertIn("a delta cannot hold", done.stderr)

    def test_a_patch_adds_a_whole_part_and_an_item_of_another_that_is_missing(self):
        changes = [{"path": ["progression"], "to": {"experience": 10}},
                   {"path": ["npcs", "imp"], "to": {"id": 1, "key": "imp"}}]
        patched = self.output("patch", self.write("c.json", {"format": 1}),
                              self.write("d.json", {"delta": 1, "changes": changes}))
        self.assertIn('"imp"', patched)
        self.assertIn('"progression"', patched)

    def test_a_patch_turns_any_content_into_any_other(self):
        paths = [DEMO / "content", ROOT / "tests/golden/fight.json", *sorted(ROOT.glob("examples/**/content.json")),
                 *random.Random(1).sample(sorted(ROOT.glob("tests/cases/**/*.json")), 60)]
        for old, new in zip(paths, paths[1:]):
            with self.subTest(old=old, new=new):
                alone = self.write("alone.json", self.output("patch", new, self.write("none.json", {"delta": 1, "changes": []})))
                self.output("diff", old, alone, "--json", "-o", "delta.json")
                self.write("patched.json", self.output("patch", old, "delta.json"))
                self.assertEqual(self.hashes("patched.json"), self.hashes(new))
                self.assertIn("Nothing has changed", self.output("diff", "patched.json", new))

    def test_a_patch_is_refused_whole_only_if_what_it_changes_has_changed(self):
        self.write("game/old.json", FIRE)
        edits = [(*AMOUNT, 12), ("skills", 0, "cooldown_ms", 5000)]
        self.output("diff", "game", self.write("new.json", changed(FIRE, *edits)), "--json", "-o", "d.json")
        elsewhere = ("skills", 0, "hits", 0, "at_ms", 0), ("skills", 0, "reach", 3)
        patched = self.output("patch", self.write("now.json", changed(FIRE, *elsewhere)), "d.json")
        self.assertEqual(json.loads(patched), changed(FIRE, *elsewhere, *edits))
        heal = {"do": "heal", "amount": 10}
        for edit, message in [((*AMOUNT, 11), "it is 11, and was 10"), ((*AMOUNT, 12), "has this change already"),
                              (("skills", []), "gone"), ((*AMOUNT[:-1], heal), "rearranged"),
                              ((*AMOUNT[:-2], [{"do": "damage", "amount": 10}] * 2), "rearranged")]:
            self.refused(message, "patch", self.write("now.json", changed(FIRE, edit)), "d.json", "-o", "new.json")
        for output in ("game/old.json", "game/more.json", "d.json"):
            self.refused("would change the input", "patch", "game", "d.json", "-o", output)

    def test_lists(self):
        hits = [{"at_ms": at, "effects": [{"do": "damage", "amount": 10}]} for at in (0, 500)]
        offers = [{"skill": "fireball", "cap": 200}, {"skill": "jab"}]
        old = changed(FIRE, ("skills", 0, "cast_ms", 500), ("skills", 0, "hits", hits),
                      ("classes", [{"key": "mage", "skills": offers}]))
        old["skills"].append(strike("jab", 2, {"do": "interrupt"}))
        swapped = changed(old, ("skills", 0, "hits", hits[::-1]), ("classes", 0, "skills", [offers[1], {"skill": "fireball"}]))
        self.assertEqual(self.output("diff", self.write("old.json", old), self.write("swapped.json", swapped)).splitlines()[:-1],
                         ["fireball: hits are in another order", "class mage: fireball skill cap 200 to unlimited",
                          "class mage: skills are in another order"])
        self.output("diff", "old.json", self.write("new.json", changed(old, (*AMOUNT, 99))), "--json", "-o", "d.json")
        self.refused("rearranged", "patch", "swapped.json", "d.json")

    def test_bad_deltas(self):
        self.write("old.json", FIRE)
        reach = {"path": ["skills", "fireball", "reach"], "from": 20, "to": 1}
        for changes, message in [
            ([{**reach, "to": -1}], "would leave a fault: .*reach.* must not be negative"),
            ([{"path": ["constants", "burn"], "from": 3}], 'would leave a fault: .*"burn" is not a known name'),
            ([reach, reach], "changed twice"), ([{**reach, "too": 2}], 'did you mean "to"'),
            ([3], "must have a"), ([{"path": [], "to": 1}], "must have a"), ([{"path": [7], "to": 1}], "gone"),
            ([{"path": ["skills", "fireball", "reach", "x"], "to": 1}], "gone"),
            ([{"path": ["skills", "new"], "to": 1}], "must be an object"), (None, "list of"),
        ]:
            self.refused(message, "patch", "old.json", self.write("d.json", {"delta": 1, "changes": changes}))
        self.refused("is not a delta", "patch", "old.json", "old.json")
        self.refused("reads format 1", "patch", "old.json", self.write("d.json", {"delta": 2}))
        self.refused("not valid JSON", "diff", "old.json", self.write("bad.json", "{"), "-o", "d.json")


unittest.main()
