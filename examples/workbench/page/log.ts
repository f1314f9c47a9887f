// The combat log, line for line as `windup run` prints it.
import { html } from "../../cli/page/dom.js";
import { any } from "./elements.js";
import type { LogLine } from "./requests.js";

/** The browser lays out only the blocks that are in view. */
const blockLines = 200;

export class Log {
  #unshown?: LogLine[];

  constructor(onSeek: (ms: number) => void) {
    any("lines").ondblclick = ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.ms) onSeek(Number(target.dataset.ms));
    };
    new ResizeObserver(() => this.#fill()).observe(any("log"));
  }

  show(lines: LogLine[]): void {
    this.#unshown = lines;
    this.#fill();
  }

  #fill(): void {
    const lines = this.#unshown;
    if (!lines || any("log").hidden) return;
    this.#unshown = undefined;
    const blocks = Array.from({ length: Math.ceil(lines.length / blockLines) }, (_, i) => {
      const own = lines.slice(i * blockLines, (i + 1) * blockLines);
      return html(
        "div",
        { style: `contain-intrinsic-height: auto ${own.length}lh` },
        own.map(([text, ms, isSkip]) => html("div", { "data-ms": ms, class: isSkip ? "skip" : "" }, [text])),
      );
    });
    any("lines").replaceChildren(...(blocks.length > 0 ? blocks : ["Nothing happened."]));
  }
}
