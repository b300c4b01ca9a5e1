// The front page: who is working, how far they have got, and their work as a whole.

import { button, element, openDialog, plural } from "../dom.js";
import { notify, wordsOf } from "../notices.js";
import { downloadBackup } from "../work/backup.js";
import { choose, chosenHere, ownFiles, remove, rename, studentCalled } from "../work/students.js";
import { receive } from "../work/uploads.js";
import { acceptDrops, openStorage, reportStorage } from "./opening.js";
import { nameForm, whoIsWorking } from "./who.js";

/** @typedef {import("../work/work.js").Work} Work */

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(lesson: Lesson, exercise?: string) => string} */
const linkTo = ({ path }, exercise) =>
  `lab/index.html?path=${encodeURIComponent(path)}${exercise ? `&exercise=${exercise}` : ""}`;

/**
 * Where to go on: in the lesson that was last worked on or, if that is done, the next that is not.
 * @type {(lessons: Lesson[], entries: Map<string, Entry>) => {lesson: Lesson, exercise?: Lesson["exercises"][0]}}
 */
function nextStep(lessons, entries) {
  const edited = lessons.map(({ path }) => entries.get(path)?.edited ?? 0);
  const latest = edited.indexOf(Math.max(...edited));
  for (const lesson of [...lessons.slice(latest), ...lessons.slice(0, latest)]) {
    const entry = entries.get(lesson.path);
    if (!entry?.edited) return { lesson };
    const exercise = lesson.exercises.find(
      ({ name, optional }) => !optional && !entry.passed.includes(name),
    );
    if (exercise) return { lesson, exercise };
  }
  return { lesson: lessons[latest] };
}

/** @type {(lesson: Lesson, entry: Entry | undefined) => HTMLElement} */
function rowFor(lesson, entry) {
  const hasPassed = (/** @type {{name: string}} */ { name }) =>
    Boolean(entry?.passed.includes(name));
  const marks = lesson.exercises.map((exercise) => {
    const title = `${exercise.title}${exercise.isADrill ? " (a drill)" : exercise.optional ? " (optional)" : ""}: ${hasPassed(exercise) ? "passed" : "not passed yet"}`;
    const className = `mark ${hasPassed(exercise) ? "passed" : ""} ${exercise.optional ? "optional" : ""}`;
    return element(
      "span",
      { className, title, ariaLabel: title, role: "img" },
      hasPassed(exercise) ? "✓" : "",
    );
  });
  const required = lesson.exercises.filter(({ optional }) => !optional);
  const count =
    entry?.edited && required.length
      ? `${required.filter(hasPassed).length} of ${required.length}`
      : "";
  const link = element("a", { href: linkTo(lesson) }, lesson.title);
  return element(
    "li",
    {},
    link,
    element("span", { className: "marks" }, ...marks),
    element("span", { className: "count" }, count),
  );
}

class FrontPage {
  /** @type {Work | undefined} */
  work;

  /**
   * @param {Course} course
   * @param {import("./who.js").Storage} storage
   */
  constructor(course, storage) {
    this.course = course;
    this.storage = storage;
    const chooser = element("input", { type: "file", multiple: true });
    chooser.onchange = () =>
      this.take([...(chooser.files ?? [])]).finally(() => Object.assign(chooser, { value: "" }));
    this.bringIn = button("Bring in saved work", () => chooser.click());
    acceptDrops((files) => this.take(files));
    // Until somebody has said who they are, a lesson would open as whoever was here last.
    part("lessons").addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a");
      if (!link || this.work) return;
      event.preventDefault();
      this.ask((student) =>
        choose(storage.database, student).then(() => location.assign(link.href)),
      );
    });
  }

  /** @type {(done: (student: Student) => unknown) => Promise<void>} */
  async ask(done) {
    const form = await whoIsWorking(this.storage, (student) => {
      dialog.close();
      done(student);
    });
    const dialog = openDialog("Who is working?", form);
  }

  /** @type {(student: Student | undefined) => Promise<void>} */
  async become(student) {
    await choose(this.storage.database, student);
    this.work = student && this.storage.workOf(student);
    if (this.work) {
      this.work.onChangeElsewhere = () => this.showProgress();
      reportStorage(this.work);
    }
    await this.show();
  }

  async show() {
    if (!this.work) {
      const form = await whoIsWorking(this.storage, (student) =>
        this.become(student).then(() => part("who").querySelector("a")?.focus()),
      );
      const why =
        "Each name has its own lessons in this browser. There is no account, and no password.";
      part("who").replaceChildren(
        element("h2", {}, "Who is working?"),
        element("p", {}, why),
        form,
        element("p", { className: "tools" }, this.bringIn),
      );
    }
    await this.showProgress();
  }

  async showProgress() {
    const { work, course } = this;
    const entries = new Map(((await work?.list()) ?? []).map((entry) => [entry.path, entry]));
    part("lessons").replaceChildren(
      ...course.lessons.map((lesson) => rowFor(lesson, entries.get(lesson.path))),
    );
    if (!work || work !== this.work) return;
    const { name } = work.student;
    const { lesson, exercise } = nextStep(course.lessons, entries);
    const hasBegun = course.lessons.some(({ path }) => entries.get(path)?.edited);
    const words = `${hasBegun ? "Continue" : "Start"}${name && ` as ${name}`}`;
    const tools = [
      button("Save all my work", () => downloadBackup(work)),
      this.bringIn,
      button(name ? "Change my name" : "Put my name on it", () => this.askNewName(work)),
      button("Remove me from this computer", () => this.askToRemove(work)),
    ];
    part("who").replaceChildren(
      element(
        "p",
        { className: "ttt-row" },
        element("a", { className: "start", href: linkTo(lesson, exercise?.name) }, words),
        work.database && button("I am somebody else", () => this.become(undefined)),
      ),
      element("p", {}, `Next: ${lesson.title}`, exercise && ` — ${exercise.title}`),
      element("p", { className: "tools" }, ...(work.database ? tools : [])),
    );
  }

  /** @type {(work: Work) => void} */
  askNewName(work) {
    const take = (/** @type {string} */ name) => {
      dialog.close();
      rename(work, name).then(
        (student) => this.become(student),
        (error) => notify("files", { text: wordsOf(error) }),
      );
    };
    const dialog = openDialog(
      "Your name",
      nameForm(
        "Your first and last name:",
        "Keep my work under this name",
        take,
        work.student.name,
      ),
    );
  }

  /** @type {(work: Work) => Promise<void>} Only after a copy has been downloaded. */
  async askToRemove(work) {
    const count = (await ownFiles(work)).length;
    const erase = button("2. I have the zip: erase my work here", async () => {
      dialog.close();
      await remove(work);
      await this.become(undefined);
    });
    erase.disabled = true;
    const save = button("1. Save all my work", async () => {
      await downloadBackup(work);
      erase.disabled = false;
    });
    const text = `This erases ${plural(count, "file")} and all earlier versions from this browser. It cannot be undone, except from your zip.`;
    const dialog = openDialog(
      `Remove ${work.student.name || "this work"}?`,
      element("p", {}, text),
      element("div", { className: "ttt-row" }, save, erase),
    );
  }

  /** @type {(files: File[]) => Promise<void>} A zip says whose it is. For other files, we have to ask. */
  async take(files) {
    const { database, workOf } = this.storage;
    if (!database)
      return notify("files", {
        text: "Nothing can be kept here. Open a lesson, and drop the file on that.",
      });
    if (!this.work && !files.every(({ name }) => /\.zip$/i.test(name))) {
      return this.ask((student) => this.become(student).then(() => this.take(files)));
    }
    const work = this.work ?? workOf(await studentCalled(database, ""));
    const receipts = await receive(
      work,
      this.course,
      files.map((file) => ({ file })),
    );
    notify("files", { text: receipts.map(({ text }) => text).join("\n") });
    const owner = receipts.findLast(
      ({ student, written }) => written.length || student.id !== work.student.id,
    )?.student;
    await this.become(owner ?? this.work?.student);
  }
}

/** @type {(course: Course) => Promise<void>} */
export async function start(course) {
  const storage = await openStorage(course);
  const page = new FrontPage(course, storage);
  const { database } = storage;
  const show = async () => {
    if (!database) return page.become(await studentCalled(database, ""));
    const chosen = await chosenHere(database);
    return page.become(chosen?.name ? chosen : undefined);
  };
  addEventListener("pageshow", ({ persisted }) => persisted && show()); // after Back
  await show();
}
