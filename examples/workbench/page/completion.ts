// Completes keys and values from the schema, and names from the content.
import { type Completion, type CompletionContext, type CompletionResult, snippet } from "@codemirror/autocomplete";
import { findNodeAtLocation, getLocation, type JSONPath, type Node, parseTree } from "jsonc-parser";
import type { Checked, Schema } from "./requests.js";

export interface Vocabulary extends Pick<Checked, "names" | "constants"> {
  schema: Schema;
}

/** What the schema leaves as plain text: the noun for the keys of an object, or for a script's value. */
const nounByKey = new Map(
  Object.entries({
    ranks: "skill",
    cost: "resource",
    upkeep: "resource",
    attributes: "attribute",
    counts: "item",
    standings: "faction",
    press: "skill",
    hold: "skill",
    release: "skill",
    actor: "actor",
    source: "actor",
    target: "actor",
  }),
);

/** The schema with each of its alternatives, and with those conditional parts that hold for the node. */
function variantsOf(root: Schema, schema: Schema | boolean | undefined, node?: Node): Schema[] {
  if (typeof schema !== "object") return [];
  const holds = Object.entries(schema.if?.properties ?? {}).every(
    ([key, wanted]) => node && findNodeAtLocation(node, [key])?.value === wanted.const,
  );
  const parts = [
    root.definitions?.[schema.$ref?.split("/").at(-1) ?? ""],
    holds && schema.then,
    ...(schema.allOf ?? []),
    ...(schema.anyOf ?? []),
    ...(schema.oneOf ?? []),
  ];
  return [schema, ...parts.flatMap((part) => variantsOf(root, part, node))];
}

function schemasAt(root: Schema, tree: Node | undefined, path: JSONPath): Schema[] {
  return path.reduce(
    (schemas: Schema[], step, depth) => {
      const node = tree && findNodeAtLocation(tree, path.slice(0, depth + 1));
      return schemas.flatMap((each) =>
        variantsOf(
          root,
          typeof step === "number" ? each.items : (each.properties?.[step] ?? each.additionalProperties),
          node,
        ),
      );
    },
    variantsOf(root, root, tree),
  );
}

/** The template, in place of the text between those places. `#{}` is where the cursor goes. */
const putting =
  (template: string, from: number, after: number): Completion["apply"] =>
  (view, completion, _from, to) =>
    snippet(template.includes("#{") ? template : `${template}#{}`)(view, completion, from, to + after);

const quoted = (text: string): string => JSON.stringify(text).replace(/[{}]/g, "\\$&");

function blankFor(schema: Schema): string {
  const types = [schema.type ?? []].flat();
  if (types.includes("number") || types.includes("integer")) return "#{}";
  if (types.includes("boolean")) return `#{${String(schema.default !== true)}}`;
  if (types.includes("array")) return schema.items?.type === "object" || schema.items?.$ref ? "[{#{}}]" : "[#{}]";
  return types.includes("object") || schema.$ref ? "{#{}}" : '"#{}"';
}

function keysFor(schemas: Schema[], names: string[], present: Set<unknown>): (Completion & { blank: string })[] {
  const required = schemas.flatMap((each) => each.required ?? []);
  const keys = new Map<string, Schema>(names.map((name) => [name, { type: "number" }]));
  for (const [key, schema] of schemas.flatMap((each) => Object.entries(each.properties ?? {}))) {
    if (typeof schema === "object") keys.set(key, schema);
  }
  return [...keys]
    .filter(([key]) => !present.has(key))
    .map(([label, schema]) => ({
      label,
      type: "property",
      detail: required.includes(label)
        ? "required"
        : schema.default === undefined
          ? undefined
          : `default ${JSON.stringify(schema.default)}`,
      info: schema.description,
      boost: required.includes(label) ? 1 : 0,
      blank: blankFor(schema),
    }));
}

export function complete(
  context: CompletionContext,
  { schema, names = {}, constants = {} }: Vocabulary,
): CompletionResult | null {
  const [text, { pos }] = [context.state.doc.toString(), context];
  const { path, isAtPropertyKey, previousNode: token } = getLocation(text, pos);
  const isInText =
    token !== undefined && text[token.offset] === '"' && pos > token.offset && pos < token.offset + token.length;
  const word = pos - (context.matchBefore(/[\w.]*/)?.text.length ?? 0);
  const isInComment =
    !isInText &&
    /\/\/|\/\*/.test(
      context.state.doc
        .lineAt(pos)
        .text.slice(0, pos - context.state.doc.lineAt(pos).from)
        .replace(/"(\\.|[^"\\])*"/g, ""),
    );
  if (isInComment || (!isInText && !context.explicit && !/[a-z]/i.test(text.slice(word, pos)[0] ?? ""))) return null;
  const [from, after] = isInText ? [token.offset, token.offset + token.length - pos] : [word, 0];
  const start = isInText ? from + 1 : from;
  // A key that has no value yet would hide those after it.
  const hasColon = /^\s*:/.test(text.slice(pos + after));
  const tree = parseTree(
    isAtPropertyKey && !hasColon ? `${text.slice(0, from)}"": 0,${text.slice(pos + after).replace(/^\s*,/, "")}` : text,
  );
  const namesFor = (key: unknown): string[] => names[nounByKey.get(String(key)) ?? ""] ?? [];

  if (isAtPropertyKey) {
    const parent = path.slice(0, -1);
    const present = (tree && findNodeAtLocation(tree, parent))?.children?.map(
      (each): unknown => each.children?.[0].value,
    );
    const options = keysFor(schemasAt(schema, tree, parent), namesFor(parent.at(-1)), new Set(present));
    return {
      from: start,
      options: options.map((each) => ({
        ...each,
        apply: putting(quoted(each.label) + (hasColon ? "" : `: ${each.blank}`), from, after),
      })),
    };
  }
  const schemas = schemasAt(schema, tree, path);
  if (schemas.some((each) => each.description?.includes("formula"))) {
    const options = Object.entries(constants).map(([label, detail]) => ({
      label,
      detail,
      type: "constant",
      apply: isInText ? label : JSON.stringify(label),
    }));
    return { from: word, options };
  }
  const words = schemas.flatMap((each) => [
    ...(each.enum ?? []).filter((word) => typeof word === "string"),
    ...(/^Names one (.*)\./.exec(each.description ?? "")?.[1].split(/, | or /) ?? []).flatMap(
      (noun) => names[noun] ?? [],
    ),
  ]);
  const options: Completion[] = [...new Set(words.length > 0 ? words : namesFor(path.at(-1)))].map((label) => ({
    label,
    type: "enum",
    apply: putting(quoted(label), from, after),
  }));
  const flags = !isInText && schemas.some((each) => each.type === "boolean") ? ["true", "false"] : [];
  return { from: start, options: [...options, ...flags.map((label) => ({ label, type: "keyword" }))] };
}
