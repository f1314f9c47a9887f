import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  assertFits,
  assertInView,
  drawn,
  folder,
  newPage,
  picture,
  root,
  seek,
  sly,
  tabTo,
  textsDrawn,
  widths,
  windup,
  write,
} from "./support.js";

const skill = (id, key, hit, more) => ({ id, key, level: 1, target: "self", hits: [hit], ...more });
const damage = (amount) => ({ do: "damage", amount });
const circle = { shape: "circle", radius: 2 };

const skirmish = write("skirmish.json", {
  about: sly,
  content: {
    format: 1,
    progression: { experience: 10, health: 100 },
    statuses: [
      { id: 1, key: "ward", absorb: { amount: 5 } },
      { id: 2, key: "fury", modifiers: [{ attribute: "damage_dealt", percent: 50 }] },
    ],
    skills: [
      skill(
        1,
        "bolt",
        { at_ms: 1000, effects: [{ do: "launch", speed: 5, range: 20, effects: [damage(20)] }] },
        { name: sly, cast_ms: 1000, reach: 20, target: "chosen" },
      ),
      skill(2, "flurry", { effects: [2, 4, 6].map(damage) }, { reach: 20, target: "chosen" }),
      skill(3, "mire", { effects: [{ do: "zone", area: circle, at_ms: 1000, effects: [damage(1)] }] }),
      skill(4, "swipe", { effects: [damage(1)] }, { reach: 1, target: "nearest" }),
    ],
  },
  actors: [
    { name: sly, level: 1 },
    { name: "imp", team: 2, at: [10, 0] },
  ],
  script: [
    { actor: "imp", effect: { do: "apply", status: "ward" } },
    { actor: sly, effect: { do: "apply", status: "fury" } },
    { actor: sly, press: "bolt", target: "imp" },
    { at_ms: 5000, actor: sly, press: "flurry", target: "imp" },
    { at_ms: 6000, actor: sly, press: "mire" },
    { at_ms: 8000, actor: sly, experience: 10 },
    { at_ms: 9000, actor: "imp", move: [-1, 0] },
    { at_ms: 10000, actor: "imp", move: [0, 0] },
    { at_ms: 11000, actor: sly, press: "swipe" },
  ],
  until_ms: 12000,
});

let reports = 0;

async function openReport(t, words, width) {
  const file = join(folder, `report-${++reports}.html`);
  const { status, stderr } = windup(...words, "--report", file);
  assert.equal(status, 0, stderr);
  const page = await newPage(t, width);
  await page.goto(pathToFileURL(file).href);
  await page.locator(".strip").first().waitFor();
  return Object.assign(page, { bytes: statSync(file).size });
}

const example = (name) => join(root, "examples", name);
const detail = (page) => page.locator(".detail [role=status]");
const rowNames = async (page) =>
  (await page.locator(".strip .label:has(small)").allTextContents()).map((text) => text.trim());
const moment = (page, text) => page.getByRole("option", { name: text });

/** What each item says in the first or last row of that name, by the keyboard alone. */
async function itemsOf(page, name, isLast = false) {
  await page.locator(".timeline").focus();
  const rows = await rowNames(page);
  assert(rows.includes(name), `${name} is not among ${rows}`);
  for (const key of [
    ...rows.map(() => "ArrowUp"),
    ...rows.slice(0, isLast ? rows.lastIndexOf(name) : rows.indexOf(name)).map(() => "ArrowDown"),
    "Home",
  ]) {
    await page.keyboard.press(key);
  }
  const items = [];
  for (
    let text;
    (text = await detail(page).locator("b").textContent()) !== items.at(-1);
    await page.keyboard.press("ArrowRight")
  )
    items.push(text);
  return items;
}

test("a status's damage is named for the status", async (t) => {
  const page = await openReport(t, ["run", example("tutorial/fight.json")]);
  assert.deepEqual(await rowNames(page), ["Mage team 1", "firebolt", "gives burning", "Goblin team 2", "has burning"]);
  assert.equal((await itemsOf(page, "gives burning")).at(-1), "3.5 s: Goblin takes 5 damage from Mage (burning)");
  assert.deepEqual(await itemsOf(page, "has burning"), ["burning on Goblin: status, from 0.5 s to 3.5 s"]);
  assert.deepEqual(await itemsOf(page, "Goblin team 2"), [
    "Goblin: alive, from 0 s to 3.5 s",
    "3.5 s: Goblin dies, killed by Mage",
  ]);
  assert((await itemsOf(page, "firebolt")).includes("firebolt of Mage: cooldown, from 0 s to 2 s"));
  await seek(page, 1000);
  assert((await textsDrawn(page)).includes("burning"));
  await seek(page, 3600);
  assert.deepEqual(
    (await textsDrawn(page)).filter((text) => /d(ead|ies)|burning/.test(text)),
    ["Goblin (dead)", "dies"],
  );
});

test("summons have rows, an owner and a lifetime, and their own hits", async (t) => {
  const page = await openReport(t, ["run", example("demo/two-phases.json")]);
  const rows = await rowNames(page);
  assert.equal(rows[rows.indexOf("barrow_guard of King") + 1], "Sword");
  assert.doesNotMatch((await itemsOf(page, "Sword")).join(), /barrow_guard/);
  assert.match(
    (await itemsOf(page, "barrow_guard of King")).join(),
    /^barrow_guard#1: alive, from [5-8][.\d]* s to 8.5 s,barrow_guard#2/,
  );
  assert.match((await itemsOf(page, "Sword", true)).join(), /barrow_guard#1 misses Stays/);
  await picture(page, "boss");
});

test("sides and owners are as they were at the time", async (t) => {
  const call = (id, npc) => skill(id, `call_${npc}`, { effects: [{ do: "summon", npc }] });
  const page = await openReport(t, [
    "run",
    write("sides.json", {
      content: {
        format: 1,
        skills: [call(1, "witch"), call(2, "cat")],
        npcs: [
          { id: 1, key: "witch", speed: 0, skills: ["call_cat"] },
          { id: 2, key: "cat" },
        ],
      },
      actors: [{ name: "ann" }, { name: "bo", team: 2, at: [20, 0] }],
      script: [
        ...["ann", "bo"].map((actor) => ({ actor, press: "call_witch" })),
        ...["witch#1", "witch#2"].map((actor) => ({ at_ms: 100, actor, press: "call_cat" })),
        { at_ms: 2000, actor: "bo", team: 1 },
      ],
      until_ms: 9000,
    }),
  ]);
  assert.equal((await rowNames(page)).filter((name) => name === "cat of witch").length, 2);
  assert.equal((await itemsOf(page, "bo team 2, then 1"))[1], "2 s: bo joins team 1");
  for (const [ms, isChanged] of [
    [1000, false],
    [2500, true],
  ]) {
    await seek(page, ms);
    assert.equal((await textsDrawn(page)).includes("on team 1"), isChanged);
  }
  assert(await page.getByText("Nothing more happens before the end, at 9 s.").isVisible());
});

test("each of the boss's blows is drawn before it strikes, and a search is no blast", async (t) => {
  const page = await openReport(t, ["run", example("demo/two-phases.json")]);
  const log = windup("run", example("demo/two-phases.json"), "--jsonl").stdout.trim().split("\n").map(JSON.parse);
  const at = (event, key) => log.find((each) => each.event === event && each.skill === key).t;
  const painted = () =>
    page.locator("canvas").evaluate(
      (canvas) =>
        canvas
          .getContext("2d")
          .getImageData(0, 0, canvas.width, canvas.height)
          .data.filter((value, i) => i % 4 === 3 && value > 0).length /
        (canvas.width * canvas.height),
    );
  for (const key of ["kings_cleave", "wail"]) {
    await seek(page, at("damaged", key) - 100);
    assert.deepEqual((await drawn(page)).dashed, ["warning"], key);
    await picture(page, key, false);
  }
  await seek(page, at("zone_placed", "grave_fall") - 100);
  assert.deepEqual((await drawn(page)).dashed, []);
  const bare = await painted();
  await seek(page, at("zone_placed", "grave_fall") + 10);
  assert.deepEqual((await drawn(page)).dashed.sort(), ["search", "warning", "warning"]);
  const withZones = await painted();
  assert(withZones > bare * 2 && withZones < 0.1, `${bare} and ${withZones}`);
});

test("the replay follows projectiles and walks, and marks misses and levels", async (t) => {
  const page = await openReport(t, ["run", skirmish]);
  assert.equal(await page.title(), "skirmish.json");
  assert.equal(await page.locator("img").count(), 0);
  const [left, right] = (await drawn(page)).circles.map(({ x }) => x);
  const metres = async () =>
    (await drawn(page)).circles.map(({ x }) => Math.round(((x - left) / (right - left)) * 100) / 10);
  await seek(page, 2000);
  assert.deepEqual(await metres(), [5, 0, 10]);
  await seek(page, 9500);
  assert.deepEqual(await metres(), [0, 7.5]);
  await seek(page, 8100);
  assert((await textsDrawn(page)).includes("level 2"));
  assert.equal(await moment(page, "reaches level 2").count(), 1);
  assert.equal(await moment(page, "heals").count(), 0);
  await seek(page, 11100);
  assert((await textsDrawn(page)).includes("misses"));
});

test("hits at one instant are all seen, and an actor has one colour", async (t) => {
  const page = await openReport(t, ["run", skirmish]);
  await seek(page, 5100);
  const { texts, circles } = await drawn(page);
  const numbers = texts.filter(({ text }) => /^\d+$/.test(text));
  assert.deepEqual(
    numbers.map(({ text }) => text),
    ["3", "6", "9"],
  );
  assert(numbers[0].y - numbers[1].y >= 13 && numbers[1].y - numbers[2].y >= 13);
  const dots = await page.locator(".strip", { hasText: "flurry" }).locator("path.hit").getAttribute("d");
  assert.equal(new Set(dots.split("M").slice(1)).size, 3);
  const lines = await page
    .locator("path.line", { hasText: /^imp$/ })
    .evaluateAll((all) => all.map((each) => each.getAttribute("stroke")));
  assert.deepEqual([...new Set(lines)], [circles[1].colour]);
  assert.notEqual(circles[0].colour, circles[1].colour);
});

for (const width of widths) {
  test(`at ${width} px it fits, and a breakdown opens in view`, async (t) => {
    const page = await openReport(t, ["run", skirmish], width);
    await assertFits(page);
    await seek(page, 3100);
    const { x, y } = (await drawn(page)).texts.find(({ text }) => text === "25");
    await page.locator("canvas").click({ position: { x, y: y - 4 } });
    assert.deepEqual(await detail(page).locator("b, tr").allTextContents(), [
      `3 s: imp takes 25 damage from ${sly} (${sly})`,
      `from${sly}`,
      "base20",
      "\u00d7 source's bonus1.5",
      "total30",
      "absorbed5",
      "health lost25",
    ]);
    await assertInView(page, detail(page));
    await picture(page, `skirmish-${width}`);
    await page.keyboard.press("Escape");
    await page.locator(".strip", { hasText: "has ward" }).locator("path.status").click();
    assert.equal(await detail(page).textContent(), "ward on imp: status, from 0 s to 3 s");
    await assertInView(page, detail(page));
    await page.setViewportSize({ width, height: 600 });
    await page.getByRole("listbox").evaluate((list) => list.scrollIntoView({ block: "end" }));
    await page.getByRole("listbox").press("End");
    const [told, row] = [await detail(page).boundingBox(), await page.locator("[aria-selected=true]").boundingBox()];
    assert(told.y + told.height < row.y, "The details hide their own row");
  });

  test(`at ${width} px a sweep names its teams, its skills and what was set`, async (t) => {
    const page = await openReport(
      t,
      [
        "sim",
        example("demo/duel.json"),
        "--runs",
        "20",
        "--set",
        "sunfall_scaling=0.7",
        "--sweep",
        "crash_damage=80:140:20",
      ],
      width,
    );
    await assertFits(page);
    assert.equal(await page.locator(".setting").textContent(), "sunfall_scaling is set to 0.7, from 0.5.");
    assert.match(
      await page.getByRole("group", { name: "team 2 (Greatsword), by crash_damage" }).textContent(),
      /runs won/,
    );
    const shares = await page
      .getByRole("group", { name: "Greatsword: % of damage" })
      .locator("tr")
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
    const crash = shares.slice(1).map((row) => Number(row[shares[0].indexOf("crash")]));
    assert(crash[0] > 0 && crash[3] > crash[0], String(crash));
    assert.equal(await page.getByRole("img", { name: "Greatsword: % of damage" }).count(), 1);
    assert((await page.locator("path.other").count()) > 0);
    await picture(page, `sweep-${width}`);
  });
}

test("the keyboard reaches the clock, the list and the timeline", async (t) => {
  const page = await openReport(t, ["run", skirmish]);
  const playhead = async () => (await page.locator(".playhead").boundingBox()).x;
  const start = await playhead();
  await tabTo(page, page.getByRole("slider"));
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator(".reading").textContent(), "1.10 s");
  assert((await playhead()) > start);
  await tabTo(page, page.getByRole("listbox"));
  await page.keyboard.press("End");
  assert.match(await detail(page).textContent(), /^11 s: .* misses with swipe/);
  await tabTo(page, page.locator(".timeline"));
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  assert.equal(await page.locator(".reading").textContent(), "3.00 s");
  await page.getByLabel("Speed").selectOption("16");
  await page.keyboard.press("Space");
  await page.getByText("12.00 s").waitFor();
});

test("the list keeps its focus and takes a slow click during play", async (t) => {
  const page = await openReport(t, ["run", example("demo/duel.json")]);
  await page.getByLabel("Speed").selectOption("4");
  await page.getByRole("listbox").focus();
  const row = page.getByRole("listbox").getByRole("option").nth(3);
  const wanted = await row.getAttribute("title");
  await row.hover();
  await page.keyboard.press("Space");
  await page.mouse.down();
  await page.waitForFunction(() => document.querySelector("[type=range]").valueAsNumber > 12000);
  await page.mouse.up();
  assert((await detail(page).textContent()).includes(wanted));
  assert(await page.getByRole("listbox").evaluate((list) => list === document.activeElement));
});

test("after Back, the slider agrees with the picture", async (t) => {
  const page = await openReport(t, ["run", skirmish]);
  await page.getByRole("slider").click();
  await page.goto("about:blank");
  await page.goBack();
  await page.locator(".strip").first().waitFor();
  assert.equal(
    await page.locator(".reading").textContent(),
    `${((await page.getByRole("slider").inputValue()) / 1000).toFixed(2)} s`,
  );
});

test("with no replay, and with nobody, the rest is still drawn", async (t) => {
  const page = await openReport(t, ["run", skirmish, "--no-replay"]);
  assert(await page.locator("canvas").isHidden());
  assert.equal((await itemsOf(page, "flurry")).length, 4);
  const empty = await openReport(t, ["run", write("empty.json", { content: { format: 1 }, until_ms: 0 })]);
  assert.match(await empty.getByRole("listbox").textContent(), /^Nobody/);
});

test("ten minutes of forty actors stay light", async (t) => {
  const near = "distance < 2.5";
  const lists = {
    pyromancer: [
      { skill: "sunfall", if: "source.has(blaze)" },
      { skill: "flare" },
      { skill: "ember_bolt" },
      { skill: "sword" },
    ],
    greatsword: [{ skill: "rend", if: near }, { skill: "cleave", if: near }, { skill: "sword" }],
    summoner: ["mending_totem", "raise_servant", "shadow_step", "hex"].map((skill) => ({ skill })),
    meadows: ["second_wind", "kick", "whirlwind", "sword"].map((skill) => ({ skill })),
  };
  const actors = Object.entries(lists).flatMap(([kit, priority], place) =>
    Array.from({ length: 10 }, (_, i) => ({
      name: `${kit} ${i}`,
      class: kit,
      level: 5,
      health: 500000,
      team: 1 + (i % 2),
      at: [(i % 2) * 30, i * 3 + place],
      priority,
    })),
  );
  const page = await openReport(t, [
    "run",
    write("long.json", { content: example("demo/content"), actors, until_ms: 600000 }),
  ]);
  await seek(page, 599000);
  assert.match(await page.getByRole("listbox").getByRole("option").last().textContent(), /^(59|600)/);
  await picture(page, "long", false);
  const elements = await page.locator("*").count();
  assert(elements < 8000 && page.bytes < 10e6, `${elements} elements, and ${page.bytes} bytes`);
  const [loaded, frame] = await page.getByRole("slider").evaluate((slider) => {
    const start = performance.now();
    for (let i = 0; i < 200; i++) {
      slider.value = i * 3000;
      slider.dispatchEvent(new Event("input"));
      document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
    }
    return [performance.getEntriesByType("navigation")[0].duration, (performance.now() - start) / 200];
  });
  t.diagnostic(`${(page.bytes / 1e6).toFixed(1)} MB, loaded in ${loaded.toFixed()} ms, ${frame.toFixed(1)} ms a frame`);
});
