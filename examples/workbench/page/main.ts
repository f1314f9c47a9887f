// Joins the project, the editor and the player.
import { button, html } from "../../cli/page/dom.js";
import { Editor } from "./editor.js";
import { any, attempt, counted, element, tell } from "./elements.js";
import { isEditable, isSame, textOf } from "./file_text.js";
import { downloadZip } from "./folder.js";
import { Gallery } from "./gallery.js";
import { askForFile } from "./new_file.js";
import { Player } from "./player.js";
import { Project } from "./project.js";
import type { Problem } from "./requests.js";
import { Rules } from "./rules.js";
import { save } from "./saving.js";
import "./tabs.js";

const asker = new Rules();
const schemas = await asker.ask("schemas", {});
asker.stop();

const fileChoice = element("file", HTMLSelectElement);
let project: Project | undefined;
let open = "";

const player = new Player(showProblems, (scenario) => {
  player.scenario = scenario;
  show(player.reads(open) ? open : scenario);
});
const editor = new Editor(any("editor"), edit, () => ({
  ...player.written,
  builtIn: schemas.builtIn,
  schema: open === player.scenario ? schemas.scenario : schemas.content,
}));
const gallery = new Gallery(openProject);

async function openProject(opened: Project, first = ""): Promise<void> {
  project = opened;
  player.clear();
  tell("");
  show(first);
  await refresh();
}

/** Opens that file, or else the first. */
function show(path: string): void {
  if (!project) return;
  const { files, id } = project;
  open = files.has(path) ? path : ([...files.keys()][0] ?? "");
  const bytes = files.get(open) ?? new Uint8Array();
  editor.show(`${id} ${open}`, textOf(bytes), open === "" || !isEditable(bytes));
  any("read-only").hidden = isEditable(bytes);
  history.replaceState(null, "", `#${new URLSearchParams({ id, file: open }).toString()}`);
  showFiles(project);
  player.play(files, open, false);
}

function showFiles({ title, files, drafts, handle }: Project): void {
  document.title = `${drafts.size > 0 ? "\u25cf " : ""}${title} - windup`;
  any("title").textContent = title;
  any("unsaved").textContent = drafts.size > 0 ? counted(drafts.size, "unsaved file") : "";
  any("save").textContent = handle ? "Save" : "Save to a folder";
  any("save").hidden = !window.showDirectoryPicker;
  for (const id of ["save", "download", "new-scenario", "new-content"]) element(id, HTMLButtonElement).disabled = false;
  element("revert", HTMLButtonElement).disabled = !drafts.has(open);
  fileChoice.replaceChildren(
    ...[...files.keys()].map(
      (path) => new Option(path + (drafts.has(path) ? " \u25cf" : ""), path, false, path === open),
    ),
  );
}

function edit(text: string): void {
  if (!project) return;
  attempt(project.edit(open, text));
  tell("");
  showFiles(project);
  player.play(project.files, open, true);
}

function showProblems(problems: Problem[]): void {
  const mostListed = 100;
  editor.mark(problems.filter(({ file }) => file === open).slice(0, mostListed));
  const items = problems.slice(0, mostListed).map(({ file, line, severity, message }) => {
    const outside = /^(\.\.)?\//.test(file) ? " (the workbench sees only the folder that is open)" : "";
    const text = `${severity}: ${file}${line > 0 ? `:${line}` : ""}: ${message}${outside}`;
    const goThere = (): void => {
      if (file !== open) show(file);
      editor.goTo(line);
    };
    return html("li", { class: severity }, [project?.files.has(file) ? button(text, goThere) : text]);
  });
  any("problems").replaceChildren(
    ...items,
    ...(problems.length > mostListed ? [html("li", {}, [`and ${problems.length - mostListed} more`])] : []),
  );
}

/** Takes in what has changed in another tab, or on the disk. */
async function refresh(): Promise<void> {
  const known = project;
  if (!known) return;
  const before = known.files;
  await known.refresh();
  await known.reread();
  if (known !== project) return;
  const after = known.files;
  if (after.size !== before.size || [...after].some(([path, bytes]) => !isSame(bytes, before.get(path)))) {
    player.outdate();
    show(open);
  }
  showFiles(known);
  if (known.overtaken.length > 0) {
    tell(
      `Changed or gone on the disk since your edit: ${known.overtaken.join(", ")}. Revert takes the disk's version.`,
      true,
    );
  }
}

async function saveProject(): Promise<void> {
  if (!project) return;
  project = await save(project);
  show(open);
}

async function addFile(kind: "scenario" | "content"): Promise<void> {
  const made = project && askForFile(project.files, kind, player.scenario);
  if (!project || !made) return;
  const stored = project.edit(...made);
  tell("");
  show(made[0]);
  await stored;
}

async function revert(): Promise<void> {
  if (!project || !confirm(`Throw away your changes to ${open}?`)) return;
  await project.revert(open);
  await project.reread();
  tell("");
  player.outdate();
  show(open);
}

fileChoice.onchange = () => show(fileChoice.value);
any("browse").onclick = () => attempt(gallery.show(project));
any("save").onclick = () => attempt(saveProject());
any("download").onclick = () => project && downloadZip(project.title, project.files);
for (const kind of ["scenario", "content"] as const) any(`new-${kind}`).onclick = () => attempt(addFile(kind));
any("revert").onclick = () => attempt(revert());
window.onfocus = () => attempt(refresh());
window.onbeforeunload = (event) => {
  if (project?.hasUnstoredEdits) event.preventDefault();
};
document.onkeydown = (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  attempt(saveProject());
};

editor.show("none", "", true);
player.clear();
const last = new URLSearchParams(location.hash.slice(1));
attempt(
  Project.open(last.get("id") ?? "").then((found) =>
    found ? openProject(found, last.get("file") ?? "") : gallery.show(),
  ),
);
