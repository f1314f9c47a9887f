// Finds the gallery's examples: the kits, and each scenario that the manual's recipes quote or link to.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { posix as path } from "node:path";
import { parse } from "jsonc-parser";

/** @typedef {{id: string, shelf: string, title: string, about: string, first: string, files: Record<string, string>}} Example */

/** @type {(root: string, file: string) => {about?: string, content?: unknown}} */
const readScenario = (root, file) => parse(readFileSync(path.join(root, file), "utf8"));

/** The files at these paths, with those in any folder among them. @type {(folder: string, paths: string[]) => Record<string, string>} */
const filesAt = (folder, paths) => {
  /** @type {(name: string) => string[]} */
  const within = (name) =>
    statSync(path.join(folder, name)).isDirectory()
      ? readdirSync(path.join(folder, name)).map((inner) => path.join(name, inner))
      : [name];
  return Object.fromEntries(paths.flatMap(within).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]));
};

/** @type {(root: string, shelf: string, title: string, file: string) => Example} */
const scenarioExample = (root, shelf, title, file) => {
  const { about = "", content } = readScenario(root, file);
  const first = path.basename(file);
  const files = filesAt(path.join(root, path.dirname(file)), [
    first,
    ...[content].flat().filter((each) => typeof each === "string"),
  ]);
  return { id: file, shelf, title, about, first, files };
};

/** Each is named by the heading, the line or the table's cell that leads to it. @type {(root: string) => Example[]} */
const recipes = (root) => {
  /** @type {Map<string, Example>} */
  const found = new Map();
  let [shelf, title] = ["Recipes", ""];
  for (const line of readFileSync(path.join(root, "docs/recipes.md"), "utf8").split(/\r?\n/)) {
    if (line.startsWith("## More")) shelf = "More recipes";
    const lead = shelf === "Recipes" ? /^## (.*)/ : /^\| (.*?) \||^(\w[^,:]*)/;
    title = lead.exec(line)?.slice(1).find(Boolean) ?? title;
    const file = /(?:<!-- from |\]\(\.\.\/)(\S+?\.json)/.exec(line)?.[1];
    if (file && !found.has(file) && readScenario(root, file).content)
      found.set(file, scenarioExample(root, shelf, title, file));
  }
  return [...found.values()];
};

/** @type {(root: string, name: string) => Example} */
const kit = (root, name) => {
  const id = `examples/kits/${name}`;
  const files = filesAt(path.join(root, id), ["."]);
  const title = `The ${name.replaceAll("_", " ")}`;
  const skills = /** @type {{skills: {name?: string}[]}} */ (parse(files["content.json"])).skills.flatMap(
    (skill) => skill.name ?? [],
  );
  return { id, shelf: "Kits", title, about: `${skills.join(", ")}.`, first: "content.json", files };
};

/** @type {(root: string) => Example[]} */
export const examplesIn = (root) => [
  {
    ...scenarioExample(root, "Kits", "A first fight", "examples/tutorial/fight.json"),
    about: "One skill, and the burn that it leaves.",
    first: "content.json",
  },
  ...readdirSync(path.join(root, "examples/kits")).map((name) => kit(root, name)),
  scenarioExample(root, "Kits", "A duel to balance", "examples/demo/duel.json"),
  ...recipes(root),
];
