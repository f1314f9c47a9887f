// Plays the scenario again after each change, and shows what came of it.
import { Viewer } from "../../cli/page/viewer.js";
import { Balance } from "./balance.js";
import { any, attempt, counted, element, tell } from "./elements.js";
import { Log } from "./log.js";
import { Play } from "./play.js";
import type { Checked, Fight, Played, Problem, ScenarioFile, Written } from "./requests.js";
import { type Files, Rules, Stopped } from "./rules.js";
import { showTab } from "./tabs.js";

/** A run that has taken this long is given up for a newer change, and can be stopped by hand. */
const patienceMs = 300;

export class Player {
  /** As of the last version whose JSON was sound. */
  written: Written = { names: {}, constants: {} };
  /** The scenario's path. Empty if the open file is in none. */
  scenario = "";
  readonly #rules = new Rules();
  readonly #viewer = new Viewer();
  readonly #choice = element("scenario", HTMLSelectElement);
  readonly #seed = element("seed", HTMLInputElement);
  readonly #why = element("why", HTMLInputElement);
  readonly #log = new Log((ms) => {
    showTab("fight");
    this.#viewer.clock.seek(ms);
  });
  readonly #balance = new Balance(() => this.#source());
  readonly #play = new Play(
    () => this.#source(),
    ({ run, log }) => {
      this.#viewer.show(run);
      this.#viewer.rewind();
      this.#log.show(log);
      this.#setState("This is what you played.", false);
      any("back").hidden = false;
      showTab("fight");
      any("fight-tab").focus();
    },
  );
  #files: Files = new Map();
  #open = "";
  #scenarios: ScenarioFile[] = [];
  #needsIndex = true;
  /** The scenario that the viewer has. */
  #shown = "";
  #isBusy = false;
  #isOutdated = false;

  constructor(
    private onProblems: (problems: Problem[]) => void,
    onChoose: (scenario: string) => void,
  ) {
    any("fight").append(this.#viewer.element);
    this.#choice.onchange = () => onChoose(this.#choice.value);
    this.#seed.oninput = () => {
      tell("");
      this.outdate();
      this.#playSoon();
    };
    this.#why.onchange = () => this.#playSoon();
    any("back").onclick = () => {
      any("fight-tab").focus();
      this.#playSoon();
    };
    any("stop").onclick = () => this.#rules.stop();
  }

  /** For another project. */
  clear(): void {
    this.scenario = this.#shown = this.#seed.value = "";
    this.written = { names: {}, constants: {} };
    this.#showNothing();
  }

  /** Whether the scenario reads that file. */
  reads(path: string, scenario = this.scenario): boolean {
    return this.#scenarios.some((each) => each.path === scenario && each.reads.includes(path));
  }

  /** Some file has changed. */
  outdate(): void {
    this.#balance.outdate();
  }

  /** `isEdit` is true if only the open file's text has changed. */
  play(files: Files, open: string, isEdit: boolean): void {
    if (isEdit) this.outdate();
    // While the scenario reads the file, an edit cannot call for another scenario.
    this.#needsIndex ||= !isEdit || !this.reads(open);
    [this.#files, this.#open] = [files, open];
    this.#playSoon();
  }

  #source(): { fight: Fight; files: Files } | undefined {
    if (!this.#seed.validity.valid) throw new Error("The seed must be a whole number, from 0 up.");
    const seed = this.#seed.value === "" ? undefined : this.#seed.valueAsNumber;
    return this.scenario === "" ? undefined : { fight: { file: this.scenario, seed }, files: this.#files };
  }

  #playSoon(): void {
    this.#isOutdated = true;
    any("state").ariaBusy = "true";
    if (!this.#isBusy) attempt(this.#playLatest());
    else if (!any("stop").hidden) this.#rules.stop();
  }

  async #playLatest(): Promise<void> {
    this.#isBusy = true;
    this.#isOutdated = false;
    const timer = setTimeout(() => {
      if (this.#isOutdated) return this.#rules.stop();
      any("stop").hidden = false;
      any("state").textContent = "Playing\u2026";
    }, patienceMs);
    try {
      await this.#playOnce();
    } catch (error) {
      this.#setState(error instanceof Stopped ? "Stopped." : "Not played.", true);
      throw error;
    } finally {
      clearTimeout(timer);
      this.#isBusy = false;
      any("stop").hidden = true;
      any("state").ariaBusy = "false";
      if (this.#isOutdated as boolean) this.#playSoon();
    }
  }

  async #playOnce(): Promise<void> {
    // An edit can turn a scenario into content.
    if (!this.#needsIndex && this.#open === this.scenario) {
      this.#needsIndex = (await this.#rules.ask("scenarios", { paths: [this.#open] }, this.#files)).length === 0;
    }
    if (this.#needsIndex) await this.#chooseScenario();
    const source = this.#source();
    const answer: Checked & { played?: Played } = source
      ? await this.#rules.ask("play", { ...source.fight, why: this.#why.checked }, source.files)
      : this.#open === ""
        ? { problems: [], written: null }
        : await this.#rules.ask("check", { file: this.#open }, this.#files);
    if (this.#isOutdated) return;
    const { problems, written, played } = answer;
    this.onProblems(problems);
    this.written = written ?? this.written;
    if (played) return this.#show(played, problems.filter(({ severity }) => severity === "unmet").length);
    if (this.#shown !== this.scenario || !source) this.#showNothing();
    const why = !source
      ? "No scenario uses this file, so it is only checked, by itself."
      : this.#shown
        ? "It does not load. This is the last version that did."
        : "It does not load.";
    this.#setState(this.#open === "" ? "Open an example or a folder, or make a new file." : why, true);
  }

  /** It keeps to the scenario that it has, while that reads the open file. */
  async #chooseScenario(): Promise<void> {
    const [files, open] = [this.#files, this.#open];
    this.#scenarios = await this.#rules.ask("scenarios", { paths: [...files.keys()] }, files);
    this.#needsIndex = files !== this.#files || open !== this.#open;
    const paths = this.#scenarios.map(({ path }) => path);
    if (paths.includes(open) || !this.reads(open)) {
      this.scenario = paths.includes(open) ? open : (paths.find((path) => this.reads(open, path)) ?? "");
    }
    const offered = this.scenario === "" ? [...paths, ""] : paths;
    this.#choice.replaceChildren(
      ...offered.map((path) => new Option(path || "none", path, false, path === this.scenario)),
    );
  }

  #show({ about, seed, expectations, playable, log, run }: Played, unmet: number): void {
    const isAnother = this.#shown !== this.scenario;
    if (isAnother) this.#showNothing();
    this.#shown = this.scenario;
    any("about").textContent = about;
    if (this.#seed.value === "") this.#seed.placeholder = String(seed);
    this.#viewer.element.hidden = false;
    this.#viewer.show(run);
    if (isAnother) this.#viewer.rewind();
    this.#log.show(log);
    this.#balance.offer(this.written.constants);
    this.#play.offer(playable);
    this.#setState(
      expectations === 0
        ? "Played."
        : `Played. ${expectations - unmet} of ${counted(expectations, "expectation")} met.`,
      false,
    );
  }

  #showNothing(): void {
    this.#shown = "";
    this.#viewer.clock.pause();
    this.#viewer.element.hidden = true;
    any("about").textContent = "";
    this.#log.show([]);
    this.#balance.clear();
    this.#play.offer([]);
  }

  #setState(text: string, isStale: boolean): void {
    any("state").textContent = text;
    any("back").hidden = true;
    any("watch").classList.toggle("stale", isStale);
  }
}
