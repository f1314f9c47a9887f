#pragma once

#include <string_view>

namespace windup::detail::program {

/// A name goes only to `textContent` and `fillText`. `.ci/lint` checks the types.
inline constexpr std::string_view replay_script = R"js(
"use strict";
/**
 * A way is [time, x, z, ...], steps are [time, value, ...], casts are [from, to, word, ...], and a
 * loop is [x, z, ...]. A source of -1 is nobody.
 * @typedef {{name: string, colour: string, radius: number, from: number, to: number, way: number[],
 *   health: number[], maxHealth: number[], casts: number[]}} Actor
 * @typedef {[kind: number, source: number, way: number[], shape: number, radius: number]} Mark
 * @typedef {[at: number, source: number, target: number, word: number, amount: number, kind: number,
 *   breakdown: number]} Blow
 * @typedef {{end: number, ground: number[][], actors: Actor[], marks: Mark[], blows: Blow[],
 *   words: string[], shapes: number[][][], breakdowns: number[][]}} Fight
 */
(() => {
  /** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
  const element = (id, type) => {
    const found = document.getElementById(id);
    if (found instanceof type) return found;
    throw new Error(`There is no ${id}`);
  };
  /** @type {Fight} */
  const fight = JSON.parse(element("fight", HTMLScriptElement).text);
  const canvas = element("field", HTMLCanvasElement);
  const slider = element("time", HTMLInputElement);
  const playButton = element("play", HTMLButtonElement);
  const blowList = element("blows", HTMLDivElement);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [projectile, zone, area] = [0, 1, 2];
  const blowColours = ["#8a5a00", "#b00020", "#007a30"];
  const [areaMs, numberMs, healing] = [300, 1000, 2];
  const { width, height } = canvas;

  /**
   * How many entries have a time that is not after this one.
   * @type {(count: number, timeOf: (index: number) => number, time: number) => number}
   */
  const countUpTo = (count, timeOf, time) => {
    let [low, high] = [0, count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (timeOf(middle) <= time) low = middle + 1; else high = middle;
    }
    return low;
  };
  /** @type {(list: number[], stride: number, time: number) => number} */
  const entryAt = (list, stride, time) =>
    Math.max(countUpTo(list.length / stride, (i) => list[i * stride], time) - 1, 0) * stride;

  const view = { x: 0, z: 0, scale: 1 };
  /** @type {(x: number, z: number) => [number, number]} */
  const onScreen = (x, z) => [width / 2 + (x - view.x) * view.scale, height / 2 - (z - view.z) * view.scale];
  /** @type {(way: number[], time: number) => [number, number]} */
  const spotOn = (way, time) => {
    const i = entryAt(way, 3, time);
    const next = Math.min(i + 3, way.length - 3);
    const part = way[next] > way[i] ? Math.max(time - way[i], 0) / (way[next] - way[i]) : 0;
    return [way[i + 1] + (way[next + 1] - way[i + 1]) * part, way[i + 2] + (way[next + 2] - way[i + 2]) * part];
  };

  const fitView = () => {
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    for (const { way } of fight.actors) {
      for (let i = 0; i < way.length; i += 3) {
        [left, right] = [Math.min(left, way[i + 1]), Math.max(right, way[i + 1])];
        [bottom, top] = [Math.min(bottom, way[i + 2]), Math.max(top, way[i + 2])];
      }
    }
    if (left > right) return;
    [view.x, view.z] = [(left + right) / 2, (bottom + top) / 2];
    view.scale = Math.min((width - 120) / (right - left + 6000), (height - 120) / (top - bottom + 6000));
  };

  /** @type {(loops: number[][], x: number, z: number) => void} */
  const trace = (loops, x, z) => {
    pen.beginPath();
    for (const loop of loops) {
      pen.moveTo(...onScreen(x + loop[0], z + loop[1]));
      for (let i = 2; i < loop.length; i += 2) pen.lineTo(...onScreen(x + loop[i], z + loop[i + 1]));
      pen.closePath();
    }
  };
  /** @type {(x: number, y: number, radius: number) => void} */
  const disc = (x, y, radius) => {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  /** @type {(x: number, y: number, share: number, colour: string) => void} */
  const bar = (x, y, share, colour) => {
    pen.fillStyle = "#ddd";
    pen.fillRect(x - 18, y, 36, 4);
    pen.fillStyle = colour;
    pen.fillRect(x - 18, y, 36 * share, 4);
  };

  /** @type {(mark: Mark, time: number) => void} */
  const drawMark = ([kind, source, way, shape, radius], time) => {
    if (time < way[0] || time > way[way.length - 3] + (kind === area ? areaMs : 0)) return;
    const [x, z] = spotOn(way, time);
    pen.fillStyle = pen.strokeStyle = fight.actors[source]?.colour ?? "#555";
    if (kind === projectile) return disc(...onScreen(x, z), Math.max(radius * view.scale, 3));
    trace(fight.shapes[shape], x, z);
    pen.stroke();
    pen.globalAlpha = kind === zone ? 0.15 : 0.35 * (1 - (time - way[0]) / areaMs);
    pen.fill("evenodd");
    pen.globalAlpha = 1;
  };

  /** @type {(actor: Actor, time: number) => void} */
  const drawActor = ({ name, colour, radius, from, to, way, health, maxHealth, casts }, time) => {
    if (time < from || time > to || way.length === 0) return;
    const [x, y] = onScreen(...spotOn(way, time));
    const size = Math.max(radius * view.scale, 6);
    const share = health[entryAt(health, 2, time) + 1] / maxHealth[entryAt(maxHealth, 2, time) + 1];
    pen.fillStyle = share > 0 ? colour : "#bbb";
    disc(x, y, size);
    pen.fillText(name, x, y + size + 13, 140);
    if (share === 0) return;
    bar(x, y - size - 8, share, "#009e73");
    // An instant skill may have been used during the cast that is under way.
    const latest = entryAt(casts, 3, time);
    for (let i = latest; i >= Math.max(latest - 12, 0); i -= 3) {
      if (casts[i] <= time && time < Math.max(casts[i + 1], casts[i] + areaMs)) {
        bar(x, y + size + 17, Math.min((time - casts[i]) / (casts[i + 1] - casts[i] || 1), 1), "#555");
        return pen.fillText(fight.words[casts[i + 2]], x, y + size + 33, 140);
      }
    }
  };

  /** @type {(blow: Blow) => string} */
  const describe = ([at, source, target, word, amount, kind]) =>
    `${(at / 1000).toFixed(2)} s: ${fight.actors[source]?.name ?? "Nobody"} ${kind === healing ? "heals" : "hits"} ` +
    `${fight.actors[target].name} for ${amount} (${fight.words[word]})`;

  // Each part's name, and the value at which it has no effect.
  /** @type {[string, number][]} */
  const parts = [["base", NaN], ["with bonuses", NaN], ["\xd7 stacks", 1], ["\xd7 critical", 1], ["\xd7 school", 1],
    ["\xd7 source's bonus", 1], ["\xd7 target's bonus", 1], ["total", NaN], ["prevented", 0], ["absorbed", 0],
    ["health lost", 0], ["overkill", 0], ["health gained", 0], ["overhealing", 0]];
  /** @type {(blow: Blow) => void} */
  const showBreakdown = (blow) => {
    const table = element("breakdown", HTMLTableElement);
    table.replaceChildren();
    table.createCaption().textContent = describe(blow);
    const values = fight.breakdowns[blow[6]];
    parts.forEach(([label, neutral], i) => {
      if (values[i] === neutral || (i === 1 && values[1] === values[0])) return;
      const row = table.insertRow();
      row.insertCell().textContent = label;
      row.insertCell().textContent = String(values[i]);
    });
  };

  // The numbers on the field.
  /** @type {{x: number, y: number, blow: Blow}[]} */
  let numbers = [];
  let listed = -1;
  /** @type {(time: number) => void} */
  const drawBlows = (time) => {
    const count = countUpTo(fight.blows.length, (i) => fight.blows[i][0], time);
    numbers = [];
    pen.font = "bold 14px system-ui, sans-serif";
    for (let i = count - 1; i >= 0 && numbers.length < 300 && fight.blows[i][0] > time - numberMs; i--) {
      const blow = fight.blows[i];
      const [at, , target, , amount, kind] = blow;
      const [left, top] = onScreen(...spotOn(fight.actors[target].way, at));
      const [x, y] = [left + ((i % 3) - 1) * 26, top - 26 - (40 * (time - at)) / numberMs];
      pen.fillStyle = blowColours[kind];
      pen.fillText(kind === healing ? `+${amount}` : String(amount), x, y);
      numbers.push({ x, y: y - 5, blow });
    }
    if (listed === count) return;
    listed = count;
    blowList.replaceChildren(...fight.blows.slice(Math.max(count - 40, 0), count).reverse().map((blow) => {
      const button = document.createElement("button");
      button.textContent = describe(blow);
      button.style.color = blowColours[blow[5]];
      button.onclick = () => pick(blow);
      return button;
    }));
  };

  const draw = () => {
    const time = slider.valueAsNumber;
    const density = window.devicePixelRatio;
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.font = "12px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.strokeStyle = pen.fillStyle = "#222";
    trace(fight.ground, 0, 0);
    pen.stroke();
    const metres = 10 ** Math.floor(Math.log10(0.15 / view.scale));
    pen.fillRect(12, height - 12, metres * 1000 * view.scale, 2);
    pen.fillText(`${metres} m`, 28, height - 18);
    for (const mark of fight.marks) drawMark(mark, time);
    for (const actor of fight.actors) drawActor(actor, time);
    drawBlows(time);
    element("clock", HTMLOutputElement).textContent = `${(time / 1000).toFixed(2)} s`;
  };

  let frame = 0;
  const pause = () => {
    cancelAnimationFrame(frame);
    frame = 0;
    playButton.textContent = "Play";
  };
  /** @type {(before: number) => void} */
  const play = (before) => {
    frame = requestAnimationFrame((now) => {
      slider.valueAsNumber += Math.max(now - before, 0) * Number(element("speed", HTMLSelectElement).value);
      draw();
      if (slider.valueAsNumber < fight.end) play(now); else pause();
    });
  };
  /** @type {(blow: Blow) => void} */
  const pick = (blow) => {
    pause();
    showBreakdown(blow);
  };

  playButton.onclick = () => {
    if (frame !== 0) return pause();
    if (slider.valueAsNumber >= fight.end) slider.valueAsNumber = 0;
    playButton.textContent = "Pause";
    play(performance.now());
  };
  slider.oninput = draw;
  canvas.onclick = ({ offsetX, offsetY }) => {
    const away = (/** @type {{x: number, y: number}} */ { x, y }) => Math.hypot(x - offsetX, y - offsetY);
    const [nearest] = numbers.filter((each) => away(each) < 18).sort((a, b) => away(a) - away(b));
    if (nearest) pick(nearest.blow);
  };
  canvas.onpointermove = ({ buttons, movementX, movementY }) => {
    if (buttons === 0) return;
    view.x -= movementX / view.scale;
    view.z += movementY / view.scale;
    draw();
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    // What is under the pointer stays there.
    const factor = event.deltaY < 0 ? 1.25 : 0.8;
    view.x += ((event.offsetX - width / 2) / view.scale) * (1 - 1 / factor);
    view.z -= ((event.offsetY - height / 2) / view.scale) * (1 - 1 / factor);
    view.scale *= factor;
    draw();
  };

  slider.max = String(fight.end);
  [canvas.style.width, canvas.style.height] = [`${width}px`, `${height}px`];
  [canvas.width, canvas.height] = [width * window.devicePixelRatio, height * window.devicePixelRatio];
  fitView();
  draw();
})();
)js";

} // namespace windup::detail::program
