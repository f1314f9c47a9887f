// The timeline and the plots, under one playhead.
import { button, html, legendItem } from "./dom.js";
import { coloursOf, inks, seriesColour } from "./looks.js";
import { clamp } from "./series.js";
import { drawAxis, drawPlot, drawRow, layOut, timeScale } from "./time_charts.js";
import { rowsOf } from "./timeline_rows.js";
/** @import { Plots, Run } from "./record.js" */
/** @import { PlotLine } from "./time_charts.js" */
/** @import { Item, Row } from "./timeline_rows.js" */

/** @type {(label: (Node | string)[], chart: Element, kind?: string) => HTMLElement} */
const strip = (label, chart, kind = "") =>
  html("div", { class: `strip ${kind}` }, [html("div", { class: "label" }, label), chart]);

export class Timeline {
  #playhead = html("div", { class: "playhead" });
  #cursor = html("div", { class: "cursor" });
  #strips = html("div", { class: "strips" });
  #box = html(
    "div",
    {
      class: "timeline",
      tabindex: 0,
      role: "application",
      "aria-label": "Timeline. Up and down choose a row, and left and right go through it.",
    },
    [this.#strips],
  );
  element = html("div", {}, [
    html("p", { class: "legend" }, [
      button("\u2212", () => this.#zoomBy(0.5), { "aria-label": "Zoom out of the timeline" }),
      button("+", () => this.#zoomBy(2), { "aria-label": "Zoom in on the timeline" }),
      legendItem(inks.life, "cast", "\u25a0"),
      legendItem(inks.life, "interrupted", "\u25a1"),
      legendItem("#aaa", "cooldown", "\u25ac"),
      legendItem(inks.status, "status", "\u25a0"),
      legendItem(inks.hit, "hit"),
      legendItem(inks.critical, "critical"),
      legendItem(inks.heal, "heal"),
      legendItem(inks.absorb, "absorb"),
      legendItem(inks.miss, "miss or refusal", "\u25cb"),
      legendItem(inks.life, "death", "\u2715"),
      legendItem(inks.life, "new life", "+"),
      legendItem(inks.life, "level", "\u25b2"),
      legendItem(inks.life, "new team", "\u25c6"),
    ]),
    this.#box,
  ]);
  /** @type {Row[]} */
  #rows = [];
  /** @type {Map<string, PlotLine[]>} */
  #plots = new Map();
  /** By row. @type {HTMLElement[]} */
  #drawn = [];
  #scale = timeScale(100, 1);
  #zoom = 1;
  #time = 0;
  #chosen = { row: 0, item: -1 };
  #onPick;
  #onSeek;

  /** @param {(item: Item) => void} onPick @param {(time: number) => void} onSeek */
  constructor(onPick, onSeek) {
    this.#onPick = onPick;
    this.#onSeek = onSeek;
    let width = 0;
    new ResizeObserver(() => {
      if (width !== this.#box.clientWidth) requestAnimationFrame(() => this.#draw());
      width = this.#box.clientWidth;
    }).observe(this.#box);
    this.#box.onkeydown = (event) => this.#press(event);
  }

  /** @param {Run} run @param {Plots} [other] */
  show(run, other) {
    this.#rows = rowsOf(run);
    const colours = new Map(coloursOf(run.actors).map((colour, i) => [run.actors[i].name, colour]));
    this.#plots.clear();
    for (const plots of [run.plots, other]) {
      for (const line of plots?.lines ?? []) {
        const colour = colours.get(line.actor) ?? seriesColour(colours.size);
        colours.set(line.actor, colour);
        this.#plots.set(line.title, [
          ...(this.#plots.get(line.title) ?? []),
          { line, colour, isOther: plots === other },
        ]);
      }
    }
    this.#scale.end = Math.max(run.end, other?.end ?? 0);
    this.#chosen = { row: 0, item: -1 };
    this.#draw();
  }

  /** @param {number} time */
  follow(time) {
    this.#time = time;
    const x = this.#scale.x(time);
    this.#playhead.style.transform = `translateX(${x}px)`;
    const seen = this.#scale.width / this.#zoom;
    if (this.#zoom > 1 && (x < this.#box.scrollLeft || x > this.#box.scrollLeft + seen))
      this.#box.scrollLeft = x - seen / 4;
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.#zoom = clamp(this.#zoom * factor, 1, 64);
    this.#draw();
  }

  #draw() {
    if (this.#box.clientWidth === 0) return;
    const labelWidth = Math.min(Math.round(this.#box.clientWidth * 0.32), 190);
    const scale = (this.#scale = timeScale((this.#box.clientWidth - labelWidth) * this.#zoom, this.#scale.end));
    this.#strips.style.setProperty("--label", `${labelWidth}px`);
    this.#drawn = this.#rows.map((row, index) => {
      const name = html(
        row.colour ? "b" : "span",
        { style: `color: ${row.colour ?? "inherit"}`, title: `${row.label} ${row.note}` },
        [row.label],
      );
      const note = html("small", {}, [row.note]);
      return strip(
        row.colour ? [name, " ", note] : [note, " ", name],
        this.#listen(drawRow(row, scale), index),
        row.colour ? "actor" : "",
      );
    });
    const plots = [...this.#plots].flatMap(([title, lines]) => {
      const [plot, numbers] = drawPlot(lines, scale);
      const names = new Map(lines.map(({ line, colour }) => [line.actor, colour]));
      const legend = [...names].slice(0, 12).map(([name, colour]) => legendItem(colour, name, "\u2501"));
      const heading = html("p", { class: "legend plot", style: `width: ${this.#box.clientWidth}px` }, [
        html("b", {}, [title]),
        ...legend,
        names.size > 12 ? `and ${names.size - 12} more` : "",
      ]);
      return [heading, strip([numbers], this.#listen(plot)), strip([], this.#listen(drawAxis(scale)))];
    });
    this.#strips.replaceChildren(strip([], this.#listen(drawAxis(scale))), ...this.#drawn, ...plots, this.#playhead);
    this.follow(this.#time);
    this.#markChosen();
  }

  /** A click picks the nearest item of the row, or else seeks. @type {(chart: SVGElement, row?: number) => SVGElement} */
  #listen(chart, row = -1) {
    /** @type {(event: MouseEvent) => {x: number, item: number}} */
    const find = ({ clientX, clientY }) => {
      const { left, top } = chart.getBoundingClientRect();
      const [x, y] = [clientX - left, clientY - top];
      if (row < 0) return { x, item: -1 };
      const { boxOf } = layOut(this.#rows[row], this.#scale);
      let [item, nearest] = [-1, 5];
      this.#rows[row].items.forEach((each, index) => {
        const [a, b, width, height] = boxOf(each);
        const away = Math.hypot(Math.max(a - x, x - a - width, 0), Math.max(b - y, y - b - height, 0));
        if (away < nearest) [item, nearest] = [index, away];
      });
      return { x, item };
    };
    chart.onpointermove = (event) => {
      if (chart.parentElement) chart.parentElement.title = this.#rows[row]?.items[find(event).item]?.text() ?? "";
    };
    chart.onclick = (event) => {
      const { x, item } = find(event);
      const { end, x: place } = this.#scale;
      if (item >= 0) this.#choose(row, item);
      else this.#onSeek(((x - place(0)) / (place(end) - place(0))) * end);
    };
    return chart;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { row, item } = this.#chosen;
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const last = (this.#rows[row]?.items.length ?? 0) - 1;
    const next = { ArrowLeft: item - 1, ArrowRight: item + 1, Home: 0, End: last, Enter: item }[event.key];
    if (event.altKey || (!this.#rows[row + (down ?? NaN)] && (next === undefined || last < 0))) return;
    event.preventDefault();
    if (down) {
      const away = this.#rows[row + down].items.map(({ from }) => Math.abs(from - this.#time));
      this.#choose(
        row + down,
        away.reduce((best, each, i) => (each < away[best] ? i : best), 0),
      );
    } else {
      this.#choose(row, clamp(next ?? 0, 0, last));
    }
  }

  /** @type {(row: number, item: number) => void} */
  #choose(row, item) {
    this.#chosen = { row, item };
    this.#markChosen();
    this.#drawn[row].firstElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (this.#rows[row].items[item]) this.#onPick(this.#rows[row].items[item]);
  }

  #markChosen() {
    const { row, item } = this.#chosen;
    this.#drawn.forEach((each, index) => each.classList.toggle("chosen", index === row));
    const chosen = this.#rows[row]?.items[item];
    if (!chosen) return this.#cursor.remove();
    const [x, y, width, height] = layOut(this.#rows[row], this.#scale).boxOf(chosen);
    this.#cursor.style.cssText = `transform: translate(${x}px, ${y}px); width: ${width}px; height: ${height}px`;
    this.#drawn[row].append(this.#cursor);
  }
}
