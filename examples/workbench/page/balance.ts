// Many seeds, or a sweep, in a worker of their own.
import { html } from "../../cli/page/dom.js";
import { summaryOf } from "../../cli/page/summary.js";
import { any, attempt, counted, element } from "./elements.js";
import type { Fight } from "./requests.js";
import { type Files, Rules } from "./rules.js";

const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);

export class Balance {
  readonly #rules = new Rules();
  readonly #constant = element("constant", HTMLSelectElement);
  readonly #progress = element("progress", HTMLProgressElement);
  #constants: Record<string, string> = {};
  #isRunning = false;

  constructor(private source: () => { fight: Fight; files: Files } | undefined) {
    this.#rules.onProgress = (done, total) => {
      [this.#progress.max, this.#progress.value] = [total, done];
      any("trials-state").textContent = `${done} of ${counted(total, "run")}`;
    };
    any("trials").onsubmit = (event) => {
      event.preventDefault();
      if (!this.#isRunning) attempt(this.#run());
    };
    any("stop-trials").onclick = () => this.#rules.stop();
    this.#constant.onchange = () => {
      const value = parseFloat((this.#constants[this.#constant.value] ?? "0").replace("[", ""));
      const [low, high] = (value ? [value * 0.5, value * 1.5] : [0, 1]).sort((a, b) => a - b);
      for (const [id, number] of Object.entries({ from: low, to: high, step: (high - low) / 4 }))
        input(id).value = String(Number(number.toFixed(6)));
      this.#showRange();
    };
  }

  offer(constants: Record<string, string>): void {
    const chosen = this.#constant.value;
    if (JSON.stringify(constants) === JSON.stringify(this.#constants)) return;
    this.#constants = constants;
    const options = Object.entries(constants).map(
      ([key, value]) => new Option(`${key} (${value})`, key, false, key === chosen),
    );
    this.#constant.replaceChildren(new Option("nothing", ""), ...options);
    any("no-constants").hidden = options.length > 0;
    this.#showRange();
  }

  /** The files or the seed have changed. */
  outdate(): void {
    any("outdated").hidden = !this.#isRunning && !any("results").hasChildNodes();
  }

  /** For another scenario. */
  clear(): void {
    this.#rules.stop();
    any("results").replaceChildren();
    any("trials-state").textContent = "";
    any("outdated").hidden = true;
  }

  #showRange(): void {
    const range = element("range", HTMLFieldSetElement);
    range.hidden = range.disabled = this.#constant.value === "";
  }

  async #run(): Promise<void> {
    const source = this.source();
    if (!source) return;
    const sweep =
      this.#constant.value &&
      `${this.#constant.value}=${["from", "to", "step"].map((id) => input(id).value).join(":")}`;
    const started = performance.now();
    this.clear();
    this.#setRunning(true);
    let state = "Stopped.";
    try {
      const { problems, summary } = await this.#rules.ask(
        "trials",
        { ...source.fight, runs: input("runs").valueAsNumber, sweep },
        source.files,
      );
      const faults = problems.map(({ file, line, message }) =>
        html("p", { class: "failed" }, [
          `${file.replace(/^--sweep/, "The sweep")}${line > 0 ? `:${line}` : ""}: ${message}`,
        ]),
      );
      any("results").replaceChildren(...(summary ? [summaryOf(summary)] : faults));
      state = summary ? `Done in ${((performance.now() - started) / 1000).toFixed(1)} s.` : "";
    } finally {
      any("trials-state").textContent = state;
      this.#setRunning(false);
    }
  }

  #setRunning(isRunning: boolean): void {
    const hadFocus = document.activeElement === any(isRunning ? "run-trials" : "stop-trials");
    this.#isRunning = isRunning;
    this.#progress.value = 0;
    this.#progress.hidden = any("stop-trials").hidden = !isRunning;
    any("run-trials").hidden = isRunning;
    if (hadFocus) any(isRunning ? "stop-trials" : "run-trials").focus();
  }
}
