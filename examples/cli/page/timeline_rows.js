// Sorts a run into the timeline's rows.
import { coloursOf, inks, lookOf } from "./looks.js";
import { secondsText } from "./series.js";
/** @import { Actor, Run, Spans } from "./record.js" */

/**
 * A bar, or a point, which is a dot or a sign. Those that would hide each other have different lanes.
 * @typedef {{from: number, to: number, lane: number, kind: string, colour: string, text: () => string, isPoint?: boolean, moment?: number, sign?: string}} Item
 * @typedef {{label: string, colour?: string, note: string, items: Item[]}} Row
 * @typedef {{own: Row, deeds: Map<number, Row>, held: Map<number, Row>}} Group
 */

/** @type {(row: Row, spans: Spans, kind: string, colour: string, name: string) => void} */
const addBars = (row, spans, kind, colour, name) => {
  for (let i = 0; i < spans.length; i += 3) {
    const [from, to, shown] = [spans[i], spans[i + 1], spans[i + 2] ? "interrupted" : kind];
    const text = () => `${name}: ${shown}, from ${secondsText(from)} to ${secondsText(to)}`;
    row.items.push({ from, to, lane: 0, kind: shown, colour, text });
  }
};

/** @type {(run: Run, rows: Map<number, Row>, cause: number, statusNote: string) => Row} */
const rowFor = (run, rows, cause, statusNote) => {
  const { name, isStatus } = run.causes[cause] ?? { name: "no skill", isStatus: false };
  const row = rows.get(cause) ?? { label: name, note: isStatus ? statusNote : "", items: [] };
  rows.set(cause, row);
  return row;
};

/** @type {(actor: Actor) => Spans} */
const livesOf = ({ from, to, health }) => {
  const spans = [from];
  for (let i = 0; i < health.length; i += 2) {
    const wasAlive = spans.length % 3 === 1;
    if (wasAlive !== health[i + 1] > 0) spans.push(health[i], ...(wasAlive ? [0] : []));
  }
  return spans.length % 3 === 1 ? [...spans, to, 0] : spans;
};

/** @type {(run: Run, group: Group, actor: Actor, colour: string) => void} */
const addActor = (run, { own, deeds, held }, actor, colour) => {
  addBars(own, livesOf(actor), "alive", colour, actor.name);
  for (let i = 2; i < actor.teams.length; i += 2) {
    const [at, team] = actor.teams.slice(i, i + 2);
    const text = () => `${secondsText(at)}: ${actor.name} joins team ${team}`;
    own.items.push({ from: at, to: at, lane: 0, kind: "life", colour: inks.life, text, isPoint: true, sign: "\u25c6" });
  }
  for (const { cause, casts, cooldowns } of actor.skills) {
    const name = `${run.causes[cause].name} of ${actor.name}`;
    addBars(rowFor(run, deeds, cause, ""), cooldowns, "cooldown", "#aaa", name);
    addBars(rowFor(run, deeds, cause, ""), casts, "cast", colour, name);
  }
  for (const { cause, spans } of actor.statuses) {
    addBars(
      rowFor(run, held, cause, "has"),
      spans,
      "status",
      inks.status,
      `${run.causes[cause].name} on ${actor.name}`,
    );
  }
};

/** @type {(row: Row) => void} */
const spreadOut = ({ items }) => {
  items.sort((a, b) => a.from - b.from);
  /** @type {number[]} */
  const freeFrom = [];
  /** @type {Item | undefined} */
  let lastPoint;
  for (const item of items) {
    if (item.kind === "alive") {
      const free = freeFrom.findIndex((time) => time < item.from);
      item.lane = free < 0 ? freeFrom.length : free;
      freeFrom[item.lane] = item.to;
    } else if (item.isPoint) {
      item.lane = lastPoint?.from === item.from ? lastPoint.lane + 1 : 0;
      lastPoint = item;
    }
  }
};

/**
 * Each actor has a row of its own, one for each skill or status by which it acts, and one for each status
 * that it has. An owner's summons of one kind share theirs, which come after the owner's.
 * @type {(run: Run) => Row[]}
 */
export const rowsOf = (run) => {
  const colours = coloursOf(run.actors);
  /** @type {Map<string, Group & {root: number}>} */
  const groups = new Map();
  /** @type {(Group & {root: number})[]} */
  const groupOf = [];
  run.actors.forEach((actor, index) => {
    const owner = groupOf[actor.summoner];
    const label = actor.isSummon ? actor.name.replace(/#\d+$/, "") : actor.name;
    const teams = actor.teams
      .filter((_, i) => i % 2 === 1)
      .slice(0, 4)
      .join(", then ");
    const note = actor.isSummon ? `of ${owner?.own.label ?? "nobody"}` : `team ${teams}`;
    const key = JSON.stringify([label, note, owner?.root]);
    const own = { label, note, colour: colours[index], items: [] };
    const group = groups.get(key) ?? { own, deeds: new Map(), held: new Map(), root: owner?.root ?? index };
    groups.set(key, group);
    groupOf.push(group);
    addActor(run, group, actor, colours[index]);
  });
  run.moments.forEach((moment, index) => {
    const [at, , actor, source, cause, , line] = moment;
    const { ink, row, sign } = lookOf(run, moment);
    if (!row) return;
    const home = row === "own" || source < 0 ? groupOf[actor].own : rowFor(run, groupOf[source].deeds, cause, "gives");
    const text = () => `${secondsText(at)}: ${run.words[line]}`;
    home.items.push({
      from: at,
      to: at,
      lane: 0,
      kind: ink,
      colour: inks[ink],
      text,
      isPoint: true,
      moment: index,
      sign,
    });
  });
  const rows = [...groups.values()]
    .sort((a, b) => a.root - b.root)
    .flatMap(({ own, deeds, held }) => [own, ...deeds.values(), ...held.values()]);
  rows.forEach(spreadOut);
  return rows;
};
