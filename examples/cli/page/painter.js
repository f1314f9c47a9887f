// Paints one instant of a fight.
import { coloursOf, inks, lookOf } from "./looks.js";
import { clamp, countUpTo, entryAt, numberText, roundStep, spotOn, valueAt } from "./series.js";
/** @import { Actor, Loop, Mark, Run } from "./record.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const flashMs = 300;
const floatMs = 1000;
const lineHeight = 14;

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && a.y < b.y + b.height && b.y < a.y + a.height;

export class Painter {
  /** The middle in millimetres, the pixels to a millimetre, and the size in pixels. */
  view = { x: 0, z: 0, scale: 0.02, width: 0, height: 0 };
  /** An actor to ring. */
  target = -1;
  /** @type {Run | undefined} */
  #run;
  /** @type {string[]} */
  #colours = [];
  /** By moment: its place among the words that float over one actor at once. @type {number[]} */
  #lanes = [];
  /** @type {(Box & {moment: number})[]} */
  #floating = [];
  #time = 0;
  #pen;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  resize() {
    const { canvas } = this.#pen;
    [this.view.width, this.view.height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  }

  /** @param {Run} run */
  prepare(run) {
    this.#run = run;
    this.#colours = coloursOf(run.actors);
    /** @type {number[][]} */
    const freeFrom = run.actors.map(() => []);
    this.#lanes = run.moments.map((moment) => {
      const [at, , actor] = moment;
      if (!lookOf(run, moment).float) return -1;
      const free = freeFrom[actor].findIndex((time) => time <= at);
      const lane = free < 0 ? freeFrom[actor].length : free;
      if (lane >= 30) return -1;
      freeFrom[actor][lane] = at + floatMs;
      return lane;
    });
  }

  /** @type {(x: number, z: number) => [number, number]} */
  onScreen(x, z) {
    const { view } = this;
    return [view.width / 2 + (x - view.x) * view.scale, view.height / 2 - (z - view.z) * view.scale];
  }

  /** @type {(x: number, y: number) => [number, number]} */
  onGround(x, y) {
    const { view } = this;
    return [view.x + (x - view.width / 2) / view.scale, view.z - (y - view.height / 2) / view.scale];
  }

  /** The moment whose word is at that pixel. @type {(x: number, y: number) => number | undefined} */
  momentAt(x, y) {
    return this.#floating.find((box) => overlap(box, { x, y, width: 8, height: 1 }))?.moment;
  }

  /** -1 for nobody. @type {(x: number, y: number) => number} */
  actorAt(x, y) {
    return (this.#run?.actors ?? []).findLastIndex((actor) => {
      const body = this.#bodyOf(actor);
      return body && Math.hypot(body.x - x, body.y - y) < body.size + 10;
    });
  }

  /** @param {number} time */
  paint(time) {
    const [run, pen, { width, height, scale }] = [this.#run, this.#pen, this.view];
    this.#time = time;
    if (!run || width === 0) return;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.font = "12px system-ui, sans-serif";
    pen.strokeStyle = pen.fillStyle = inks.life;
    pen.lineWidth = 1.5;
    this.#trace(run.ground, 0, 0);
    pen.stroke();
    const metres = roundStep(0.04 / scale);
    pen.fillRect(10, height - 10, metres * 1000 * scale, 2);
    pen.textAlign = "left";
    pen.fillText(`${numberText(metres)} m`, 10, height - 16);
    pen.textAlign = "center";
    for (const mark of run.marks) this.#paintMark(run, mark);
    run.actors.forEach((actor, i) => this.#paintBody(run, actor, i));
    /** @type {Box[]} */
    const taken = run.actors.flatMap((actor) => {
      const body = this.#bodyOf(actor);
      return body
        ? [{ x: body.x, y: body.y - body.size - 9, width: Math.max(body.size * 2, 32), height: body.size * 2 + 9 }]
        : [];
    });
    run.actors.forEach((actor, i) => this.#paintLabel(run, actor, i, taken));
    this.#paintFloating(run);
  }

  /** @type {(loops: Loop[], x: number, z: number, part?: number) => void} */
  #trace(loops, x, z, part = 1) {
    const pen = this.#pen;
    pen.beginPath();
    for (const loop of loops) {
      pen.moveTo(...this.onScreen(x + loop[0] * part, z + loop[1] * part));
      for (let i = 2; i < loop.length; i += 2) pen.lineTo(...this.onScreen(x + loop[i] * part, z + loop[i + 1] * part));
      pen.closePath();
    }
  }

  /** @param {number} alpha */
  #tint(alpha) {
    this.#pen.globalAlpha = alpha;
    this.#pen.fill("evenodd");
    this.#pen.globalAlpha = 1;
  }

  /** @type {(x: number, y: number, radius: number) => void} */
  #circle(x, y, radius) {
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** @type {(x: number, y: number, share: number, colour: string) => void} */
  #bar(x, y, share, colour) {
    this.#pen.fillStyle = "#ddd";
    this.#pen.fillRect(x - 16, y, 32, 4);
    this.#pen.fillStyle = colour;
    this.#pen.fillRect(x - 16, y, 32 * clamp(share, 0, 1), 4);
  }

  /** @type {(run: Run, mark: Mark) => void} */
  #paintMark(run, [word, source, way, shapes, strikes]) {
    const [time, pen, kind, ends] = [this.#time, this.#pen, run.words[word], way[way.length - 3]];
    const flash = kind === "area" || kind === "search" ? 1 - (time - way[0]) / flashMs : 0;
    if (time < way[0] || (time >= ends && flash <= 0 && (time > ends || ends < run.end))) return;
    const next = countUpTo(strikes.length, (i) => strikes[i], time);
    const [x, z] = spotOn(way, time);
    const shape = run.shapes[valueAt(shapes, time)];
    pen.fillStyle = pen.strokeStyle = this.#colours[source] ?? inks.miss;
    if (kind === "projectile") {
      const size = Math.max(Math.hypot(shape[0][0], shape[0][1]) * this.view.scale, 3);
      this.#circle(...this.onScreen(x, z), size);
      return this.#tint(size > 6 ? 0.4 : 1);
    }
    this.#trace(shape, x, z);
    pen.lineWidth = kind === "search" ? 0.75 : 1.5;
    pen.setLineDash(kind === "search" ? [2, 5] : next < strikes.length ? [7, 4] : []);
    pen.stroke();
    pen.setLineDash([]);
    if (kind === "search") return;
    this.#tint(0.08 + 0.3 * flash);
    if (next < strikes.length) {
      // It fills up as its next strike nears.
      const since = strikes[next - 1] ?? way[0];
      pen.save();
      pen.clip("evenodd");
      this.#trace([shape[0]], x, z, (time - since) / (strikes[next] - since));
      this.#tint(0.15);
      pen.restore();
    }
  }

  /** Nothing while it is not in the world. @type {(actor: Actor) => {x: number, y: number, size: number} | undefined} */
  #bodyOf({ from, to, way, radius }) {
    if (this.#time < from || this.#time > to || way.length === 0) return undefined;
    const [x, y] = this.onScreen(...spotOn(way, this.#time));
    return { x, y, size: Math.max(radius * this.view.scale, 6) };
  }

  /** @type {(run: Run, actor: Actor, index: number) => void} */
  #paintBody(run, actor, index) {
    const [pen, body] = [this.#pen, this.#bodyOf(actor)];
    if (!body) return;
    const { x, y, size } = body;
    const share = valueAt(actor.health, this.#time) / valueAt(actor.maxHealth, this.#time);
    pen.fillStyle = pen.strokeStyle = this.#colours[index];
    const owner =
      actor.summoner >= 0 && valueAt(actor.isOwned, this.#time) ? this.#bodyOf(run.actors[actor.summoner]) : undefined;
    pen.beginPath();
    if (owner) {
      pen.moveTo(x, y);
      pen.lineTo(owner.x, owner.y);
      pen.lineWidth = 0.3;
      pen.stroke();
      pen.beginPath();
    }
    pen.lineWidth = 2;
    if (share === 0) {
      for (const side of [-size, size]) {
        pen.moveTo(x + side, y - size);
        pen.lineTo(x - side, y + size);
      }
    } else {
      this.#circle(x, y, size - 1);
      this.#tint(actor.isSummon ? 0.25 : 1);
    }
    pen.stroke();
    if (index === this.target) {
      pen.strokeStyle = inks.life;
      this.#circle(x, y, size + 3);
      pen.stroke();
    }
    if (share > 0) this.#bar(x, y - size - 9, share, inks.heal);
  }

  /**
   * The latest cast that is under way, or else one that has only just been.
   * @type {(run: Run, actor: Actor) => {name: string, share: number} | undefined}
   */
  #castOf(run, { skills, castEnds }) {
    const time = this.#time;
    const [latest] = skills
      .map(({ cause, casts }) => {
        const first = entryAt(casts, 3, time);
        return { cause, span: casts.slice(first, first + 2) };
      })
      .filter(({ span: [from, to] }) => from <= time && time < Math.max(to, from + flashMs))
      .sort((a, b) => Number(time < b.span[1]) - Number(time < a.span[1]) || b.span[0] - a.span[0]);
    if (!latest) return undefined;
    const [from, to] = latest.span;
    const share =
      time < to ? (time - from) / ((valueAt(castEnds, time) || to) - from) : Number(!valueAt(castEnds, from)) || NaN;
    return { name: run.causes[latest.cause].name, share };
  }

  /** Its name, cast and statuses, clear of what is `taken`. @type {(run: Run, actor: Actor, index: number, taken: Box[]) => void} */
  #paintLabel(run, actor, index, taken) {
    const [time, pen, body] = [this.#time, this.#pen, this.#bodyOf(actor)];
    if (!body) return;
    const [cast, team] = [this.#castOf(run, actor), valueAt(actor.teams, time)];
    const statuses = actor.statuses.flatMap(({ cause, stacks }) => {
      const count = valueAt(stacks, time);
      return count === 0 ? [] : [run.causes[cause].name + (count > 1 ? ` \u00d7${count}` : "")];
    });
    const lines = [
      [
        actor.name + (valueAt(actor.health, time) === 0 && actor.health.length > 0 ? " (dead)" : ""),
        this.#colours[index],
      ],
      ...(team && team !== actor.teams[1] ? [[`on team ${team}`, inks.critical]] : []),
      ...(cast ? [[cast.name, inks.life]] : []),
      ...statuses
        .slice(0, 4)
        .map((text, i) => [i === 3 && statuses.length > 4 ? `${statuses.length - 3} more` : text, inks.status]),
    ];
    const width = Math.min(Math.max(...lines.map(([text]) => pen.measureText(text).width)), 140);
    const box = { x: body.x, y: body.y + body.size + 7, width: width + 4, height: lines.length * lineHeight };
    if (cast && cast.share < 1) this.#bar(body.x, body.y + body.size + 3, cast.share, inks.life);
    // It tries below the actor, beside it, and then further off. In a crowd, it is left out.
    const [side, level] = [box.width / 2 + Math.max(body.size, 17), -body.size - 14];
    const free = [
      [0, 0],
      [side, level],
      [-side, level],
      [side, 0],
      [-side, 0],
      [side * 1.5, level],
      [-side * 1.5, level],
      [0, 28],
      [0, 56],
    ]
      .map(([right, down]) => ({ ...box, x: box.x + right, y: box.y + down }))
      .find((tried) => !taken.some((other) => overlap(tried, other)));
    if (!free) return;
    taken.push(free);
    lines.forEach(([text, colour], i) => {
      pen.fillStyle = colour;
      pen.fillText(text, free.x, free.y + 11 + i * lineHeight, 140);
    });
  }

  /** @param {Run} run */
  #paintFloating(run) {
    const [time, pen, { moments }] = [this.#time, this.#pen, run];
    this.#floating = [];
    // A halo keeps each readable over whatever is there.
    [pen.strokeStyle, pen.lineWidth, pen.lineJoin] = ["#fff", 3, "round"];
    pen.font = "bold 13px system-ui, sans-serif";
    const first = countUpTo(moments.length, (i) => moments[i][0], time - floatMs);
    for (let i = first; i < moments.length && moments[i][0] <= time && this.#floating.length < 300; i++) {
      const [at, , actor, , , amount] = moments[i];
      const { way, radius } = run.actors[actor];
      if (this.#lanes[i] < 0 || way.length === 0) continue;
      const look = lookOf(run, moments[i]);
      const text = (look.float ?? "").replace("#", String(amount));
      const [x, y] = this.onScreen(...spotOn(way, time));
      const top = y - Math.max(radius * this.view.scale, 6) - 26 - (this.#lanes[i] % 6) * lineHeight;
      const box = { x, y: top, width: pen.measureText(text).width + 4, height: lineHeight, moment: i };
      const inRow = this.#floating.filter((other) => Math.abs(other.y - top) < lineHeight);
      for (let tries = 1; tries < 40 && inRow.some((other) => overlap(box, other)); tries++) {
        box.x = x + Math.ceil(tries / 2) * 8 * (tries % 2 ? 1 : -1);
      }
      pen.globalAlpha = Math.min((1 - (time - at) / floatMs) * 3, 1);
      pen.fillStyle = inks[look.ink];
      pen.strokeText(text, box.x, top + 11);
      pen.fillText(text, box.x, top + 11);
      this.#floating.push(box);
    }
    pen.globalAlpha = 1;
  }
}
