// What the pages' tests share. examples/workbench/test runs them.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const root = process.env.CHECKOUT;
export const widths = [390, 1280];
export const sly = '</script><img src=x onerror="document.title=1"><!--<script>';

const scratch = mkdtempSync(join(tmpdir(), "windup-pages-"));
export const folder = process.env.PAGES ?? scratch;

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const windup = (...words) =>
  spawnSync(join(root, "build/bin/windup"), words, { encoding: "utf8", maxBuffer: 1e9 });

export function write(name, data) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof data === "string" || data instanceof Uint8Array ? data : JSON.stringify(data));
  return path;
}

/** Keeps what each canvas has drawn since it was last cleared. */
function spyOnCanvases() {
  const pen = CanvasRenderingContext2D.prototype;
  const after = (name, note) => {
    const real = pen[name];
    pen[name] = function (...values) {
      real.apply(this, values);
      note(this, ...values);
    };
  };
  after("clearRect", ({ canvas }) => (canvas.drawn = { texts: [], circles: [], dashed: [] }));
  after("fillText", (used, text, x, y) =>
    used.canvas.drawn.texts.push({ text, x, y, width: used.measureText(text).width, colour: used.fillStyle }),
  );
  after("arc", (used, x, y) => used.canvas.drawn.circles.push({ x, y, colour: used.fillStyle }));
  after(
    "setLineDash",
    ({ canvas }, dashes) => dashes.length > 0 && canvas.drawn.dashed.push(dashes[0] > dashes[1] ? "warning" : "search"),
  );
}

/** A page in a browser profile of its own. The test fails if it logs an error, or fetches anything. */
export async function newPage(test, width = 1280) {
  const context = await browser.newContext({ viewport: { width, height: width < 800 ? 844 : 800 } });
  const faults = [];
  context.setDefaultTimeout(60_000);
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => request.isNavigationRequest() || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  await context.addInitScript(spyOnCanvases);
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

export const drawn = (page) => page.locator("canvas:visible").evaluate((canvas) => canvas.drawn);
export const textsDrawn = async (page) => (await drawn(page)).texts.map(({ text }) => text);

export const seek = (page, ms) =>
  page.getByRole("slider").evaluate((slider, value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
  }, ms);

export async function assertFits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

export async function assertInView(page, locator) {
  const [{ x, y, width, height }, view] = [await locator.boundingBox(), page.viewportSize()];
  assert(x >= 0 && y >= 0 && x + width <= view.width && y + height <= view.height, `${x}, ${y} is out of view`);
}

export async function tabTo(page, locator) {
  for (let presses = 0; !(await locator.evaluate((each) => each === document.activeElement)); presses++) {
    assert(presses < 60, `Tab does not reach ${locator}`);
    await page.keyboard.press("Tab");
  }
}

export async function picture(page, name, fullPage = true) {
  if (process.env.PAGES) await page.screenshot({ path: join(folder, `${name}.png`), fullPage });
}
