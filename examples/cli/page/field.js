// The canvas on which a fight is seen from above, and the camera over it.
import { button, html } from "./dom.js";
import { Painter } from "./painter.js";
import { clamp, spotOn } from "./series.js";
/** @import { Run } from "./record.js" */

export class Field {
  canvas = html("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "The fight from above. Arrows pan, and plus and minus zoom.",
  });
  element = html("div", { class: "field" }, [
    this.canvas,
    html("div", { class: "zoom" }, [
      button("\u2212", () => this.#zoom(0.8), { "aria-label": "Zoom out of the field" }),
      button("+", () => this.#zoom(1.25), { "aria-label": "Zoom in on the field" }),
      button("Fit", () => this.fit()),
    ]),
  ]);
  painter = new Painter(this.canvas);
  /** Is told of a click that was no drag, in the canvas's pixels. @type {(x: number, y: number) => void} */
  onClick = () => undefined;
  /** An actor that the camera keeps in view. */
  followed = -1;
  /** @type {Run | undefined} */
  #run;
  #time = 0;
  /** Whether the camera is where `fit` put it. */
  #isFitted = true;
  #dragged = 0;

  constructor() {
    new ResizeObserver(() => {
      this.painter.resize();
      if (this.#isFitted) this.fit();
      else this.draw(this.#time);
    }).observe(this.canvas);
    let last = { clientX: 0, clientY: 0 };
    this.canvas.onpointerdown = (event) => {
      [last, this.#dragged] = [event, 0];
    };
    this.canvas.onpointermove = (event) => {
      if (event.buttons !== 1) return;
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      last = event;
      this.#dragged += Math.hypot(right, down);
      if (this.#dragged > 5) this.#pan(-right, -down);
    };
    this.canvas.onclick = ({ offsetX, offsetY }) => {
      if (this.#dragged <= 5) this.onClick(offsetX, offsetY);
    };
    this.canvas.onwheel = (event) => {
      // Until it is clicked, the wheel scrolls the page.
      if (document.activeElement !== this.canvas && !event.ctrlKey) return;
      event.preventDefault();
      this.#zoom(event.deltaY < 0 ? 1.25 : 0.8, event.offsetX, event.offsetY);
    };
    this.canvas.onkeydown = (event) => {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      const way = { ArrowLeft: [-40, 0], ArrowRight: [40, 0], ArrowUp: [0, -40], ArrowDown: [0, 40] }[event.key];
      const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
      if (way) this.#pan(way[0], way[1]);
      if (factor) this.#zoom(factor);
      if (way || factor) event.preventDefault();
    };
  }

  /** A camera that someone has moved stays where it is. @param {Run} run */
  show(run) {
    this.#run = run;
    this.painter.prepare(run);
    if (this.#isFitted && this.followed < 0) this.fit();
  }

  /** Brings all the actors' ways, and each zone, into view. */
  fit() {
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    const { actors = [], marks = [], words = [] } = this.#run ?? {};
    const zones = marks.filter(([kind]) => words[kind] === "zone").map(([, , way]) => way);
    for (const way of [...actors.map((actor) => actor.way), ...zones]) {
      for (let i = 0; i < way.length; i += 3) {
        [left, right] = [Math.min(left, way[i + 1]), Math.max(right, way[i + 1])];
        [bottom, top] = [Math.min(bottom, way[i + 2]), Math.max(top, way[i + 2])];
      }
    }
    const { view } = this.painter;
    const margin = this.followed < 0 ? 5000 : 14000;
    if (left <= right && view.width > 0) {
      [view.x, view.z] = [(left + right) / 2, (bottom + top) / 2];
      view.scale = Math.min(
        (view.width * 0.9) / (right - left + margin),
        (view.height * 0.9) / (top - bottom + margin),
      );
    }
    this.#isFitted = true;
    this.draw(this.#time);
  }

  /** @param {number} time */
  draw(time) {
    this.#time = time;
    const { view } = this.painter;
    const way = this.#run?.actors[this.followed]?.way;
    if (way?.length) {
      const [x, z] = spotOn(way, time);
      const [across, up] = [(view.width * 0.4) / view.scale, (view.height * 0.35) / view.scale];
      view.x = clamp(view.x, x - across, x + across);
      view.z = clamp(view.z, z - up, z + up);
    }
    this.painter.paint(time);
  }

  /** @param {number} right @param {number} down */
  #pan(right, down) {
    const { view } = this.painter;
    view.x += right / view.scale;
    view.z -= down / view.scale;
    this.#isFitted = false;
    this.draw(this.#time);
  }

  /** What is at that pixel stays there. @param {number} factor */
  #zoom(factor, x = this.painter.view.width / 2, y = this.painter.view.height / 2) {
    const { view } = this.painter;
    view.scale *= factor;
    this.#pan((x - view.width / 2) * (factor - 1), (y - view.height / 2) * (factor - 1));
  }
}
