// Makes elements. Users' text goes only into text nodes, attributes and the canvas, and never into markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {(Node | string)[]} Children */

/** @type {<E extends Element>(made: E, attributes: Attributes, children: Children) => E} */
const filled = (made, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) made.append(child);
  return made;
};

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, children?: Children) => HTMLElementTagNameMap[K]} */
export const html = (tag, attributes = {}, children = []) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, children?: Children) => SVGElement} */
export const svg = (tag, attributes = {}, children = []) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(text: string, act: () => void, attributes?: Attributes) => HTMLButtonElement} */
export const button = (text, act, attributes = {}) => {
  const made = html("button", { type: "button", ...attributes }, [text]);
  made.onclick = act;
  return made;
};

/** A dot of colour and what it stands for. @type {(colour: string, text: string, shape?: string) => HTMLElement} */
export const legendItem = (colour, text, shape = "\u25cf") =>
  html("span", {}, [html("b", { style: `color: ${colour}`, "aria-hidden": "true" }, [shape]), ` ${text}`]);

/** Scrolls the box alone, and no further than it must. @type {(box: HTMLElement, top: number, height: number) => void} */
export const reveal = (box, top, height) => {
  box.scrollTop = Math.min(Math.max(box.scrollTop, top + height - box.clientHeight), top);
};
