// The list of what happened. Only the rows in view exist, and each lasts while it is in view.
import { html, reveal } from "./dom.js";
import { inks, lookOf } from "./looks.js";
import { clamp, countUpTo, secondsText } from "./series.js";
/** @import { Run } from "./record.js" */

const listRowHeight = 24;

export class MomentList {
  #sheet = html("div");
  element = html("div", { class: "moments", role: "listbox", tabindex: 0, "aria-label": "What happened" }, [
    this.#sheet,
  ]);
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {Run | undefined} */
  #run;
  #past = 0;
  #chosen = -1;

  /** @param {(moment: number) => void} onPick */
  constructor(onPick) {
    this.element.onscroll = () => this.#fill();
    new ResizeObserver(() => this.#fill()).observe(this.element);
    this.element.onclick = ({ target }) => {
      for (const [index, row] of this.#rows) if (target instanceof Node && row.contains(target)) return onPick(index);
    };
    this.element.onkeydown = (event) => {
      const last = (this.#run?.moments.length ?? 0) - 1;
      const from = this.#chosen < 0 ? this.#past - 1 : this.#chosen;
      const next = {
        ArrowUp: from - 1,
        ArrowDown: from + 1,
        PageUp: from - 10,
        PageDown: from + 10,
        Home: 0,
        End: last,
        Enter: from,
      }[event.key];
      if (next === undefined || last < 0) return;
      event.preventDefault();
      onPick(clamp(next, 0, last));
    };
  }

  /** @param {Run} run */
  show(run) {
    this.#run = run;
    this.#rows.clear();
    this.#chosen = this.#past = -1;
    this.#sheet.replaceChildren(run.moments.length > 0 ? "" : "Nobody was struck, healed or given a status.");
    this.#sheet.style.height = `${run.moments.length * listRowHeight}px`;
  }

  /** -1 for none. @param {number} index */
  choose(index) {
    this.#chosen = index;
    if (index >= 0) reveal(this.element, index * listRowHeight, listRowHeight);
    this.#fill();
  }

  /** It follows the time, but stays still under a pointer or the keyboard. @param {number} time */
  follow(time) {
    const moments = this.#run?.moments ?? [];
    const past = countUpTo(moments.length, (i) => moments[i][0], time);
    if (past === this.#past) return;
    this.#past = past;
    if (!this.element.matches(":hover, :focus") && this.#chosen < 0) {
      reveal(this.element, (past - 3) * listRowHeight, 5 * listRowHeight);
    }
    this.#fill();
  }

  #fill() {
    const run = this.#run;
    if (!run) return;
    const first = Math.max(Math.floor(this.element.scrollTop / listRowHeight) - 5, 0);
    const end = Math.min(first + Math.ceil(this.element.clientHeight / listRowHeight) + 10, run.moments.length);
    for (const [index, row] of this.#rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#rows.delete(index);
    }
    for (let index = first; index < end; index++) {
      const row = this.#rows.get(index) ?? this.#addRow(run, index);
      row.classList.toggle("later", index >= this.#past);
      row.ariaSelected = String(index === this.#chosen);
    }
    this.element.setAttribute("aria-activedescendant", this.#rows.get(this.#chosen)?.id ?? "");
  }

  /** @type {(run: Run, index: number) => HTMLElement} */
  #addRow(run, index) {
    const moment = run.moments[index];
    const [at, , , , , , text] = moment;
    const style = `top: ${index * listRowHeight}px; color: ${inks[lookOf(run, moment).ink]}`;
    const row = html(
      "div",
      {
        id: `moment-${index}`,
        role: "option",
        style,
        title: run.words[text],
        "aria-posinset": index + 1,
        "aria-setsize": run.moments.length,
      },
      [html("time", {}, [secondsText(at)]), " ", run.words[text]],
    );
    this.#sheet.insertBefore(
      row,
      this.#rows.get(Math.min(...[...this.#rows.keys()].filter((other) => other > index))) ?? null,
    );
    this.#rows.set(index, row);
    return row;
  }
}
