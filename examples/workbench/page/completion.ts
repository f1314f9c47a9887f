// Completes keys and values from the schema, and names from the content.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertBracket,
  pickedCompletion,
} from "@codemirror/autocomplete";
import { findNodeAtLocation, getLocation, type JSONPath, parseTree } from "jsonc-parser";
import type { Names, Schema, Written } from "./requests.js";
import { schemasAt } from "./schema.js";

export interface Vocabulary extends Written {
  schema: Schema;
  builtIn: Names;
}

/** The word or the quoted text that the cursor is in. */
interface Token {
  from: number;
  /** How much of it is after the cursor. */
  after: number;
  isQuoted: boolean;
}

type Lookup = (...nouns: string[]) => string[];

/** What the schema leaves open: the noun for the keys of an object, and that for a value, by their key. */
const keyNouns = new Map(
  Object.entries({
    ranks: "skill",
    cost: "resource",
    upkeep: "resource",
    attributes: "attribute",
    counts: "item",
    standings: "faction",
    groups: "group",
    match: "log key",
    statuses: "status",
    skills: "skill",
    resources: "resource",
  }),
);
const valueNouns = new Map(
  Object.entries({
    press: "skill",
    hold: "skill",
    release: "skill",
    skill: "skill",
    status: "status",
    actor: "actor",
    source: "actor",
    target: "actor",
    event: "event",
    reason: "reason",
  }),
);

/** Puts the text in place of the token, and then opens a bracket or a quote as if it had been typed. */
const putting =
  (text: string, { from, after }: Token, bracket = ""): Completion["apply"] =>
  (view, completion, _from, to) => {
    view.dispatch({
      changes: { from, to: to + after, insert: text },
      selection: { anchor: from + text.length },
      userEvent: "input.complete",
      annotations: pickedCompletion.of(completion),
    });
    const opened = bracket && insertBracket(view.state, bracket);
    if (opened) view.dispatch(opened);
  };

/** What a value of that schema starts with. A number starts with nothing. */
function bracketFor({ type = [], $ref, enum: words }: Schema): string {
  const has = (...wanted: string[]): boolean => wanted.some((each) => [type].flat().includes(each));
  if (has("number", "integer", "boolean")) return "";
  return has("string") || words ? '"' : has("array") ? "[" : has("object") || $ref ? "{" : "";
}

function keyOptions(schemas: Schema[], names: string[], token: Token, hasColon: boolean): Completion[] {
  const required = schemas.flatMap((each) => each.required ?? []);
  const keys = new Map<string, Schema>(names.map((name) => [name, valueNouns.has(name) ? { type: "string" } : {}]));
  for (const [key, schema] of schemas.flatMap((each) => Object.entries(each.properties ?? {}))) {
    if (typeof schema === "object") keys.set(key, schema);
  }
  return [...keys].map(([label, schema]) => ({
    label,
    type: "property",
    detail: required.includes(label)
      ? "required"
      : schema.default === undefined
        ? undefined
        : `default ${JSON.stringify(schema.default)}`,
    info: schema.description,
    boost: required.includes(label) ? 1 : 0,
    apply: hasColon
      ? putting(JSON.stringify(label), token)
      : putting(`${JSON.stringify(label)}: `, token, bracketFor(schema)),
  }));
}

/** `before` is the formula up to the word in hand. Outside quotes, only a constant can start one. */
function formulaOptions(
  before: string,
  isQuoted: boolean,
  constants: Written["constants"],
  named: Lookup,
): Completion[] {
  const all = (words: string[]): Completion[] => words.map((label) => ({ label, type: "variable" }));
  if (/(source|target|holder|owner|receiver)\.$/.test(before)) return all(named("actor word", "attribute", "resource"));
  if (/\.\w+\($/.test(before)) return all(named("status", "status tag", "skill", "item", "NPC", "attribute"));
  const own = Object.entries(constants).map(([label, detail]) => ({
    label,
    detail,
    type: "constant",
    boost: 1,
    apply: isQuoted ? label : JSON.stringify(label),
  }));
  return isQuoted ? [...own, ...all(named("formula word"))] : own;
}

function valueOptions(schemas: Schema[], path: JSONPath, token: Token, named: Lookup): Completion[] {
  const known = schemas.flatMap((each) => [
    ...(each.enum ?? []).filter((word) => typeof word === "string"),
    ...named(...(/^Names one (.*)\./.exec(each.description ?? "")?.[1].split(/, | or /) ?? [])),
  ]);
  const isTag = path.at(-2) === "tags" && path.at(-4) === "statuses";
  const words = known.length > 0 ? known : named(isTag ? "status tag" : (valueNouns.get(String(path.at(-1))) ?? ""));
  const flags = !token.isQuoted && schemas.some((each) => each.type === "boolean") ? ["true", "false"] : [];
  return [
    ...[...new Set(words)].map((label) => ({ label, type: "enum", apply: putting(JSON.stringify(label), token) })),
    ...flags.map((label) => ({ label, type: "keyword" })),
  ];
}

export function complete(
  context: CompletionContext,
  { schema, builtIn, names, constants }: Vocabulary,
): CompletionResult | null {
  const [text, { pos }] = [context.state.doc.toString(), context];
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, pos);
  const word = pos - (context.matchBefore(/\w*/)?.text.length ?? 0);
  const token: Token =
    node && text[node.offset] === '"' && pos > node.offset && pos < node.offset + node.length
      ? { from: node.offset, after: node.offset + node.length - pos, isQuoted: true }
      : { from: word, after: 0, isQuoted: false };
  const isInComment = /\/[/*]/.test(
    text.slice(context.state.doc.lineAt(pos).from, token.from).replace(/"(\\.|[^"\\])*"/g, ""),
  );
  if (isInComment || !(token.isQuoted || context.explicit || /^[a-z]/i.test(text.slice(word, pos)))) return null;
  const named: Lookup = (...nouns) => [
    ...new Set(nouns.flatMap((noun) => [...(names[noun] ?? []), ...(builtIn[noun] ?? [])])),
  ];
  const [from, rest] = [token.from + Number(token.isQuoted), text.slice(pos + token.after)];

  if (isAtPropertyKey) {
    // A key that has no value yet would hide those after it.
    const hasColon = /^\s*:/.test(rest);
    const tree = parseTree(`${text.slice(0, token.from)}""${hasColon ? rest : `: 0,${rest.replace(/^\s*,/, "")}`}`);
    const parent = path.slice(0, -1);
    const present = (tree && findNodeAtLocation(tree, parent))?.children?.map(
      (each): unknown => each.children?.[0].value,
    );
    const options = keyOptions(
      schemasAt(schema, tree, parent),
      named(keyNouns.get(String(parent.at(-1))) ?? ""),
      token,
      hasColon,
    );
    return { from, options: options.filter(({ label }) => !present?.includes(label)) };
  }
  const schemas = schemasAt(schema, parseTree(text), path);
  const isFormula =
    schemas.some(
      ({ type }) => Array.isArray(type) && type.includes("string") && type.includes("array") && !type.includes("null"),
    ) && path.at(-1) !== "content";
  if (!isFormula) return { from, options: valueOptions(schemas, path, token, named) };
  const before = text.slice(token.from, word);
  if (!context.explicit && !/^[a-z]/i.test(text.slice(word, pos)) && !/[a-z][.(]$/.test(before)) return null;
  // These names have a dot in them.
  const dotted = /\b(last|event)\.$/.exec(before)?.[0].length ?? 0;
  return { from: word - dotted, options: formulaOptions(before, token.isQuoted, constants, named) };
}
