// Reads and writes the files of a folder on the designer's machine.
import { zipSync } from "fflate";
import { type Bytes, isSame } from "./file_text.js";

declare global {
  interface Window {
    /** Only Chromium's family has it. */
    showDirectoryPicker?: (options: { mode: "readwrite" }) => Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission(options: { mode: "read" }): Promise<PermissionState>;
    requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  }
}

const isHidden = (name: string): boolean => name.startsWith(".");

/** Whether the workbench shows a file of that path. */
export const isJsonPath = (path: string): boolean =>
  /\.jsonc?$/i.test(path) && !/\.schema\.json$/i.test(path) && !path.split("/").some(isHidden);

const bytesIn = async (file: Blob): Promise<Bytes> => new Uint8Array(await file.arrayBuffer());

export async function readFolder(
  folder: FileSystemDirectoryHandle,
  prefix = "",
  found = new Map<string, Bytes>(),
): Promise<Map<string, Bytes>> {
  for await (const entry of folder.values()) {
    if (entry instanceof FileSystemDirectoryHandle && !isHidden(entry.name))
      await readFolder(entry, `${prefix}${entry.name}/`, found);
    if (entry instanceof FileSystemFileHandle && isJsonPath(entry.name))
      found.set(prefix + entry.name, await bytesIn(await entry.getFile()));
  }
  return found;
}

/** From an `<input webkitdirectory>`, whose paths start with the folder's name. */
export async function readCopies(files: File[]): Promise<Map<string, Bytes>> {
  const found = new Map<string, Bytes>();
  for (const file of files) {
    const path = file.webkitRelativePath.replace(/^[^/]*\//, "");
    if (isJsonPath(path)) found.set(path, await bytesIn(file));
  }
  return found;
}

async function fileAt(folder: FileSystemDirectoryHandle, path: string, create: boolean): Promise<FileSystemFileHandle> {
  const [first, ...rest] = path.split("/");
  return rest.length === 0
    ? folder.getFileHandle(first, { create })
    : fileAt(await folder.getDirectoryHandle(first, { create }), rest.join("/"), create);
}

/** The paths at which the disk no longer has what was `known` to be there. */
export async function clashesIn(
  folder: FileSystemDirectoryHandle,
  files: Map<string, Bytes>,
  known: Map<string, Bytes>,
): Promise<string[]> {
  const clashes = [];
  for (const [path, bytes] of files) {
    try {
      const there = await bytesIn(await (await fileAt(folder, path, false)).getFile());
      if (!isSame(there, known.get(path)) && !isSame(there, bytes)) clashes.push(path);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "NotFoundError")) throw error;
      if (known.has(path)) clashes.push(path);
    }
  }
  return clashes;
}

/** No file changes until all have been written aside. */
export async function writeFolder(folder: FileSystemDirectoryHandle, files: Map<string, Bytes>): Promise<void> {
  const streams: FileSystemWritableFileStream[] = [];
  for (const [path, bytes] of files) {
    try {
      const stream = await (await fileAt(folder, path, true)).createWritable();
      streams.push(stream);
      await stream.write(bytes);
    } catch (cause) {
      await Promise.allSettled(streams.map((stream) => stream.abort()));
      throw new Error(
        `Nothing was saved, since ${path} cannot be written. ${cause instanceof Error ? cause.message : ""}`,
        { cause },
      );
    }
  }
  for (const stream of streams) await stream.close();
}

export function downloadZip(name: string, files: Map<string, Bytes>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([zipSync(Object.fromEntries(files))], { type: "application/zip" }));
  link.download = `${name}.zip`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
