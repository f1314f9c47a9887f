// What the page asks of the rules, and what they answer. rules/requests.cpp is the other side.
import type { Run, Summary } from "../../cli/page/record.js";

export interface Problem {
  /** It may be a file that the folder lacks, or no file. */
  file: string;
  /** From 1, or 0 for the whole file. */
  line: number;
  /** `unmet` is for an expectation. */
  severity: "error" | "warning" | "unmet";
  message: string;
}

/** By the schema's noun for them. rules/vocabulary.hpp adds a few more nouns. */
export type Names = Partial<Record<string, string[]>>;

export interface Written {
  names: Names;
  constants: Record<string, string>;
}

export interface Checked {
  problems: Problem[];
  /** Null while some JSON is broken. */
  written: Written | null;
}

export type LogLine = [text: string, ms: number, isSkip: boolean];

export interface Review {
  log: LogLine[];
  run: Run;
}

export interface Played extends Review {
  about: string;
  seed: number;
  expectations: number;
  /** The actors that are no NPCs. */
  playable: string[];
}

/** A scenario, and a seed in place of its own. */
export interface Fight {
  file: string;
  seed?: number;
}

export type Spot = [x: number, z: number];

export type Input =
  | { do: "down" | "held" | "up"; skill: string; target: number }
  | { do: "walk"; way: Spot }
  | { do: "go"; to: Spot }
  | { do: "cancel" };

export interface Step {
  us: number;
  inputs: Input[];
  /** A place among the run's actors, or -1. */
  target: number;
  pointer: Spot | null;
}

export interface Slot {
  skill: string;
  name: string;
  tooltip: string;
  sweep: number;
  seconds: number;
  charges: number;
  mostCharges: number;
  isOn: boolean;
  whyNot: string;
}

export interface Frame {
  /** Only its last few seconds. */
  run: Run;
  isOver: boolean;
  slots: Slot[];
  bars: [name: string, amount: number][];
}

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  default?: unknown;
  const?: string;
  enum?: unknown[];
  properties?: Record<string, Schema | boolean>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  if?: { properties: Record<string, { const: string }> };
  then?: Schema;
  definitions?: Record<string, Schema>;
}

export interface ScenarioFile {
  path: string;
  /** Itself, and the files of its content. */
  reads: string[];
}

export interface Requests {
  schemas: [object, { content: Schema; scenario: Schema; builtIn: Names }];
  scenarios: [{ paths: string[] }, ScenarioFile[]];
  check: [{ file: string }, Checked];
  play: [Fight & { why: boolean }, Checked & { played?: Played }];
  trials: [Fight & { runs: number; sweep: string }, { problems: Problem[]; summary?: Summary }];
  take: [Fight & { actor: string; why: boolean }, { problems: Problem[] }];
  step: [Step, Frame];
  leave: [object, Review];
}

export interface ToWorker {
  module?: WebAssembly.Module;
  /** The files that have changed since the last message. Null is one that has gone. */
  changes: [path: string, bytes: Uint8Array | null][];
  request: string;
}

export type FromWorker = { answer: string } | { failure: string } | { done: number; total: number };
