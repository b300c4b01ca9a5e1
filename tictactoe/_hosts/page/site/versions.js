// The dialog "Earlier versions".

import { button, element, openDialog, plural } from "../dom.js";
import { cleanCopy, lessonAt, nameOf } from "../lessons.js";
import { ownCells, sourceOf } from "../notebook.js";
import { notebookIn, notebookModel, textOf } from "../work/models.js";
import { isLandmark, worthListing } from "../work/thinning.js";

/** @typedef {import("./documents.js").Documents} Documents */

/** @type {Record<Cause, string>} */
const CAUSES = {
  edit: "",
  upload: "Before an upload",
  delete: "Before it was deleted",
  rename: "Before it was renamed",
  restore: "Before another version was restored",
  clean: "Before a clean copy",
  update: "Before the newer version",
  "other tab": "From another tab",
  older: "An older copy, from a zip or an earlier save",
};
const TIME = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
});
const MOST_SHOWN = 5000; // characters of a cell or a file

/** @type {(version: Version) => string} */
function noteOn(version) {
  if (version.cause !== "edit") return CAUSES[version.cause];
  const removal = version.removed > 0 && `Before ${plural(version.removed, "character")} went`;
  return [version.hasNewPass && isLandmark(version) && "A new pass", removal]
    .filter(Boolean)
    .join(". ");
}

/** @type {(documents: Documents, version: Version) => Promise<void>} */
async function preview({ work }, version) {
  const model = await work.readVersion(version.id);
  const notebook = notebookIn(model);
  const texts = notebook ? ownCells(notebook).map(sourceOf) : [textOf(model)];
  const listings = texts.map((text) => element("pre", {}, text.slice(0, MOST_SHOWN)));
  openDialog(
    `What you had written on ${TIME.format(version.time)}`,
    ...(listings.length ? listings : ["Nothing yet."]),
  );
}

/** @type {(documents: Documents, course: Course, lesson: Lesson) => Promise<void>} */
const startAfresh = (documents, course, lesson) =>
  documents.replace(lesson.path, "clean", `This is a clean copy of ${nameOf(lesson)}.`, async () =>
    notebookModel(lesson.path, await cleanCopy(course, lesson)),
  );

/** @type {(documents: Documents, course: Course, path?: string) => Promise<void>} */
export async function showVersions(documents, course, path) {
  await documents.saveAll();
  const versions = (await documents.work.versions()).sort((a, b) => b.time - a.time || b.id - a.id);
  const listed = worthListing(versions, Date.now());
  const paths = [...new Set([...(path ? [path] : []), ...versions.map((each) => each.path)])];
  const file = element(
    "select",
    {},
    ...paths.toSorted().map((each) => new Option(each, each, false, each === paths[0])),
  );
  const showsAll = element("input", { type: "checkbox" });
  const list = element("div", { className: "ttt-versions" });
  const clean = element("div", { className: "ttt-row" });
  const dialog = openDialog(
    "Earlier versions",
    element("p", {}, "Restoring one loses nothing: the version that you have now joins this list."),
    element(
      "div",
      { className: "ttt-row" },
      element("label", {}, "File ", file),
      element("label", {}, showsAll, " Show small changes too"),
    ),
    list,
    clean,
  );
  /** @type {(action: () => unknown) => () => void} */
  const closing = (action) => () => {
    dialog.close();
    action();
  };

  const fill = () => {
    const lesson = lessonAt(course, file.value);
    const rowOf = (/** @type {Version} */ version) => {
      const time = TIME.format(version.time);
      const passes = lesson?.exercises.filter(({ name }) => version.passed.includes(name));
      const passed = passes
        ? `${passes.length} of ${lesson?.exercises.length}`
        : String(version.passed.length || "");
      const restore = closing(() =>
        documents.restore(version.id, `This is the version of ${time}.`),
      );
      const cells = [time, passed, noteOn(version)].map((text) => element("td", {}, text));
      const buttons = element(
        "td",
        {},
        button("Look", () => preview(documents, version)),
        button("Restore", restore),
      );
      return element("tr", {}, ...cells, buttons);
    };
    const rows = versions
      .filter((each) => each.path === file.value && (showsAll.checked || listed.has(each)))
      .map(rowOf);
    const headings = element(
      "tr",
      {},
      ...["Saved", "Passed", "Note"].map((text) => element("th", {}, text)),
      element("td"),
    );
    list.replaceChildren(
      rows.length
        ? element("table", {}, headings, ...rows)
        : element("p", {}, "There are none yet."),
    );
    clean.replaceChildren(
      lesson
        ? button(
            "Start again with a clean copy",
            closing(() => startAfresh(documents, course, lesson)),
          )
        : "",
    );
  };
  file.onchange = showsAll.onchange = fill;
  fill();
}
