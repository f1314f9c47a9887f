// The buttons of the actor that a designer plays.
import { html } from "../../cli/page/dom.js";
import { any } from "./elements.js";
import type { Slot } from "./requests.js";

const keyOf = (index: number): string => (index < 9 ? `${index + 1}` : index < 18 ? `\u21e7${index - 8}` : "");

export class Hotbar {
  slots: Slot[] = [];

  constructor(private use: (skill: string, isDown: boolean) => void) {}

  show(slots: Slot[]): void {
    if (slots.map(({ skill }) => skill).join() !== this.slots.map(({ skill }) => skill).join()) {
      any("hotbar").replaceChildren(...slots.map(({ skill }, index) => this.#button(skill, index)));
    }
    this.slots = slots;
    any("hotbar")
      .querySelectorAll("button")
      .forEach((button, index) => {
        const { name, tooltip, sweep, seconds, charges, mostCharges, isOn, whyNot } = slots[index];
        const state = [
          isOn ? "on" : "",
          mostCharges > 1 ? `${charges}/${mostCharges}` : "",
          seconds > 0 ? `${seconds} s` : whyNot.replaceAll("_", " "),
        ];
        [name, state.filter(Boolean).join(", ")].forEach((text, part) => {
          if (button.children[part + 1].textContent !== text) button.children[part + 1].textContent = text;
        });
        button.title = tooltip;
        button.classList.toggle("refused", whyNot !== "");
        button.style.setProperty("--sweep", `${sweep}turn`);
      });
  }

  #button(skill: string, index: number): HTMLElement {
    const button = html("button", { type: "button" }, [html("kbd", {}, [keyOf(index)]), html("b"), html("small")]);
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.use(skill, true);
    };
    button.onlostpointercapture = () => this.use(skill, false);
    button.onclick = ({ detail }) => {
      // The keyboard made this click.
      if (detail === 0) for (const isDown of [true, false]) this.use(skill, isDown);
    };
    return button;
  }
}
