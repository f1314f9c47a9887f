// The colours and words that every part of a page shares.
/** @import { Actor, Moment, Run } from "./record.js" */

// Each team has a family of colours. The first of each are from Okabe and Ito's set for colour blindness.
const families = [
  ["#0072b2", "#007f7f", "#3f48b8", "#3c86c4", "#1d3f66"],
  ["#c25100", "#b3245c", "#8f6400", "#d12f2f", "#7a2e14"],
  ["#00805a", "#5c7a00", "#1f5c2e", "#4a8a3c"],
  ["#a3548a", "#7038b0", "#5e2750", "#8a62c9"],
];

const seriesColours = [
  ...families.map(([first]) => first),
  "#e69f00",
  "#56b4e9",
  "#222222",
  "#999999",
  "#b00020",
  "#9bbb00",
];

/** The first are those of the teams, in order of number. @type {(index: number) => string} */
export const seriesColour = (index) => seriesColours[index % seriesColours.length];

/** One for each actor, by the team that it starts on. A summon has its summoner's. @type {(actors: Actor[]) => string[]} */
export const coloursOf = (actors) => {
  const teams = [...new Set(actors.filter(({ summoner }) => summoner < 0).map((actor) => actor.teams[1]))].sort(
    (a, b) => a - b,
  );
  const members = families.map(() => 0);
  /** @type {string[]} */
  const colours = [];
  for (const actor of actors) {
    const place = Math.max(teams.indexOf(actor.teams[1]), 0) % families.length;
    colours.push(colours[actor.summoner] ?? families[place][members[place]++ % families[place].length]);
  }
  return colours;
};

export const inks = {
  hit: "#8a5a00",
  critical: "#b00020",
  heal: "#007a30",
  absorb: "#1f78b4",
  miss: "#666",
  life: "#222",
  status: "#7038b0",
};

/**
 * How each kind of moment looks. `float` is what rises over the actor, with `#` for the amount. One
 * with a `row` is on the timeline: in that of its source's skill or status, or in the actor's own.
 * @type {Record<string, {ink: keyof inks, float?: string, row?: "cause" | "own", sign?: string}>}
 */
const momentLooks = {
  damaged: { ink: "hit", float: "#", row: "cause" },
  lost_health: { ink: "hit", float: "#", row: "cause" },
  critical: { ink: "critical", float: "#!", row: "cause" },
  healed: { ink: "heal", float: "+#", row: "cause" },
  absorbed: { ink: "absorb", float: "(#)", row: "cause" },
  missed: { ink: "miss", float: "misses", row: "cause" },
  evaded: { ink: "miss", float: "evades", row: "cause" },
  resisted: { ink: "miss", float: "resists", row: "cause" },
  immune: { ink: "miss", float: "immune", row: "cause" },
  refused: { ink: "miss", float: "refused", row: "cause" },
  taunted: { ink: "status", float: "taunted", row: "cause" },
  cast_interrupted: { ink: "miss", float: "interrupted" },
  died: { ink: "life", float: "dies", row: "own", sign: "\u2715" },
  revived: { ink: "life", float: "revived", row: "own", sign: "+" },
  levelled_up: { ink: "life", float: "level #", row: "own", sign: "\u25b2" },
  changed_team: { ink: "life", float: "team #" },
  reset: { ink: "life", float: "resets", row: "own", sign: "+" },
  limit_reached: { ink: "critical", float: "limit", row: "own", sign: "!" },
  status_applied: { ink: "status" },
  status_removed: { ink: "status" },
};

/** @type {(run: Run, moment: Moment) => momentLooks[string]} */
export const lookOf = (run, [, kind]) => momentLooks[run.words[kind]] ?? { ink: "life" };
