// The site's controls in a lesson: the student's name, Hand in, and the way back.

import { button, download, element, openDialog } from "../dom.js";
import { currentNotebook, isDocument, jsonOf, whenInFront } from "../jupyterlab/hooks.js";
import { signed, withoutWidgetViews } from "../notebook.js";
import { notify, wordsOf } from "../notices.js";
import { bytesOf, notebookModel } from "../work/models.js";
import { choose, rename } from "../work/students.js";
import { showVersions } from "./versions.js";
import { nameForm, whoIsWorking } from "./who.js";

export class Bar {
  #name = element("span", { className: "ttt-name" });
  #switch = button("", () => this.switchStudent());

  /**
   * @param {import("./documents.js").Documents} documents
   * @param {Course} course
   * @param {import("./who.js").Storage} storage
   */
  constructor(documents, course, storage) {
    this.documents = documents;
    this.course = course;
    this.storage = storage;
    const { app } = documents;
    const home = element("a", { href: `${course.root}index.html` }, "Front page");
    home.onclick = (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      documents.saveAll().then(() => location.assign(home.href));
    };
    const help = element("a", { href: `${home.href}#help`, target: "_blank" }, "Course help");
    const handIn = button("Hand in", () => this.handIn(), "ttt-main");
    const versions = button("Earlier versions", () => this.showVersions());
    const node = element("nav", { id: "ttt-bar", ariaLabel: "The course" });
    node.append(
      home,
      help,
      versions,
      handIn,
      element("span", {}, "\u2003"),
      this.#name,
      this.#switch,
    );
    const Widget = Object.getPrototypeOf(app.shell.constructor);
    app.shell.add(new Widget({ node }), "top", { rank: 2000 });
    whenInFront(app, () => {
      handIn.hidden = !currentNotebook(app);
    });
    this.#showName();
  }

  #showName() {
    const { name } = this.documents.work.student;
    this.#name.textContent = name || "No name";
    this.#switch.textContent = name ? "Switch" : "Add your name";
  }

  showVersions() {
    const panel = this.documents.app.shell.currentWidget;
    return showVersions(
      this.documents,
      this.course,
      isDocument(panel) ? panel.context.path : undefined,
    );
  }

  /** @type {(student: Student) => Promise<void>} */
  async become(student) {
    const { work } = this.documents;
    await choose(work.database, student);
    notify("who");
    if (!work.database) work.student.name = student.name; // nothing is stored, so nothing is shared
    if (!work.database || student.id === work.student.id) this.#showName();
    else await this.documents.saveAll().then(() => location.reload());
  }

  async switchStudent() {
    await this.documents.saveAll();
    const form = await whoIsWorking(this.storage, (student) => {
      dialog.close();
      return this.become(student);
    });
    const dialog = openDialog(
      "Who is working?",
      element("p", {}, "Each name has its own lessons in this browser."),
      form,
    );
  }

  handIn() {
    const { app, work } = this.documents;
    const panel = currentNotebook(app);
    if (!panel) return;
    /** @type {(name: string) => void} From the screen, so that it works whatever the storage does. */
    const send = (name) => {
      const model = notebookModel(
        panel.context.path,
        signed(withoutWidgetViews(jsonOf(panel)), name),
      );
      const file = download(`${name} - ${model.name}`, bytesOf(model));
      notify("files", {
        text: `“${file}” is in your downloads. Now give that file to your teacher: this page sends nothing.`,
      });
    };
    if (work.student.name) return send(work.student.name);
    const sign = async (/** @type {string} */ name) => {
      dialog.close();
      send(name);
      await this.documents.saveAll();
      await rename(work, name).then(
        (student) => this.become(student),
        (error) => notify("files", { text: wordsOf(error) }),
      );
    };
    const dialog = openDialog(
      "Whose work is this?",
      nameForm("Your first and last name:", "Hand in", sign),
    );
  }
}
