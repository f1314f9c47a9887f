// Writes a project's files to the designer's disk.
import { counted, tell } from "./elements.js";
import { clashesIn, downloadZip, readFolder, writeFolder } from "./folder.js";
import { Project } from "./project.js";

/**
 * A project that has a folder gets its edits written there. Any other is written whole, to a folder that
 * the designer picks. Returns the project to go on with.
 */
export async function save(project: Project): Promise<Project> {
  const handle = project.handle ?? (await window.showDirectoryPicker?.({ mode: "readwrite" }));
  if (!handle) {
    downloadZip(project.title, project.files);
    tell("This browser cannot write to a folder, so the files are in a download.");
    return project;
  }
  if ((await handle.requestPermission({ mode: "readwrite" })) !== "granted") {
    throw new Error(`Nothing was saved, since the browser may not write to ${handle.name}.`);
  }
  const written = project.handle ? new Map(project.drafts) : project.files;
  const clashes = await clashesIn(handle, written, project.handle ? project.saved : new Map<string, never>());
  const question = `These files have changed or gone in ${handle.name}, or it has others of their names:\n\n${clashes.join("\n")}\n\nWrite yours there anyway?`;
  if (clashes.length > 0 && !confirm(question)) {
    tell("Nothing was saved. Your edits are still here.");
    return project;
  }
  await writeFolder(handle, written);
  await project.markSaved(written);
  tell(`Saved ${counted(written.size, "file")} in ${handle.name}.`);
  return project.handle ? project : Project.ofFolder({ title: handle.name, saved: await readFolder(handle), handle });
}
