// Reads the record's lists at an instant, and rounds and writes numbers.
/** @import { Steps, Way } from "./record.js" */

/**
 * How many entries have a time that is not after this one.
 * @type {(count: number, timeOf: (index: number) => number, time: number) => number}
 */
export const countUpTo = (count, timeOf, time) => {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
};

/**
 * Where the last entry that has begun starts, or else the first.
 * @type {(list: number[], stride: number, time: number) => number}
 */
export const entryAt = (list, stride, time) =>
  Math.max(countUpTo(list.length / stride, (i) => list[i * stride], time) - 1, 0) * stride;

/** 0 before the first. @type {(steps: Steps, time: number) => number} */
export const valueAt = (steps, time) => (steps[0] <= time ? steps[entryAt(steps, 2, time) + 1] : 0);

/** @type {(way: Way, time: number) => [number, number]} */
export const spotOn = (way, time) => {
  const i = entryAt(way, 3, time);
  const next = Math.min(i + 3, way.length - 3);
  const part = way[next] > way[i] ? Math.max(time - way[i], 0) / (way[next] - way[i]) : 0;
  return [way[i + 1] + (way[next + 1] - way[i + 1]) * part, way[i + 2] + (way[next + 2] - way[i + 2]) * part];
};

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least this. @type {(least: number) => number} */
export const roundStep = (least) => {
  const tens = 10 ** Math.floor(Math.log10(least));
  return tens * ([1, 2, 5].find((digit) => digit * tens >= least) ?? 10);
};

/** Without the noise of binary fractions. @type {(number: number) => string} */
export const numberText = (number) => String(Number(number.toPrecision(12)));

/** @type {(ms: number) => string} */
export const secondsText = (ms) => `${numberText(Math.round(ms) / 1000)} s`;
