// Turns the keys and the hotbar's clicks into inputs for the played actor.
import { any } from "./elements.js";
import { Hotbar } from "./hotbar.js";
import type { Input, Spot } from "./requests.js";

/** By the key's place, so that any layout has them under the left hand. */
const ways: Partial<Record<string, Spot>> = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

/** A skill that is down for longer than a tap is held. One that is cooling down is held at once. */
const tapMs = 250;

export class Controls {
  readonly hotbar = new Hotbar((skill, isDown) => this.#use(skill, isDown));
  inputs: Input[] = [];
  /** The keys that are down, each with the skill that it pressed, if any. */
  readonly #down = new Map<string, string | undefined>();
  #held?: { skill: string; since: number };

  constructor(
    private target: () => number,
    private nextTarget: (onlyEnemies: boolean) => void,
  ) {
    any("game").addEventListener("keydown", (event) => this.#press(event), { capture: true });
    any("game").onkeyup = ({ code }) => this.#lift(code);
    any("game").addEventListener("focusout", () => [...this.#down.keys()].forEach((code) => this.#lift(code)));
  }

  /** Those since the last call. A held skill is among them each time, so that it follows the aim. */
  take(): Input[] {
    const isCooling = this.hotbar.slots.some(({ skill, sweep }) => skill === this.#held?.skill && sweep > 0);
    if (this.#held && (isCooling || performance.now() - this.#held.since > tapMs)) {
      this.inputs.push({ do: "held", skill: this.#held.skill, target: this.target() });
    }
    return this.inputs.splice(0);
  }

  #use(skill: string, isDown: boolean): void {
    this.inputs.push({ do: isDown ? "down" : "up", skill, target: this.target() });
    if (isDown) this.#held = { skill, since: performance.now() };
    else if (this.#held?.skill === skill) this.#held = undefined;
  }

  #press(event: KeyboardEvent): void {
    const { code, shiftKey } = event;
    const digit = Number(/^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1]);
    const isOurs = ways[code] ?? (digit || code === "KeyT" || code === "Escape");
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return;
    const skill = digit ? this.hotbar.slots.at(digit - 1 + (shiftKey ? 9 : 0))?.skill : undefined;
    this.#down.set(code, skill);
    if (skill !== undefined) this.#use(skill, true);
    if (code === "KeyT") this.nextTarget(!shiftKey);
    if (code === "Escape") this.#cancel();
    if (ways[code]) this.#walk();
  }

  #lift(code: string): void {
    const skill = this.#down.get(code);
    if (!this.#down.delete(code)) return;
    if (skill !== undefined) this.#use(skill, false);
    if (ways[code]) this.#walk();
  }

  #cancel(): void {
    this.inputs.push({ do: "cancel" });
    this.#held = undefined;
  }

  #walk(): void {
    const held = [...this.#down.keys()].map((code) => ways[code] ?? [0, 0]);
    const sum = (axis: number): number => Math.sign(held.reduce((total, way) => total + way[axis], 0)) * 1000;
    this.inputs.push({ do: "walk", way: [sum(0), sum(1)] });
  }
}
