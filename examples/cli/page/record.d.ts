// The one record that a page draws from. run_json.hpp and report.hpp write it.
// Times are in milliseconds and places in millimetres. A place in a list is -1 for none.

/** `[time, value, ...]`: each value holds from its time on. */
export type Steps = number[];
/** `[time, x, z, ...]`: it goes straight and steadily from each to the next. */
export type Way = number[];
/** `[from, to, 1 if it was interrupted, ...]` */
export type Spans = number[];
/** `[x, z, ...]` */
export type Loop = number[];

export interface Actor {
  name: string;
  teams: Steps;
  isSummon: boolean;
  summoner: number;
  /** 1 while its summoner is its owner. */
  isOwned: Steps;
  radius: number;
  from: number;
  to: number;
  way: Way;
  health: Steps;
  maxHealth: Steps;
  /** When its cast is due to end, or 0. */
  castEnds: Steps;
  skills: { cause: number; casts: Spans; cooldowns: Spans }[];
  statuses: { cause: number; spans: Spans; stacks: Steps }[];
}

/** `kind` is the word `projectile`, `zone`, `warning`, `area` or `search`. */
export type Mark = [kind: number, source: number, way: Way, shapes: Steps, strikes: number[]];

/** `kind` is the log's word for the event, or `critical`. `text` is the log's line. */
export type Moment = [
  at: number,
  kind: number,
  actor: number,
  source: number,
  cause: number,
  amount: number,
  text: number,
  breakdown: number,
];

export interface Plots {
  end: number;
  lines: { title: string; actor: string; steps: Steps; to: number }[];
}

export interface Run {
  end: number;
  /** The scenario's. Nothing happens between `end` and this. */
  length: number;
  hasReplay: boolean;
  ground: Loop[];
  actors: Actor[];
  marks: Mark[];
  moments: Moment[];
  plots?: Plots;
  words: string[];
  causes: { key: string; name: string; isStatus: boolean }[];
  shapes: Loop[][];
  breakdowns: number[][];
}

export interface SweepPlot {
  title: string;
  constant: string;
  lines: { name: string; colour: number; points: [value: number, mean: number | null, error: number][] }[];
}

export interface Summary {
  text: string;
  /** The first row of each is its heading. */
  tables: string[][][];
  plots: SweepPlot[];
}

export interface Report {
  title: string;
  about: string;
  settings: string[];
  seed: string;
  tickHz: number;
  failures: string[];
  summary?: Summary;
  caption: string;
  run: Run;
  /** The version that the run is compared with. */
  other?: Plots;
}
