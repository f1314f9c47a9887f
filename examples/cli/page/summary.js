// Shows the statistics of many runs.
import { html, legendItem, svg } from "./dom.js";
import { seriesColour } from "./looks.js";
import { numberText, roundStep } from "./series.js";
/** @import { Summary, SweepPlot } from "./record.js" */

/** @type {(rows: string[][]) => HTMLElement} */
const tableOf = (rows) => {
  const columns = Math.max(...rows.map((row) => row.length));
  const drawn = rows.map((row, i) =>
    html(
      "tr",
      {},
      row.map((cell) =>
        i === 0 ? html("th", { colspan: row.length === 1 ? columns : 1 }, [cell]) : html("td", {}, [cell]),
      ),
    ),
  );
  return html("div", { class: "table", tabindex: 0, role: "group", "aria-label": rows[0][0] }, [
    html("table", {}, drawn),
  ]);
};

/** The means, with a bar of one standard error each way. @type {(plot: SweepPlot) => HTMLElement} */
const sweepPlotOf = ({ title, constant, lines }) => {
  const [left, top, width, height] = [48, 10, 270, 150];
  const reached = lines.flatMap(({ points }) =>
    points.flatMap(([, mean, error]) => (mean === null ? [] : [mean - error, mean + error])),
  );
  const [low, high] = [Math.min(...reached), Math.max(...reached)];
  const step = roundStep((high - low) / 4 || 1);
  const floor = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - floor, 1);
  const values = lines[0].points.map(([value]) => value);
  const [first, last] = [Math.min(...values), Math.max(...values)];
  /** @type {(value: number) => number} */
  const x = (value) => left + ((value - first) / (last - first)) * width;
  /** @type {(value: number) => number} */
  const y = (value) => top + height - ((value / step - floor) / count) * height;
  const parts = [svg("text", { x: left + width / 2, y: 198, "text-anchor": "middle" }, [constant])];
  for (let mark = floor; mark <= floor + count; mark++) {
    parts.push(
      svg("path", { class: "grid", d: `M${left} ${y(mark * step)}h${width}` }),
      svg("text", { x: left - 8, y: y(mark * step) + 4, "text-anchor": "end" }, [numberText(mark * step)]),
    );
  }
  for (const value of values.filter((_, i) => i % Math.ceil(values.length / 6) === 0)) {
    parts.push(svg("text", { x: x(value), y: 180, "text-anchor": "middle" }, [numberText(value)]));
  }
  lines.forEach(({ points, colour }) => {
    const stroke = seriesColour(colour);
    let d = "";
    points.forEach(([value, mean, error], i) => {
      if (mean === null) return;
      d += `${(points[i - 1]?.[1] ?? null) === null ? "M" : "L"}${x(value)} ${y(mean)}`;
      parts.push(
        svg("path", { stroke, d: `M${x(value)} ${y(mean - error)}V${y(mean + error)}` }),
        svg("circle", { cx: x(value), cy: y(mean), r: 2.5, fill: stroke }),
      );
    });
    parts.push(svg("path", { class: "line", stroke, d }));
  });
  return html("figure", {}, [
    html("figcaption", { class: "legend" }, [
      html("b", {}, [title]),
      ...lines.map(({ name, colour }) => legendItem(seriesColour(colour), name)),
    ]),
    svg(
      "svg",
      { viewBox: "0 0 340 204", role: "img", "aria-label": `${title}, by ${constant}. A table has the figures.` },
      parts,
    ),
  ]);
};

/** @type {(summary: Summary) => HTMLElement} */
export const summaryOf = ({ text, tables, plots }) =>
  html("div", { class: "summary" }, [
    html("p", {}, [text]),
    html("div", {}, plots.map(sweepPlotOf)),
    html("div", {}, tables.map(tableOf)),
  ]);
