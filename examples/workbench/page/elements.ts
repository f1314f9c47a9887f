// Finds the elements of workbench.html, and tells the designer what went wrong.
import { Stopped } from "./rules.js";

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${id}.`);
}

export const any = (id: string): HTMLElement => element(id, HTMLElement);

export function tell(text: string, isFailure = false): void {
  any("notice").textContent = text;
  any("notice").classList.toggle("failed", isFailure);
}

/** Lets it go on by itself, and shows a failure. To stop the rules or to cancel a dialog is none. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (error instanceof Stopped || (error instanceof DOMException && error.name === "AbortError")) return;
    element("gallery", HTMLDialogElement).close();
    tell(error instanceof Error ? error.message : String(error), true);
  });
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
