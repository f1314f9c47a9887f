// Shows one run: its replay, what happened, and its timeline, all at one time.
import { Clock } from "./clock.js";
import { button, html } from "./dom.js";
import { Field } from "./field.js";
import { MomentList } from "./moment_list.js";
import { secondsText } from "./series.js";
import { Timeline } from "./timeline.js";
/** @import { Plots, Run } from "./record.js" */

/** The parts of a breakdown, each with the value at which it has no effect. @type {[string, number][]} */
const breakdownParts = [
  ["base", NaN],
  ["with bonuses", NaN],
  ["\u00d7 stacks", 1],
  ["\u00d7 critical", 1],
  ["\u00d7 school", 1],
  ["\u00d7 source's bonus", 1],
  ["\u00d7 target's bonus", 1],
  ["total", NaN],
  ["prevented", 0],
  ["absorbed", 0],
  ["health lost", 0],
  ["overkill", 0],
  ["health gained", 0],
  ["overhealing", 0],
];

/** @type {(values: number[]) => string[][]} */
const breakdownRows = (values) =>
  values.flatMap((value, i) =>
    value === breakdownParts[i][1] || (i === 1 && value === values[0]) ? [] : [[breakdownParts[i][0], String(value)]],
  );

export class Viewer {
  clock = new Clock(() => this.#follow());
  #field = new Field();
  #list = new MomentList((index) => this.#pick(index));
  #timeline = new Timeline(
    ({ from, moment, text }) => (moment === undefined ? this.#explain(from, text()) : this.#pick(moment)),
    (time) => this.clock.seek(time),
  );
  #rest = html("p");
  #told = html("div", { role: "status" });
  // It is fixed to the window, so it is in view, at the end that is clear of what was chosen.
  #detail = html("aside", { class: "detail", hidden: "", "aria-label": "Details" }, [
    button("\u2715", () => this.#close(), { "aria-label": "Close the details" }),
    this.#told,
  ]);
  element = html("div", { class: "viewer" }, [
    html("div", { class: "stage" }, [
      html("div", { class: "replay" }, [this.#field.element, this.clock.element]),
      this.#list.element,
    ]),
    this.#timeline.element,
    this.#rest,
    this.#detail,
  ]);
  /** @type {Run | undefined} */
  #run;
  /** The time that the details are of. */
  #explained = NaN;

  constructor() {
    this.#field.onClick = (x, y) => {
      const index = this.#field.painter.momentAt(x, y);
      if (index !== undefined) this.#pick(index);
    };
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") this.#close();
      if (event.key !== " " || (event.target instanceof Element && event.target.matches("button, select"))) return;
      event.preventDefault();
      this.clock.toggle();
    };
  }

  /** The plots have `other` too, dashed. @param {Run} run @param {Plots} [other] */
  show(run, other) {
    this.#run = run;
    this.#rest.textContent =
      run.end < run.length ? `Nothing more happens before the end, at ${secondsText(run.length)}.` : "";
    this.#field.element.hidden = !run.hasReplay;
    this.#field.show(run);
    this.#list.show(run);
    this.#timeline.show(run, other);
    this.#close();
    this.clock.setEnd(run.end);
  }

  /** For another fight than the last. */
  rewind() {
    this.clock.pause();
    this.clock.seek(0);
    this.#field.fit();
  }

  #follow() {
    const { time } = this.clock;
    if (time !== this.#explained && !this.#detail.hidden) this.#close();
    this.#field.draw(time);
    this.#list.follow(time);
    this.#timeline.follow(time);
  }

  /** @param {number} index */
  #pick(index) {
    if (!this.#run) return;
    const { moments, words, breakdowns, actors } = this.#run;
    const [at, , , source, , , text, breakdown] = moments[index];
    const from = breakdown < 0 || source < 0 ? [] : [["from", actors[source].name]];
    this.#explain(
      at,
      `${secondsText(at)}: ${words[text]}`,
      [...from, ...breakdownRows(breakdowns[breakdown] ?? [])],
      index,
    );
  }

  /** @type {(time: number, text: string, rows?: string[][], moment?: number) => void} */
  #explain(time, text, rows = [], moment = -1) {
    this.#explained = time;
    this.#list.choose(moment);
    this.clock.pause();
    this.clock.seek(time);
    const cells = rows.map((row) =>
      html(
        "tr",
        {},
        row.map((cell) => html("td", {}, [cell])),
      ),
    );
    this.#told.replaceChildren(html("b", {}, [text]), html("table", {}, cells));
    this.#detail.hidden = false;
    const chosen = this.element.querySelector(".timeline:focus .chosen, .moments:focus, canvas:focus");
    this.#detail.classList.toggle(
      "above",
      (chosen?.getBoundingClientRect().bottom ?? 0) > innerHeight - this.#detail.offsetHeight - 20,
    );
  }

  #close() {
    if (this.#detail.contains(document.activeElement)) this.#list.element.focus({ preventScroll: true });
    this.#detail.hidden = true;
    this.#list.choose(-1);
  }
}
