// The page that `--report` writes.
import { html } from "./dom.js";
import { summaryOf } from "./summary.js";
import { Viewer } from "./viewer.js";
/** @import { Report } from "./record.js" */

/** @type {Report} */
const report = JSON.parse(document.querySelector("#record")?.textContent ?? "");
const viewer = new Viewer();
document.title = report.title;
document
  .querySelector("main")
  ?.append(
    html("h1", {}, [report.title]),
    html("p", {}, [report.about]),
    ...report.settings.map((text) => html("p", { class: "setting" }, [text])),
    report.summary ? summaryOf(report.summary) : "",
    html("h2", {}, [`The run with seed ${report.seed}, at ${report.tickHz} Hz`]),
    html("p", {}, [report.caption]),
    ...report.failures.map((text) => html("p", { class: "failed" }, [text])),
    viewer.element,
  );
viewer.show(report.run, report.other);
// Space plays at once, unless statistics come first, which it should scroll through.
if (!report.summary) viewer.element.querySelector("input")?.focus({ preventScroll: true });
