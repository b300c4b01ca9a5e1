// The start of a lesson's page on the static site. It does the jobs that a server would.

import { carryOn } from "../jupyterlab/carry_on.js";
import { adaptLab } from "../jupyterlab/every_host.js";
import {
  isDocument,
  isNotebookPanel,
  whenInFront,
  whenLabExists,
  whenOpened,
  wrap,
} from "../jupyterlab/hooks.js";
import { notify } from "../notices.js";
import { superviseKernels } from "../python/kernels.js";
import { Pool } from "../python/pool.js";
import { choose, chosenHere, latestStudent, ownFiles } from "../work/students.js";
import { receive } from "../work/uploads.js";
import { Bar } from "./bar.js";
import { Documents } from "./documents.js";
import { mountWork } from "./drive.js";
import { acceptDrops, openStorage, reportStorage } from "./opening.js";
import { offerUpdates } from "./updates.js";

/** @typedef {import("../work/uploads.js").Upload} Upload */

/** @type {(documents: Documents, course: Course, bar: Bar) => Promise<void>} */
async function takeUploads(documents, course, bar) {
  const { app, work } = documents;
  const take = async (/** @type {Upload[]} */ uploads) => {
    await documents.saveAll();
    const receipts = await receive(work, course, uploads);
    const written = receipts
      .filter(({ student }) => student.id === work.student.id)
      .flatMap((each) => each.written);
    for (const path of written) await documents.reload(path);
    if (written.length === 1 && /^[^/]+\.ipynb$/.test(written[0])) await documents.open(written[0]);
    const refused = receipts.filter((each) => !each.written.length);
    const shown =
      receipts.length > 4
        ? [
            { text: `${receipts.length - refused.length} files were taken in.` },
            ...refused.slice(0, 4),
          ]
        : receipts;
    const text = shown.map((each) => each.text).join("\n");
    const other = receipts.find(({ student }) => student.id !== work.student.id)?.student;
    if (other)
      notify("files", { text, actions: { [`Switch to ${other.name}`]: () => bar.become(other) } });
    else documents.offerUndo(text, receipts.length === 1 ? receipts[0].kept : undefined);
  };
  // The list of files takes its own drops, and a picture may be meant for a cell of prose.
  acceptDrops(
    (files) => take(files.map((file) => ({ file }))),
    (target, files) =>
      !(target instanceof Element && target.closest("#filebrowser")) &&
      !files[0].type.startsWith("image/"),
  );

  await app.started;
  const { model } = /** @type {any} */ (
    [...app.shell.widgets("left")].find(({ id }) => id === "filebrowser")
  );
  /** @type {Upload[]} They come one at a time, and what each is depends on the others. */
  const batch = [];
  let timer = 0;
  model.upload = async (/** @type {File} */ file, folder = model.path) => {
    batch.push({ file, folder: folder.replace(/^\/+/, "") });
    clearTimeout(timer);
    timer = window.setTimeout(() => take(batch.splice(0)), 200);
    return { path: "", name: file.name, type: "file" };
  };
}

/** @type {(app: Lab) => void} Keep the lesson in the address, so that a reload or a bookmark comes back to it. */
function followInAddress(app) {
  const follow = () => {
    const panel = app.shell.currentWidget;
    const query = isDocument(panel) && `?path=${encodeURIComponent(panel.context.path)}`;
    if (query && location.search !== query) history.replaceState(null, "", query);
  };
  whenInFront(app, follow);
  setInterval(follow, 500); // JupyterLab's router rewrites it now and then
}

/** After a forced reload, the browser hides the service worker through which Python sees files. */
async function needsOrdinaryReload() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  const isHidden = registration?.active && !navigator.serviceWorker.controller;
  const hasTried = history.state === "reloaded";
  history.replaceState(isHidden ? "reloaded" : null, "");
  return isHidden && !hasTried;
}

/** @type {(course: Course) => Promise<void>} */
export async function start(course) {
  if (await needsOrdinaryReload()) return location.reload();
  const pool = new Pool(course);
  pool.install();
  const asked = new URLSearchParams(location.search);
  const storage = await openStorage(course);
  const chosen = await chosenHere(storage.database);
  const work = storage.workOf(chosen ?? (await latestStudent(storage.database)));
  await choose(storage.database, work.student);
  const mayBeAnother = !chosen && (work.student.name || (await ownFiles(work)).length > 0);

  whenLabExists((app) => {
    const documents = new Documents(app, work);
    const bar = new Bar(documents, course, storage);
    mountWork(app, documents);
    adaptLab(app);
    superviseKernels(app, pool);
    offerUpdates(documents, course);
    takeUploads(documents, course, bar);
    followInAddress(app);
    reportStorage(work, () => documents.saveAll());
    wrap(app.commands, "execute", (execute, id, args) => {
      if (id === "docmanager:restore-checkpoint") return bar.showVersions();
      return id.endsWith(":download")
        ? documents.saveAll().then(() => execute(id, args))
        : execute(id, args);
    });
    whenOpened(app, (panel) => {
      const exercise = asked.get("exercise");
      if (exercise && isNotebookPanel(panel)) carryOn(panel, exercise);
      asked.delete("exercise");
    });
    if (mayBeAnother) {
      const text = work.student.name
        ? `These are ${work.student.name}'s lessons.`
        : "This browser has work with no name on it.";
      notify("who", {
        text,
        actions: {
          [work.student.name ? "I am somebody else" : "Say who you are"]: () => bar.switchStudent(),
        },
      });
    }
  });
  await import(`${course.root}config-utils.js`); // which starts JupyterLite
}
