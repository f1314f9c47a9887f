// The dialog that opens an example, a folder, or earlier work.
import { examples, notices } from "built:parts";
import { button, html } from "../../cli/page/dom.js";
import { any, attempt, counted, element, tell } from "./elements.js";
import { readCopies, readFolder } from "./folder.js";
import { Project } from "./project.js";

export class Gallery {
  readonly #dialog = element("gallery", HTMLDialogElement);
  /** The project that is open, which cannot be forgotten. */
  #current?: Project;

  constructor(private onOpen: (project: Project, first?: string) => Promise<void>) {
    const shelves = [...new Set(examples.map(({ shelf }) => shelf))].flatMap((shelf) => [
      html("h3", {}, [shelf]),
      html(
        "div",
        { class: "cards" },
        examples
          .filter((each) => each.shelf === shelf)
          .map((each) => this.#card(each.id, each.title, each.about, each.first)),
      ),
    ]);
    any("examples").replaceChildren(...shelves);
    any("licences").textContent = notices;
    const copies = element("copies", HTMLInputElement);
    any("open-folder").onclick = () =>
      window.showDirectoryPicker
        ? attempt(this.#openFolder(window.showDirectoryPicker({ mode: "readwrite" })))
        : copies.click();
    copies.onchange = () => {
      attempt(this.#openCopies([...(copies.files ?? [])]));
      copies.value = "";
    };
    any("close-gallery").onclick = () => this.#dialog.close();
  }

  async show(current?: Project): Promise<void> {
    this.#current = current;
    const cards = (await Project.recent()).map((project) => {
      const state = project.drafts.size > 0 ? counted(project.drafts.size, "unsaved file") : "Nothing unsaved";
      const forget = button("Forget", () => attempt(this.#forget(project)), {
        "aria-label": `Forget ${project.title}`,
      });
      forget.hidden = project.id === current?.id;
      return html("div", { class: "recent" }, [
        this.#card(project.id, project.title, state, [...project.drafts.keys()][0]),
        forget,
      ]);
    });
    any("recent").replaceChildren(
      ...(cards.length > 0 ? [html("h3", {}, ["Your work"]), html("div", { class: "cards" }, cards)] : []),
    );
    this.#dialog.showModal();
  }

  #card(id: string, title: string, about: string, first?: string): HTMLElement {
    const card = button("", () => attempt(Project.open(id).then((project) => this.#open(project, first))), {
      class: "card",
      "data-id": id,
    });
    card.append(html("b", {}, [title]), html("span", {}, [about]));
    return card;
  }

  async #open(project?: Project, first?: string): Promise<void> {
    this.#dialog.close();
    if (project) await this.onOpen(project, first);
  }

  async #openFolder(picked: Promise<FileSystemDirectoryHandle>): Promise<void> {
    const handle = await picked;
    await this.#open(await Project.ofFolder({ title: handle.name, saved: await readFolder(handle), handle }));
  }

  async #openCopies(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const title = files[0].webkitRelativePath.split("/")[0];
    // Copies cannot be told from those of another folder of that name, so earlier edits stay apart.
    const hasEarlier = (await Project.recent()).some((each) => each.title === title && each.drafts.size > 0);
    await this.#open(await Project.ofFolder({ title, saved: await readCopies(files) }));
    if (hasEarlier) tell(`Your unsaved work in an earlier ${title} is under Open.`);
  }

  async #forget(project: Project): Promise<void> {
    if (project.drafts.size > 0 && !confirm(`Throw away the unsaved work in ${project.title}?`)) return;
    await project.forget();
    await this.show(this.#current);
  }
}
