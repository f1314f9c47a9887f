// The workbench opens and saves folders, and keeps unsaved work.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { newPage, root, windup, write } from "./support.js";
import {
  editorText,
  logText,
  openCard,
  openWorkbench,
  press,
  problems,
  replace,
  settled,
  workbenchFile,
} from "./workbench_support.js";

const content = `// Sp\u00e9cial\n${readFileSync(join(root, "examples/tutorial/content.json"), "utf8")}`;
const fight = JSON.stringify({
  ...JSON.parse(readFileSync(join(root, "examples/tutorial/fight.json"), "utf8")),
  content: "data",
});
const stronger = (text) => text.replace('"amount": 20', '"amount": 21');

/** No test can answer the browser's own dialog, so a folder of the page's private disk is picked. That needs an origin. */
async function openWithDisk(t, files) {
  const server = createServer((request, response) =>
    response.setHeader("Content-Type", "text/html").end(readFileSync(workbenchFile)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const page = await newPage(t);
  await page.context().addInitScript(() => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
    window.fileAt = async (path, create) => {
      let folder = await window.showDirectoryPicker();
      for (const name of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
      return folder.getFileHandle(path.split("/").at(-1), { create });
    };
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  for (const [path, bytes] of Object.entries(files)) await put(page, path, bytes);
  return page;
}

const put = (page, path, bytes) =>
  page.evaluate(
    async ([path, bytes]) => {
      const stream = await (await window.fileAt(path, true)).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
    },
    [path, [...Buffer.from(bytes)]],
  );

const got = async (page, path) =>
  Buffer.from(
    await page.evaluate(
      async (path) => [...new Uint8Array(await (await (await window.fileAt(path)).getFile()).arrayBuffer())],
      path,
    ),
  );

async function openFolder(page) {
  await press(page, "Open a folder");
  await page.locator("#title", { hasText: "game" }).waitFor();
  await settled(page);
}

const forms = {
  plain: (text) => Buffer.from(text),
  "Windows' line ends and a byte-order mark": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

for (const [name, form] of Object.entries(forms)) {
  test(`a save changes only the edit: ${name}`, async (t) => {
    const page = await openWithDisk(t, { "data/c.json": form(content), "fight.json": fight, "notes.txt": "mine" });
    await openFolder(page);
    assert.deepEqual(await page.locator("#file option").allTextContents(), ["data/c.json", "fight.json"]);
    await replace(page, '"amount": 20', '"amount": 21');
    assert.match(await logText(page), /takes 21 damage/);
    await page.keyboard.press("Control+s");
    await page.getByText("Saved 1 file in game.").waitFor();
    assert.deepEqual(await got(page, "data/c.json"), form(stronger(content)));
    write(`${name}/data/c.json`, await got(page, "data/c.json"));
    assert.equal(windup("check", write(`${name}/fight.json`, await got(page, "fight.json"))).status, 0);
  });
}

test("a file in another encoding plays, and cannot be spoilt", async (t) => {
  const page = await openWithDisk(t, { "data/c.json": Buffer.from(content, "latin1"), "fight.json": fight });
  await openFolder(page);
  await page.locator(".cm-content").press("x");
  assert(await page.getByText("This file is not UTF-8").isVisible());
  assert.equal(await page.locator("#unsaved").textContent(), "");
  assert.match(await logText(page), /takes 20 damage/);
});

test("a change on the disk is taken in, and is never saved over unasked", async (t) => {
  const page = await openWithDisk(t, { "data/c.json": content, "fight.json": fight });
  await openFolder(page);
  await replace(page, '"amount": 20', '"amount": 21');
  const theirs = content.replace('"amount": 20', '"amount": 30');
  await put(page, "data/c.json", theirs);
  await put(page, "fight.json", fight.replaceAll("Goblin", "Troll"));
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.locator(".label", { hasText: "Troll" }).waitFor();
  assert.match(await logText(page), /Troll takes 21 damage/);
  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Save");
  await page.getByText("Nothing was saved").waitFor();
  assert.equal(String(await got(page, "data/c.json")), theirs);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Revert");
  await page.locator(".cm-line", { hasText: '"amount": 30' }).waitFor();
});

test("an edited file that has gone from the disk is not put back unasked", async (t) => {
  const page = await openWithDisk(t, { "c.json": content });
  await openFolder(page);
  await replace(page, '"amount": 20', '"amount": 21');
  await page.evaluate(async () => {
    await (await window.showDirectoryPicker()).removeEntry("c.json");
    dispatchEvent(new Event("focus"));
  });
  await page.getByText("gone on the disk since your edit: c.json").waitFor();
  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Save");
  await page.getByText("Nothing was saved").waitFor();
  await assert.rejects(got(page, "c.json"), /could not be found/);
});

test("an example is saved to a folder, with a new scenario", async (t) => {
  const page = await openWithDisk(t, {});
  await openCard(page, "examples/tutorial/fight.json");
  await replace(page, '"amount": 20', '"amount": 21');
  for (const [name, outcome] of [
    ["FIGHT", "since there is fight.json"],
    ["../up", "cannot be called"],
    ["more/jab", "2 unsaved files"],
  ]) {
    page.once("dialog", (dialog) => dialog.accept(name));
    await press(page, "New scenario");
    await page.getByText(outcome).waitFor();
  }
  await press(page, "Save to a folder");
  await page.locator("#title", { hasText: "game" }).waitFor();
  assert.equal(await page.locator("#unsaved").textContent(), "");
  for (const name of ["content.json", "fight.json", "more/jab.json"]) {
    assert.equal(windup("check", write(`saved/${name}`, await got(page, name))).status, 0);
  }
  assert.match(String(await got(page, "content.json")), /"amount": 21/);
});

test("unsaved work outlasts a reload, a visit to another example, and a second tab", async (t) => {
  const page = await openWorkbench(t, "examples/tutorial/fight.json");
  await replace(page, '"amount": 20', '"amount": 21');
  await openCard(page, "examples/recipes/buff.json");
  await page.reload();
  await settled(page);
  await press(page, "Open");
  await page.getByRole("button", { name: "A first fight 1 unsaved file" }).click();
  await page.locator("#title", { hasText: "A first fight" }).waitFor();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await settled(other);
  await replace(other, '"amount": 21', '"amount": 22');
  await other.reload();
  await settled(other);
  assert.match(await editorText(other), /"amount": 22/);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.locator(".cm-line", { hasText: '"amount": 22' }).waitFor();
});

test("a browser that cannot write a folder opens copies, and gives a download", async (t) => {
  const page = await openWorkbench(t);
  await page.evaluate(() => (window.showDirectoryPicker = undefined));
  write("copies/data/c.json", forms["UTF-16"](content));
  write("copies/outside.json", fight.replace('"data"', '"../elsewhere"'));
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open a folder");
  await (await chooser).setFiles(dirname(write("copies/fight.json", fight)));
  await page.locator("#title", { hasText: "copies" }).waitFor();
  await settled(page);
  await replace(page, '"amount": 20', '"amount": 21');
  const download = page.waitForEvent("download");
  await press(page, "Download .zip");
  const files = unzipSync(readFileSync(await (await download).path()));
  assert.deepEqual(Buffer.from(files["data/c.json"]), forms["UTF-16"](stronger(content)));
  assert.equal(String(Buffer.from(files["fight.json"])), fight);
  await page.getByLabel("Scenario").selectOption("outside.json");
  await settled(page);
  assert.match((await problems(page)).join(), /elsewhere: cannot be opened.*only the folder that is open/);
});
