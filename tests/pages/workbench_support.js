// Drives the workbench as a designer would.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { newPage, root } from "./support.js";

export const workbenchFile = join(root, "build/workbench.html");

export const settled = (page) => page.locator("#state[aria-busy=false]").waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const showTab = (page, name) => page.getByRole("tab", { name }).click();
export const problems = (page) => page.locator("#problems li").allTextContents();

export async function openCard(page, id) {
  if (!(await page.locator("#gallery").isVisible())) await press(page, "Open");
  await page.locator(`#examples [data-id="${id}"]`).click();
  await page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).get("id") === id);
  await settled(page);
}

export async function openWorkbench(t, id, width) {
  const page = await newPage(t, width);
  await page.goto(pathToFileURL(workbenchFile).href);
  await page.locator("#gallery").waitFor();
  if (id) await openCard(page, id);
  return page;
}

/** All of the open file, of which the editor draws only a part. */
export const editorText = (page) =>
  page.locator(".cm-content").evaluate((content) => {
    content.focus();
    content.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true }));
    const clipboardData = new DataTransfer();
    content.dispatchEvent(new ClipboardEvent("copy", { clipboardData }));
    return clipboardData.getData("text/plain");
  });

export async function setText(page, text) {
  await page.locator(".cm-content").press("Control+a");
  await paste(page, text);
}

export async function paste(page, text) {
  await page.locator(".cm-content").evaluate((content, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
  await settled(page);
}

export async function replace(page, old, text) {
  const before = await editorText(page);
  if (!before.includes(old)) throw new Error(`The file has no ${old}: ${before}`);
  await setText(
    page,
    before.replace(old, () => text),
  );
}

export async function logText(page) {
  await showTab(page, "Log");
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return (await page.locator("#lines [data-ms]").allTextContents()).map((line) => `${line}\n`).join("");
}
