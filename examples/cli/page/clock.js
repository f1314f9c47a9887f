// The time that a viewer shows, and its controls.
import { button, html } from "./dom.js";
import { clamp } from "./series.js";

export class Clock {
  time = 0;
  #end = 0;
  #frame = 0;
  /** @type {() => void} */
  #onChange;
  #play = button("Play", () => this.toggle(), { class: "play" });
  // A browser must not restore these by itself, or after Back they would disagree with the picture.
  #speed = html(
    "select",
    { "aria-label": "Speed", autocomplete: "off" },
    [0.25, 1, 4, 16].map((speed) => new Option(`${speed}\u00d7`, String(speed), speed === 1, speed === 1)),
  );
  #slider = html("input", { type: "range", step: "any", "aria-label": "Time", autocomplete: "off" });
  #reading = html("span", { class: "reading" });
  element = html("div", { class: "clock" }, [this.#play, this.#speed, this.#slider, this.#reading]);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber);
    this.#slider.onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!way || event.altKey) return;
      event.preventDefault();
      this.seek(this.time + way * (event.shiftKey ? 1000 : 100));
    };
  }

  /** It stays at its time, if the fight is still that long. @param {number} end */
  setEnd(end) {
    this.#end = end;
    this.#slider.max = String(end);
    this.seek(this.time);
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, 0, this.#end);
    this.#slider.valueAsNumber = this.time;
    this.#slider.ariaValueText = this.#reading.textContent = `${(this.time / 1000).toFixed(2)} s`;
    this.#onChange();
  }

  toggle() {
    if (this.#frame !== 0) return this.pause();
    if (this.time >= this.#end) this.seek(0);
    this.#play.textContent = "Pause";
    this.#runFrom(performance.now());
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#play.textContent = "Play";
  }

  /** @param {number} before */
  #runFrom(before) {
    this.#frame = requestAnimationFrame((now) => {
      // A page that was hidden goes on from where it was.
      this.seek(this.time + clamp(now - before, 0, 250) * Number(this.#speed.value));
      if (this.time < this.#end) this.#runFrom(now);
      else this.pause();
    });
  }
}
