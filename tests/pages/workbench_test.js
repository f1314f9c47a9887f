import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { assertFits, assertInView, drawn, picture, root, seek, sly, tabTo, widths, windup } from "./support.js";
import {
  editorText,
  logText,
  openCard,
  openWorkbench,
  paste,
  press,
  problems,
  replace,
  setText,
  settled,
  showTab,
} from "./workbench_support.js";

const [buff, duel] = ["examples/recipes/buff.json", "examples/demo/duel.json"];

/** Without the sentence that comes before it. */
const programLog = (file, ...more) => windup("run", file, ...more).stdout.replace(/^\S.*\n\n/, "");

test("its log equals the program's, for every recipe and kit", async (t) => {
  const page = await openWorkbench(t);
  await picture(page, "gallery", false);
  const ids = await page.locator("#examples .card").evaluateAll((cards) => cards.map((card) => card.dataset.id));
  const linked = readFileSync(join(root, "docs/recipes.md"), "utf8").match(/(examples|tests)\/\S+\.json/g);
  for (const file of [
    ...linked,
    ...readdirSync(join(root, "examples/recipes")).map((name) => `examples/recipes/${name}`),
  ]) {
    assert(ids.includes(file) || ids.includes(dirname(file)), `${file} is not in the gallery`);
  }
  let count = 0;
  for (const id of ids) {
    await openCard(page, id);
    for (const name of await page.locator("#scenario option").allTextContents()) {
      await page.getByLabel("Scenario").selectOption(name);
      await settled(page);
      const expected = programLog(join(root, id.endsWith(".json") ? dirname(id) : id, name), "--why");
      assert(expected.length > 0);
      assert.equal(await logText(page), expected, id);
      assert.deepEqual(
        (await problems(page)).filter((text) => !text.startsWith("warning")),
        [],
        id,
      );
      count++;
    }
  }
  t.diagnostic(`${count} scenarios`);
});

test("the seed and the trace are the program's too", async (t) => {
  const page = await openWorkbench(t, duel);
  await showTab(page, "Log");
  await page.getByLabel("Add what did not happen").uncheck();
  await page.locator("#seed").fill("7");
  await settled(page);
  assert.equal(await logText(page), programLog(join(root, duel), "--seed", "7"));
});

test("each recipe plays again after a key", async (t) => {
  const page = await openWorkbench(t);
  const times = [];
  for (const id of await page
    .locator("#examples .cards:not(:first-of-type) .card")
    .evaluateAll((cards) => cards.map((card) => card.dataset.id))) {
    await openCard(page, id);
    await page.locator(".cm-content").press("Control+Home");
    await page.evaluate(() => {
      const [old, state] = [document.querySelector(".strip"), document.querySelector("#state")];
      window.replayed = new Promise((done) => {
        const wait = (from) =>
          old.isConnected || state.ariaBusy === "true"
            ? requestAnimationFrame(() => wait(from))
            : done(performance.now() - from);
        addEventListener("keydown", ({ timeStamp }) => wait(timeStamp), { once: true, capture: true });
      });
    });
    await page.keyboard.press("Space");
    times.push([await page.evaluate(() => window.replayed), id]);
    assert.match(await page.locator("#state").textContent(), /^Played/);
  }
  times.sort(([a], [b]) => a - b);
  t.diagnostic(
    `from key to frame, over ${times.length} recipes: median ${times[times.length >> 1][0].toFixed()} ms, longest ${times.at(-1)[0].toFixed()} ms (${times.at(-1)[1]})`,
  );
});

test("errors, warnings and unmet expectations are at their lines", async (t) => {
  const page = await openWorkbench(t, buff);
  const marked = (kind) =>
    page.locator(`.cm-lintRange-${kind}`).evaluateAll((all) => all.map((each) => each.textContent).join(""));
  await seek(page, 3000);
  await replace(page, '"status": "enraged"', '"status": "enrage"');
  assert.match(
    (await problems(page)).join(),
    /^error: buff.json:10: .*there is no status "enrage"; did you mean "enraged"/,
  );
  assert.match(await marked("error"), /^"hits": .*"enrage"/);
  assert.match(await page.locator("#state").textContent(), /last version that did/);
  await picture(page, "error", false);
  await replace(page, '"status": "enrage"', '"status": "enraged", "stacks": 2');
  assert.match((await problems(page))[0], /^warning: buff.json:9: skill "rage": it applies 2 stacks/);
  assert.match(await marked("warning"), /"key": "rage"/);
  await replace(page, '"percent": 30', '"percent": 50');
  assert.match(await marked("info"), /"amount": 13/);
  assert.match(await logText(page), /Ogre takes 15 damage/);
  assert.equal(await page.locator(".reading").textContent(), "3.00 s");
  await replace(page, '"until_ms": 13000,', '"until_ms": 13000');
  assert.match((await problems(page)).join(), /buff.json:2\d: is not valid JSON/);
});

test("an error in another file leads there", async (t) => {
  const page = await openWorkbench(t, duel);
  await page.locator("#file").selectOption("content/greatsword.json");
  await settled(page);
  await replace(page, '"format": 1,', '"format": 1,,');
  await page.locator("#file").selectOption("duel.json");
  await settled(page);
  await page.locator("#problems button").click();
  await settled(page);
  assert.equal(await page.locator("#file").inputValue(), "content/greatsword.json");
  assert.match(await page.locator(".cm-activeLine").textContent(), /1,,/);
  assert.equal(await page.locator("#scenario").inputValue(), "duel.json");
});

const completions = (page) => page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");

/** Leaves the cursor at the `|`. */
async function editAt(page, text) {
  const [before, after] = text.split("|");
  await setText(page, after);
  await page.keyboard.press("Control+Home");
  await paste(page, before);
}

test("an effect can be typed with completion, closing quotes and all", async (t) => {
  const page = await openWorkbench(t, buff);
  const original = await editorText(page);
  const accept = async (typed, label, key = "Enter") => {
    await page.keyboard.type(typed);
    await completions(page).locator("[aria-selected]", { hasText: label }).waitFor();
    await page.waitForTimeout(100); // The list ignores keys at first.
    await page.keyboard.press(key);
  };
  await editAt(page, original.replace('"amount": 10}', '"amount": 10}|'));
  await accept(", {do", "do");
  await accept("app", "apply", "Tab");
  await accept(', "statu', "status");
  await page.keyboard.type('enraged"}');
  await settled(page);
  assert.equal(
    await editorText(page),
    original.replace('"amount": 10}', '"amount": 10}, {"do": "apply", "status": "enraged"}'),
  );
});

test("completion knows formulas, expectations, and names that do not yet load", async (t) => {
  const page = await openWorkbench(t, buff);
  const original = (await editorText(page)).replace('"key": "enraged"', '"key": "furious"');
  for (const [old, text, label] of [
    ['"status": "enraged"', '"status": "|"', "furious"],
    ['"amount": 10', '"amount": "source.he|"', "health"],
    ['"amount": 10', '"amount": "target.stacks(|)"', "furious"],
    ['"amount": 10', '"amount": "2 * last.|"', "last.amount"],
    ['"gcd": 1500', '"gcd": 1500}, "cancel_into": [{"skills": ["|"]}], "look": {', "jab"],
    ['"reach": 2', '"groups": {"|": 1}', "gcd"],
    ['"reach": 2', '"groups": {"|"}', "gcd"],
    ['"amount": 13', '"statuses": {"|"}', "furious"],
    ['"event": "damaged"', '"event": "dam|"', "damaged"],
    ['"amount": 13', '"cri|": true', "critical"],
  ]) {
    await editAt(page, original.replace(old, text));
    await page.keyboard.press("Control+Space");
    await completions(page).getByRole("option", { name: label, exact: true }).waitFor();
    await page.keyboard.press("Escape");
  }
});

test("a scenario stays one while it is broken, and a bad seed is not passed over", async (t) => {
  const page = await openWorkbench(t, "examples/tutorial/fight.json");
  await page.locator("#seed").fill("1.5");
  await page.getByText("The seed must be a whole number").waitFor();
  await page.locator("#seed").fill("");
  for (const name of ["fight.json", "content.json", "fight.json"]) {
    await page.locator("#file").selectOption(name);
    await settled(page);
    if ((await editorText(page)).includes('"actors"')) await replace(page, '"actors"', '"actors');
  }
  assert.equal(await page.locator("#scenario").inputValue(), "fight.json");
  await setText(page, '{"format": 1}');
  assert.deepEqual(await problems(page), []);
});

test("a key that is held down repeats its skill", async (t) => {
  const page = await openWorkbench(t, "examples/recipes/gun.json");
  await showTab(page, "Play");
  await press(page, "Start");
  await page.getByText("you are Hero").waitFor();
  await page.keyboard.down("Digit1");
  await page.getByText("ammo 0").waitFor();
  await page.keyboard.up("Digit1");
  await page.getByLabel("Play as").selectOption("Ogre");
  await page.getByText("you are Ogre").waitFor();
});

test("Escape gives up a charge that is held", async (t) => {
  const page = await openWorkbench(t, "examples/recipes/gun.json");
  await replace(page, '"cooldown_ms": 125', '"charge_up": {"full_ms": 60000}');
  await showTab(page, "Play");
  await press(page, "Start");
  await page.getByText("you are Hero").waitFor();
  await page.keyboard.down("Digit1");
  await page.waitForFunction(() =>
    document.querySelector("#ground canvas").drawn.texts.some(({ text }) => text === "fire"),
  );
  await page.keyboard.press("Escape");
  await page.waitForFunction(
    () => !document.querySelector("#ground canvas").drawn.texts.some(({ text }) => text === "fire"),
  );
  await page.keyboard.up("Digit1");
  await press(page, "Stop and review");
  await page.getByText("This is what you played").waitFor();
  assert.match(await logText(page), /has fire interrupted/);
  assert.doesNotMatch(await logText(page), /launches/);
});

test("seeds and a sweep give the program's figures, and can be stopped", async (t) => {
  const page = await openWorkbench(t, duel);
  await showTab(page, "Balance");
  await page.getByLabel("Seeds").fill("100000");
  await press(page, "Run");
  await page.getByText(/\d of 100000 runs/).waitFor();
  await replace(page, "A pyromancer", "One pyromancer");
  await page.locator("#stop-trials").click();
  await page.getByText("Stopped.").waitFor();
  await page.getByLabel("Seeds").fill("30");
  for (const sweep of [[], ["--sweep", "crash_damage=60:180:30"]]) {
    if (sweep.length > 0) await page.locator("#constant").selectOption("crash_damage");
    await press(page, "Run");
    await page.getByText("Done in").waitFor();
    const printed = windup("sim", join(root, duel), "--runs", "30", ...sweep).stdout.replace(/ +/g, " ");
    const rows = await page
      .locator("#results tr")
      .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ")));
    assert(rows.length > 20);
    for (const row of rows) assert(printed.includes(`${row}\n`), row);
  }
  await picture(page, "balance", false);
  await replace(page, "One pyromancer", "A pyromancer");
  assert(await page.getByText("from before your last change").isVisible());
});

test("a fight with no end gives way to the next edit", async (t) => {
  const page = await openWorkbench(t, buff);
  const original = await editorText(page);
  await page.keyboard.insertText(original.replace("13000", "300000000000").replace('"amount": 10', '"amount": 0'));
  await page.getByText("Playing").waitFor();
  await setText(page, original);
  assert.equal(await page.locator("#state").textContent(), "Played. 2 of 2 expectations met.");
});

test("an actor can be played, with a hotbar", async (t) => {
  const page = await openWorkbench(t, duel);
  await showTab(page, "Play");
  await press(page, "Start");
  await page.getByText("target Greatsword, health 1080").waitFor();
  const slot = page.locator("#hotbar button", { hasText: "Flare" });
  await page.keyboard.press(`Digit${await slot.locator("kbd").textContent()}`);
  await page.getByText(/target Greatsword, health (?!1080)/).waitFor();
  assert.match(await slot.getAttribute("style"), /--sweep: 0\.\d+turn/);
  const [before] = (await drawn(page)).circles;
  await page.keyboard.down("KeyW");
  await page.waitForFunction((y) => document.querySelector("#ground canvas").drawn.circles[0].y < y - 20, before.y);
  await page.keyboard.up("KeyW");
  await page.locator("#hotbar button", { hasText: "Ember Bolt" }).click();
  await page.waitForFunction(() =>
    document.querySelector("#ground canvas").drawn.texts.some(({ text }) => text === "Ember Bolt"),
  );
  await picture(page, "play", false);
  await page.locator(".cm-content").focus();
  await page.getByText("Paused").waitFor();
  await press(page, "Stop and review");
  await page.getByText("This is what you played").waitFor();
  assert.deepEqual(
    await page
      .getByRole("option", { name: "takes" })
      .evaluateAll((all) => all.slice(0, 1).map((each) => /\((.*)\)/.exec(each.title)[1])),
    ["Flare"],
  );
  assert.match(await logText(page), /^ +[\d.]+ s {2}Pyromancer starts Flare/m);
  await press(page, "Back to the scenario");
  await page.getByText("expectation met").waitFor();
});

test("a played skill goes where the pointer is, and an edit starts the game again", async (t) => {
  const page = await openWorkbench(t, "examples/recipes/telegraph.json");
  await showTab(page, "Play");
  await press(page, "Start");
  await page.getByText("target Imp 1").waitFor();
  const [hero, imp] = (await drawn(page)).circles;
  await page.locator("#ground canvas").hover({ position: { x: hero.x - 30, y: hero.y } });
  await page.keyboard.press("Digit1");
  await page.locator("#bars", { hasText: /^[3-9]\.\d s.*Imp 1, health 100/ }).waitFor();
  await page.locator("#ground canvas").hover({ position: { x: imp.x, y: imp.y } });
  await page.keyboard.press("Digit1");
  await page.getByText("Imp 1, health 40").waitFor();
  await replace(page, '"key": "meteor"', '"key": "meteor", "name": "Comet"');
  await page.locator("#hotbar", { hasText: "Comet" }).waitFor();
  await page.locator("#bars", { hasText: /^0\.0 s.*health 100$/ }).waitFor();
});

test("users' text stays text", async (t) => {
  const page = await openWorkbench(t, buff);
  const name = JSON.stringify(sly);
  await setText(
    page,
    (await editorText(page))
      .replaceAll('"Hero"', name)
      .replace('"key": "jab"', `"key": "jab", "name": ${name}`)
      .replace(/"Rage.*"/, name),
  );
  assert((await logText(page)).includes(`${sly} starts ${sly}`));
  await showTab(page, "Balance");
  await press(page, "Run");
  await page.getByText("Done in").waitFor();
  await showTab(page, "Play");
  await press(page, "Start");
  await page.locator("#hotbar", { hasText: sly }).waitFor();
  await replace(page, '"press": "rage"', `"press": "rage", ${name}: 1`);
  assert((await problems(page)).join().includes("<img"));
  assert.equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
});

for (const width of widths) {
  test(`at ${width} px each view fits, and the keyboard reaches it`, async (t) => {
    const page = await openWorkbench(t, undefined, width);
    await tabTo(page, page.locator(`[data-id="${duel}"]`));
    await page.keyboard.press("Enter");
    await settled(page);
    await tabTo(page, page.locator(".cm-content"));
    await tabTo(page, page.getByRole("tab", { name: "Fight" }));
    await tabTo(page, page.locator(".timeline"));
    for (const key of ["ArrowDown", "End"]) await page.keyboard.press(key);
    await assertInView(page, page.locator(".detail"));
    await page.keyboard.press("Escape");
    await page.getByRole("tab", { name: "Fight" }).focus();
    const steps = { fight: [], log: [], balance: ["#run-trials", "#results table"], play: ["#take", "#hotbar button"] };
    for (const [name, [button, result]] of Object.entries(steps)) {
      assert(await page.locator(`#${name}`).isVisible());
      if (button) {
        await tabTo(page, page.locator(button));
        await page.keyboard.press("Enter");
        await page.locator(result).first().waitFor();
      }
      await assertFits(page);
      assert(await page.locator(`#${name}`).evaluate((panel) => panel.scrollWidth <= panel.clientWidth), name);
      await picture(page, `${name}-${width}`);
      await page.locator(`#${name}-tab`).press("ArrowRight");
    }
  });
}
