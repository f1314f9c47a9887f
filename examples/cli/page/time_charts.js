// Draws the timeline's rows and the plots over time, as SVG.
import { svg } from "./dom.js";
import { numberText, roundStep } from "./series.js";
/** @import { Plots } from "./record.js" */
/** @import { Item, Row } from "./timeline_rows.js" */

/** @typedef {{width: number, end: number, x: (time: number) => number}} TimeScale */
/** @typedef {{line: Plots["lines"][number], colour: string, isOther: boolean}} PlotLine */

const laneHeight = 7;
/** The last stands for all the rest, and has their count. */
const mostLanes = 4;
const plotHeight = 130;

/** @type {(width: number, end: number) => TimeScale} */
export const timeScale = (width, end) => ({
  width,
  end,
  x: (time) => 6 + Math.min(time / Math.max(end, 1), 1) * (width - 18),
});

/** @type {(scale: TimeScale) => number[]} */
const ticksOf = ({ width, end }) => {
  const step = roundStep((Math.max(end, 1) * 70) / width);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => i * step);
};

/** @type {(scale: TimeScale, height: number, children: SVGElement[]) => SVGElement} */
const chart = (scale, height, children) => {
  const grid = ticksOf(scale).map((time) => `M${scale.x(time).toFixed(1)} 0v${height}`);
  return svg("svg", { width: scale.width, height, "aria-hidden": "true" }, [
    svg("path", { class: "grid", d: grid.join("") }),
    ...children,
  ]);
};

/** @type {(scale: TimeScale) => SVGElement} */
export const drawAxis = (scale) =>
  chart(
    scale,
    20,
    ticksOf(scale)
      .filter((time) => scale.x(time) < scale.width - 36)
      .map((time) => svg("text", { x: scale.x(time) + 3, y: 14 }, [`${numberText(time / 1000)} s`])),
  );

/**
 * Where each item of a row goes. Dots are above the bars.
 * @type {(row: Row, scale: TimeScale) => {height: number, boxOf: (item: Item) => [x: number, y: number, width: number, height: number]}}
 */
export const layOut = ({ items }, { x }) => {
  /** @type {(test: (item: Item) => boolean) => number} */
  const lanes = (test) => items.reduce((most, item) => (test(item) ? Math.max(most, item.lane + 1) : most), 0);
  const pitch = items.some(({ sign }) => sign) ? 11 : laneHeight;
  const top =
    Math.max(
      Math.min(
        lanes(({ isPoint = false }) => isPoint),
        mostLanes,
      ) * pitch,
      4,
    ) + 2;
  const lives = Math.min(
    lanes(({ kind }) => kind === "alive"),
    8,
  );
  return {
    height: Math.max(top + (lives > 0 ? lives * 4 + 2 : 13), 20),
    boxOf: ({ from, to, lane, kind, isPoint }) => {
      if (isPoint) return [x(from) - 3, top - (Math.min(lane, mostLanes - 1) + 1) * pitch + (pitch - 7) / 2, 6, 6];
      const width = Math.max(x(to) - x(from) - 0.5, 2);
      if (kind === "alive") return [x(from), top + (lane % 8) * 4, width, 3];
      return kind === "cooldown" ? [x(from), top + 9, width, 2] : [x(from), top, width, 8];
    },
  };
};

/** Items that look alike are one path, and none is drawn over its twin, so a long fight stays light. @type {(row: Row, scale: TimeScale) => SVGElement} */
export const drawRow = (row, scale) => {
  const { height, boxOf } = layOut(row, scale);
  /** @type {Map<string, {item: Item, shapes: Set<string>}>} */
  const paths = new Map();
  /** @type {Map<string, SVGElement>} */
  const texts = new Map();
  for (const item of row.items) {
    const [x, y, width, tall] = boxOf(item);
    const left = Math.round(x);
    if (item.isPoint && item.lane >= mostLanes) {
      texts.set(`count ${left}`, svg("text", { x: left + 8, y: y + 8, class: "count" }, [`\u00d7${item.lane + 1}`]));
    }
    if (item.sign) {
      texts.set(`${left} ${y}`, svg("text", { x: left + 3, y: y + 7, class: "sign", fill: item.colour }, [item.sign]));
      continue;
    }
    const path = paths.get(item.kind) ?? { item, shapes: new Set() };
    paths.set(item.kind, path);
    path.shapes.add(
      !item.isPoint
        ? `M${left} ${y}h${width.toFixed(1)}v${tall}H${left}z`
        : `M${left} ${y + 3}a3 3 0 0 0 6 0a3 3 0 0 0 -6 0`,
    );
  }
  const drawn = [...paths.values()].map(({ item, shapes }) =>
    svg("path", { class: item.kind, color: item.colour, d: [...shapes].join("") }),
  );
  return chart(scale, height, [...drawn, ...texts.values()]);
};

/** Returns the plot, and the numbers that stand beside it. @type {(lines: PlotLine[], scale: TimeScale) => [SVGElement, SVGElement]} */
export const drawPlot = (lines, scale) => {
  const highest = lines.reduce(
    (most, { line }) =>
      line.steps.reduce(
        (high, value, i) => (i % 2 && line.steps[i - 1] <= scale.end ? Math.max(high, value) : high),
        most,
      ),
    1,
  );
  const step = Math.max(roundStep(highest / 4), 1);
  const levels = Array.from({ length: Math.ceil(highest / step) + 1 }, (_, i) => i * step);
  /** @type {(value: number) => number} */
  const y = (value) => Math.round(plotHeight - 6 - (value / levels[levels.length - 1]) * (plotHeight - 14));
  const drawn = lines.map(({ line: { actor, steps, to }, colour, isOther }) => {
    let d = `M${scale.x(steps[0])} ${y(steps[1])}`;
    for (let i = 2; steps[i] <= scale.end; i += 2) {
      if (y(steps[i + 1]) !== y(steps[i - 1])) d += `H${scale.x(steps[i]).toFixed(1)}V${y(steps[i + 1])}`;
    }
    return svg("path", { class: isOther ? "line other" : "line", stroke: colour, d: `${d}H${scale.x(to)}` }, [
      svg("title", {}, [actor]),
    ]);
  });
  const rules = svg("path", { class: "grid", d: levels.map((level) => `M0 ${y(level)}h${scale.width}`).join("") });
  const numbers = levels.map((level) =>
    svg("text", { x: "96%", y: y(level) + 4, "text-anchor": "end" }, [String(level)]),
  );
  return [chart(scale, plotHeight, [rules, ...drawn]), svg("svg", { width: "100%", height: plotHeight }, numbers)];
};
