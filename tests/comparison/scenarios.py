"""Random scenarios, with every kind of step. The content is simple, or a retuned golden one."""

import json
import random
from pathlib import Path
from typing import Any

Json = dict[str, Any]

RICH_CONTENT = Path(__file__).resolve().parents[1] / "golden" / "format-1" / "rich.json"
LENGTH_MS = 12_000
SIMPLE_STEPS = ["press"] * 12 + ["move"] * 3 + ["probe", "revive"] * 2
SIMPLE_STEPS += ["hold", "release", "cancel", "effect", "despawn"]
RICH_STEPS = SIMPLE_STEPS + ["press"] * 8 + ["effect", "move_to"] * 2
RICH_STEPS += ["relog", "equip", "unequip", "train", "experience", "say", "hail"]


class Generator:
    def __init__(self, seed: int) -> None:
        self.roll = random.Random(seed)
        self.is_simple = self.one_in(3)
        self.content = self.simple_content() if self.is_simple else self.rich_content()
        # A few skills are pressed often, so that combos go on and cooldowns matter.
        self.skills = self.roll.choices(self.keys("skills"), k=self.roll.randint(3, 25))
        self.actors = [self.actor(number) for number in range(self.roll.randint(2, 7))]

    def one_in(self, times: int) -> bool:
        return self.roll.randrange(times) == 0

    def time(self, longest_ms: int) -> int:
        """Coarse, so that many things share an instant."""
        return 50 * self.roll.randint(0, longest_ms // 50)

    def place(self) -> list[float]:
        return [self.roll.randint(-5000, 5000) / 1000 for _ in range(2)]

    def heading(self) -> list[float]:
        return [self.roll.choice([-1, -0.6, 0.25, 1]), self.roll.choice([-1, 0, 0, 0.8])]

    def keys(self, table: str) -> list[str]:
        return [each["key"] for each in self.content[table]]

    def any_key(self, table: str) -> str:
        return self.roll.choice(self.keys(table))

    def any_name(self) -> str:
        return str(self.roll.choice(self.actors)["name"])

    def simple_effect(self) -> Json:
        effects: list[Json] = [
            {"do": "damage", "amount": self.roll.randint(0, 60)},
            {"do": "damage", "amount": self.roll.randint(0, 20), "per_level": 1.5},
            {"do": "heal", "amount": self.roll.randint(0, 30)},
            {"do": "push", "distance": self.roll.randint(0, 30) / 10},
            {"do": "restore", "resource": "mana", "amount": self.roll.randint(-30, 30)},
            {"do": "interrupt"},
        ]
        return self.roll.choice(effects)

    def rich_effect(self) -> Json:
        inner = [self.simple_effect()]
        area = {"shape": "circle", "radius": 4, "centre": "target", "who": "everyone"}
        effects: list[Json] = [
            *[{"do": "apply", "status": self.any_key("statuses")}] * 5,
            {"do": "push", "distance": 4, "speed": 5},
            {"do": "interrupt", "lockout_ms": self.time(2000)},
            {"do": "launch", "speed": 6, "range": 9, "pierce": 1, "effects": inner},
            {"do": "zone", "area": area, "every_ms": 300, "times": 4, "effects": inner},
            {"do": "dash", "distance": 5, "speed": 8, "effects": inner},
            inner[0],
        ]
        return self.roll.choice(effects)

    def simple_skill(self, number: int) -> Json:
        cast = self.time(1200)
        hits: list[Json] = [
            {"at_ms": self.time(cast), "effects": [self.simple_effect()]}
            for _ in range(self.roll.randint(1, 3))
        ]
        if self.one_in(4):
            hits[0]["area"] = {"shape": "circle", "radius": self.roll.randint(1, 6)}
        return {
            "id": number,
            "key": f"simple{number}",
            "level": self.roll.choice([1, 1, 1, 2]),
            "cooldown_ms": self.time(3000),
            "charges": self.roll.randint(1, 2),
            "groups": {"gcd": 100 + self.time(900)} if cast == 0 or self.one_in(2) else {},
            "cost": {"mana": self.roll.randint(0, 60)} if self.one_in(3) else {},
            "commit": self.roll.choice(["start", "hit"]),
            "cast_ms": cast,
            "moving": self.roll.choice(["held", "free", "cancels"]),
            "target": self.roll.choice(["nearest", "nearest", "chosen", "self"]),
            "reach": self.roll.randint(1, 9),
            "hits": hits,
        }

    def simple_content(self) -> Json:
        return {
            "format": 1,
            "rules": {"queue_window_ms": self.time(400)},
            "resources": [{"key": "mana", "max": 100, "regen_per_s": self.roll.randint(0, 30)}],
            "skills": [self.simple_skill(1 + i) for i in range(self.roll.randint(2, 7))],
        }

    def rich_content(self) -> Json:
        content: Json = json.loads(RICH_CONTENT.read_text())
        content["rules"]["queue_window_ms"] = self.time(400)
        for skill in content["skills"]:
            if "cooldown_ms" in skill and not self.one_in(3):
                skill["cooldown_ms"] = 100 + self.time(4000)
            if skill.get("hits") and self.one_in(6):
                status = self.roll.choice(content["statuses"])["key"]
                skill["hits"][0]["effects"].append({"do": "apply", "status": status})
        for npc in content["npcs"]:
            npc["radius"] = self.roll.choice([0, 0.4, 0.9])
            npc["respawn_ms"] = self.time(4000)
        content["skills"] += [self.simple_skill(900 + i) for i in range(4)]
        return content

    def actor(self, number: int) -> Json:
        made: Json = {"name": f"actor{number}", "at": self.place()}
        if self.one_in(6):
            made["spawn_ms"] = self.time(3000)
        if not self.is_simple and number > 0 and self.one_in(3):
            return made | {"npc": self.any_key("npcs")}
        made |= {
            "team": 1 + number % 2,
            "level": self.roll.choice([1, 2, 6, 30]),
            "health": self.roll.randint(40, 900),
            "radius": self.roll.choice([0, 0.3, 0.8]),
            "speed": self.roll.choice([0, 3, 4.5]),
        }
        if self.one_in(4):
            made["priority"] = [{"skill": key} for key in self.roll.choices(self.pressable(), k=3)]
        if not self.is_simple:
            extras = {
                "class": self.any_key("classes"),
                "race": self.any_key("races"),
                "faction": self.any_key("factions"),
                "scale": 1.25,
                "gear": [self.any_key("items")],
                "ranks": {self.roll.choice(self.skills): self.roll.randint(0, 4), "kindling": 1},
                "attributes": {self.any_key("attributes"): self.roll.randint(0, 120)},
                "standings": {self.any_key("factions"): self.roll.randint(-900, 500)},
            }
            made |= {key: value for key, value in extras.items() if self.one_in(5)}
        return made

    def pressable(self) -> list[str]:
        skills = self.content["skills"]
        return [each["key"] for each in skills if "cooldown_ms" in each and "toggle" not in each]

    def aim(self) -> Json:
        target = {"target": self.any_name()}
        point, direction = {"point": self.place()}, {"direction": self.heading()}
        aims: list[Json] = [{}, target, target, point, direction]
        return self.roll.choice(aims)

    def action(self, kind: str, actor: Json) -> Json:
        match kind:
            case "press" | "hold":
                return {kind: self.roll.choice(self.skills)} | self.aim()
            case "release" | "train":
                return {kind: self.roll.choice(self.skills)}
            case "move":
                return {kind: [0, 0] if self.one_in(2) else self.heading()}
            case "effect":
                effect = self.simple_effect() if self.is_simple else self.rich_effect()
                return {kind: effect} | ({} if self.one_in(4) else {"source": self.any_name()})
            case "move_to":
                goals = [self.place() for _ in range(self.roll.randint(1, 3))]
                return {kind: goals, "notice": self.roll.randint(0, 1)}
            case "relog" if "npc" not in actor:
                return {kind: {"offline_ms": self.time(3000)}}
            case "equip":
                return {kind: self.any_key("items")}
            case "unequip":
                return {kind: "hands"}
            case "experience":
                return {kind: self.roll.randint(0, 500)}
            case "say" | "hail":
                npcs = [each for each in self.actors if "npc" in each] or self.actors
                said = "Hail" if kind == "say" else True
                return {kind: said, "target": self.roll.choice(npcs)["name"]}
            case "cancel" | "revive":
                return {kind: True}
            case "despawn" if self.one_in(6):
                return {kind: True}
        return {"probe": True}

    def step(self) -> Json:
        actor = self.roll.choice(self.actors)
        made: Json = {"at_ms": self.time(LENGTH_MS), "actor": actor["name"]}
        if self.one_in(4):
            made["at_ms"] += self.roll.randint(0, 49_999) / 1000
        if self.one_in(8):
            made |= {"every_ms": 50 + self.time(800), "times": self.roll.randint(2, 5)}
        kind = self.roll.choice(SIMPLE_STEPS if self.is_simple else RICH_STEPS)
        return made | self.action(kind, actor)

    def scenario(self) -> Json:
        script = [self.step() for _ in range(20 * len(self.actors))]
        script += [{"at_ms": LENGTH_MS, "actor": a["name"], "probe": True} for a in self.actors]
        made: Json = {
            "content": self.content,
            "seed": self.roll.randrange(1_000_000),
            "actors": self.actors,
            "script": script,
            "until_ms": LENGTH_MS,
        }
        if self.one_in(2):
            made["walls"] = [[self.place(), self.place()]]
            made["obstacles"] = [{"at": self.place(), "radius": 0.7}]
            made["blocked"] = [{"outline": [[-8, -7], [7, -8], [8, 7], [-7, 8]], "outside": True}]
        return made


def generate(seed: int) -> tuple[str, int]:
    """Gives a scenario's text, and the tick rate to play it at."""
    generator = Generator(seed)
    text = json.dumps(generator.scenario())
    return text, generator.roll.choice([1, 7, 20, 20, 30, 60, 128])
