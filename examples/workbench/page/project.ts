// A folder or an example, with its unsaved edits. The browser's own store keeps both.
import { examples } from "built:parts";
import * as store from "idb-keyval";
import { type Bytes, bytesOf, isSame, textOf } from "./file_text.js";
import { readFolder } from "./folder.js";

type FileMap = Map<string, Bytes>;

interface StoredFolder {
  title: string;
  saved: FileMap;
  /** Absent if the browser gave only copies of the files. */
  handle?: FileSystemDirectoryHandle;
}

const shelf = store.createStore("windup-workbench", "projects");

const storedIds = async (prefix: string): Promise<string[]> =>
  (await store.keys<string>(shelf)).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));

export class Project {
  /** By path. A file that is only here is new. */
  drafts: FileMap = new Map();
  /** The edited files that had since changed or gone on the disk, when it was last read. */
  overtaken: string[] = [];

  private constructor(
    readonly id: string,
    private folder: StoredFolder,
  ) {}

  static async open(id: string): Promise<Project | undefined> {
    const example = examples.find((each) => each.id === id);
    const folder = example
      ? {
          title: example.title,
          saved: new Map(Object.entries(example.files).map(([path, text]) => [path, bytesOf(text)])),
        }
      : await store.get<StoredFolder>(`folder ${id}`, shelf);
    const project = folder && new Project(id, folder);
    await project?.refresh();
    return project;
  }

  /** A folder that has been open before still has its edits. */
  static async ofFolder(folder: StoredFolder): Promise<Project> {
    for (const id of await storedIds("folder ")) {
      const known = await Project.open(id);
      if (known?.handle && (await folder.handle?.isSameEntry(known.handle))) {
        known.folder.handle = folder.handle;
        await known.#take(folder.saved);
        return known;
      }
    }
    const made = new Project(crypto.randomUUID(), folder);
    await made.#take(folder.saved);
    return made;
  }

  /** Each folder that has been opened, and each example that has been edited. */
  static async recent(): Promise<Project[]> {
    const ids = new Set([...(await storedIds("folder ")), ...(await storedIds("drafts "))]);
    return (await Promise.all([...ids].map((id) => Project.open(id)))).filter((each) => each !== undefined);
  }

  get title(): string {
    return this.folder.title;
  }

  get handle(): FileSystemDirectoryHandle | undefined {
    return this.folder.handle;
  }

  /** As they were when they were last read or written. */
  get saved(): FileMap {
    return this.folder.saved;
  }

  /** With the edits, in order of path. */
  get files(): FileMap {
    return new Map([...new Map([...this.saved, ...this.drafts])].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** It has taken effect by the time that this returns, and is stored later. */
  edit(path: string, text: string): Promise<void> {
    const saved = this.saved.get(path);
    if (saved && textOf(saved) === text) this.drafts.delete(path);
    else this.drafts.set(path, bytesOf(text, saved));
    return this.#storeDrafts();
  }

  revert(path: string): Promise<void> {
    this.drafts.delete(path);
    return this.#storeDrafts();
  }

  /** These bytes are now on the disk. An edit that was made meanwhile stays a draft. */
  async markSaved(written: FileMap): Promise<void> {
    for (const [path, bytes] of written) {
      if (this.handle) this.saved.set(path, bytes);
      if (isSame(this.drafts.get(path), bytes)) this.drafts.delete(path);
    }
    if (this.handle) await store.set(`folder ${this.id}`, this.folder, shelf);
    await this.#storeDrafts();
  }

  /** Takes in what another tab has edited, and what has changed on the disk. */
  async refresh(): Promise<void> {
    const edits = this.#edits;
    const [folder, drafts] = await store.getMany<unknown>([`folder ${this.id}`, `drafts ${this.id}`], shelf);
    if (edits !== this.#edits || this.hasUnstoredEdits) return;
    this.drafts = (drafts as FileMap | undefined) ?? new Map<string, Bytes>();
    this.folder.saved = (folder as StoredFolder | undefined)?.saved ?? this.saved;
  }

  /** Reads the folder again, if that needs no question. */
  async reread(): Promise<void> {
    if (this.handle && (await this.handle.queryPermission({ mode: "read" })) === "granted") {
      await this.#take(await readFolder(this.handle));
    }
  }

  async forget(): Promise<void> {
    await store.delMany([`folder ${this.id}`, `drafts ${this.id}`], shelf);
  }

  /** Whether closing the page now would lose something. */
  get hasUnstoredEdits(): boolean {
    return this.#stored !== this.#edits;
  }

  #edits = 0;
  #stored = 0;

  /** An edited file keeps the version that its edit began from, so that a save can see a clash. */
  async #take(onDisk: FileMap): Promise<void> {
    this.overtaken = [...this.drafts.keys()].filter((path) => !isSame(this.saved.get(path), onDisk.get(path)));
    const kept = [...this.saved].filter(([path, bytes]) => this.drafts.has(path) || isSame(bytes, onDisk.get(path)));
    const fresh = [...onDisk].filter(([path]) => !this.drafts.has(path));
    this.folder.saved = new Map([...fresh, ...kept]);
    await store.set(`folder ${this.id}`, this.folder, shelf);
  }

  async #storeDrafts(): Promise<void> {
    const [key, edits] = [`drafts ${this.id}`, ++this.#edits];
    await (this.drafts.size > 0 ? store.set(key, this.drafts, shelf) : store.del(key, shelf));
    this.#stored = edits;
  }
}
