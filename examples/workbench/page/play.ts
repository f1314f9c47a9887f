// A designer plays one actor, by keyboard and mouse.
import { Field } from "../../cli/page/field.js";
import type { Run } from "../../cli/page/record.js";
import { valueAt } from "../../cli/page/series.js";
import { Controls } from "./controls.js";
import { any, attempt, element } from "./elements.js";
import type { Fight, Frame, Review } from "./requests.js";
import { type Files, Rules } from "./rules.js";

export class Play {
  readonly #rules = new Rules();
  readonly #field = new Field();
  readonly #actor = element("actor", HTMLSelectElement);
  readonly #controls = new Controls(
    () => this.#field.painter.target,
    (onlyEnemies) => this.#nextTarget(onlyEnemies),
  );
  #pointer?: [x: number, y: number];
  #run?: Run;
  /** It counts up, so that the loop of a game that is over can tell. 0 while there is none. */
  #game = 0;
  #games = 0;

  constructor(
    private source: () => { fight: Fight; files: Files } | undefined,
    private onLeave: (review: Review) => void,
  ) {
    const { canvas } = this.#field;
    any("ground").append(this.#field.element);
    canvas.ariaLabel = "The fight that you play. The keys are listed below.";
    any("take").onclick = () => attempt(this.#start(true));
    any("leave").onclick = () => attempt(this.#leave());
    this.#actor.onchange = () => this.#game !== 0 && attempt(this.#start(false));
    canvas.addEventListener("pointermove", ({ offsetX, offsetY, pointerType }) => {
      this.#pointer = pointerType === "touch" ? undefined : [offsetX, offsetY];
    });
    canvas.onpointerleave = () => (this.#pointer = undefined);
    this.#field.onClick = (x, y) => {
      const { painter } = this.#field;
      const actor = painter.actorAt(x, y);
      if (actor >= 0) painter.target = actor;
      else this.#controls.inputs.push({ do: "go", to: painter.onGround(x, y) });
    };
  }

  /** The scenario has loaded anew. A game that is on starts again with it. */
  offer(names: string[]): void {
    const chosen = this.#actor.value;
    this.#actor.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
    element("take", HTMLButtonElement).disabled = names.length === 0;
    any("no-actors").hidden = names.length > 0;
    if (this.#game !== 0 && names.includes(chosen)) attempt(this.#start(false));
    else this.clear();
  }

  clear(): void {
    this.#rules.stop();
    this.#game = 0;
    any("game").hidden = any("leave").hidden = true;
    any("take").textContent = "Start";
  }

  async #start(takesFocus: boolean): Promise<void> {
    const source = this.source();
    if (!source) return;
    const [game, name] = [(this.#game = ++this.#games), this.#actor.value];
    const { problems } = await this.#rules.ask(
      "take",
      { ...source.fight, actor: name, why: element("why", HTMLInputElement).checked },
      source.files,
    );
    if (problems.length > 0) {
      this.clear();
      throw new Error("The fight cannot be played until its errors are fixed.");
    }
    any("game").hidden = any("leave").hidden = false;
    any("take").textContent = "Start again";
    [this.#controls.inputs, this.#field.painter.target, this.#run] = [[], -1, undefined];
    if (takesFocus) this.#field.canvas.focus();
    for (let last = performance.now(), isOver = false; game === this.#game;) {
      // Time stands still while the designer is elsewhere, as in the editor.
      const isOn: boolean = !isOver && document.hasFocus() && any("game").matches(":focus-within");
      const now = performance.now();
      if (isOn || !this.#run) {
        const { painter } = this.#field;
        const frame: Frame = await this.#rules.ask("step", {
          us: isOn ? Math.round(Math.min(now - last, 100) * 1000) : 0,
          inputs: this.#controls.take(),
          target: painter.target,
          pointer: this.#pointer ? painter.onGround(...this.#pointer) : null,
        });
        if (game === this.#game) this.#show(frame, name);
        isOver = frame.isOver;
      }
      any("paused").hidden = isOn;
      any("paused").textContent = isOver ? "Time is up." : "Paused. Click the field to go on.";
      last = now;
      await new Promise(requestAnimationFrame);
    }
  }

  async #leave(): Promise<void> {
    this.#game = 0;
    const review = await this.#rules.ask("leave", {});
    this.clear();
    this.onLeave(review);
  }

  #show({ run, slots, bars }: Frame, name: string): void {
    const [field, isFirst] = [this.#field, !this.#run];
    this.#run = run;
    field.followed = run.actors.findIndex((actor) => actor.name === name);
    if (!run.actors[field.painter.target] || run.actors[field.painter.target].to < run.end) this.#nextTarget(true);
    field.show(run);
    if (isFirst) field.fit();
    field.draw(run.end);
    this.#controls.hotbar.show(slots);
    if (isFirst && any("game").matches(":focus-within")) any("hotbar").scrollIntoView({ block: "nearest" });
    const target = run.actors.at(field.painter.target < 0 ? Infinity : field.painter.target);
    any("bars").textContent = [
      `${(run.end / 1000).toFixed(1)} s`,
      bars.length > 0 ? `you are ${name}` : `${name} is not in the world`,
      ...bars.map((bar) => bar.join(" ")),
      target ? `target ${target.name}, health ${valueAt(target.health, run.end)}` : "no target",
    ].join(" \u00b7 ");
  }

  /** The next actor that is there, or the next that lives on another team. */
  #nextTarget(onlyEnemies: boolean): void {
    const { painter, followed } = this.#field;
    const { actors = [], end = 0 } = this.#run ?? {};
    const suits = (index: number): boolean =>
      actors[index].to >= end &&
      (!onlyEnemies ||
        (followed >= 0 &&
          valueAt(actors[index].teams, end) !== valueAt(actors[followed].teams, end) &&
          valueAt(actors[index].health, end) > 0));
    painter.target = actors.map((_, i) => (painter.target + 1 + i) % actors.length).find(suits) ?? -1;
  }
}
