// Asks for a new file's name, and gives it its first text.
import { textOf } from "./file_text.js";
import { isJsonPath } from "./folder.js";
import type { Files } from "./rules.js";

const firstScenario = `{
  "content": {
    "format": 1,
    "constants": {"jab_damage": 10},
    "skills": [
      {"id": 1, "key": "jab", "level": 1, "cooldown_ms": 1000, "reach": 2,
       "hits": [{"effects": [{"do": "damage", "amount": "jab_damage"}]}]}
    ]
  },
  "actors": [
    {"name": "Hero", "priority": [{"skill": "jab"}]},
    {"name": "Dummy", "team": 2, "at": [4, 0]}
  ],
  "until_ms": 20000
}
`;

const firstContent = `{
  "format": 1,
  "statuses": [],
  "skills": []
}
`;

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** Many disks do not tell letter cases apart. */
const isWithin = (inner: string, outer: string): boolean =>
  `${inner}/`.toLowerCase().startsWith(`${outer}/`.toLowerCase());

/**
 * A new scenario beside the one that is `played` starts as a copy of it, so it has the same content.
 * Nothing if the designer cancels.
 */
export function askForFile(
  files: Files,
  kind: "scenario" | "content",
  played: string,
): [path: string, text: string] | undefined {
  let free = `${folderOf(played)}${kind}.json`;
  for (let number = 2; files.has(free); number++) free = `${folderOf(played)}${kind}-${number}.json`;
  const typed = prompt(`The new ${kind}'s name, with any folder`, free)?.trim().replaceAll("\\", "/");
  if (!typed) return undefined;
  const path = /\.jsonc?$/i.test(typed) ? typed : `${typed}.json`;
  if (!isJsonPath(path) || /[<>:"|?*]|^\/|\/\//.test(path)) throw new Error(`A file cannot be called ${path}.`);
  const taken = [...files.keys()].find((known) => isWithin(known, path) || isWithin(path, known));
  if (taken) throw new Error(`A file cannot be called ${path}, since there is ${taken}.`);
  const model = folderOf(path) === folderOf(played) ? files.get(played) : undefined;
  return [path, kind === "content" ? firstContent : model ? textOf(model) : firstScenario];
}
