// In the front page: type through a term by a false clock, with typos, rewrites and deleted cells.
async () => {
  const course = await (await fetch("course.json")).json();
  const load = (name) => import(new URL(`${course.scripts}/work/${name}.js`, location.href));
  const [{ openDatabase }, { Work }, models] = await Promise.all(
    ["database", "work", "models"].map(load),
  );
  const work = new Work(await openDatabase(), { id: "term", name: "Ann", lastSeen: 0 });
  let [now, seed, saves] = [Date.now() - 100 * 86400e3, 1, 0];
  Date.now = () => now;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const losses = [];
  for (const { path } of course.lessons.filter((lesson) => lesson.exercises.length)) {
    const notebook = await (await fetch(`files/${path}`)).json();
    const cell = notebook.cells.find((each) => each.metadata.deletable === false);
    if (!cell) continue; // it has only drills
    cell.source = "";
    for (let n = 0; n < (window.savesInALesson ?? 120); n++) {
      const [dice, before] = [random(), cell.source];
      if (dice < 0.15) cell.source = before.slice(0, dice < 0.03 ? -60 : -3);
      else cell.source += `${Math.floor(random() * 1e6)}${dice > 0.8 ? "\n" : " "}`;
      if (cell.source.trim().length < before.trim().length) losses.push({ path, before });
      now += 1500;
      const model = {
        ...models.notebookModel(path, notebook),
        last_modified: new Date(now).toISOString(),
      };
      await work.write(path, { model, cause: "edit" });
      saves++;
    }
    now += 4 * 86400e3;
  }
  const missing = async () => {
    const texts = [];
    for (const { id, path } of await work.versions()) {
      if (path.endsWith(".ipynb")) texts.push(models.textOf(await work.readVersion(id)));
    }
    return losses.filter(({ before }) => !texts.some((text) => text.includes(before.trim())));
  };
  const stored = async () =>
    (await work.versions()).reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
  const term = {
    saves,
    losses: losses.length,
    versions: (await work.versions()).length,
    megabytes: (await navigator.storage.estimate()).usage / 1e6,
    lostForGood: await missing(),
  };
  for (let n = 0; n < 30; n++) {
    const noise = Uint8Array.from({ length: 2e6 }, () => 256 * random());
    await work.write("weights.bin", {
      model: models.fileModel("weights.bin", noise),
      cause: "edit",
    });
  }
  return { ...term, afterBigFiles: await stored(), lostToBigFiles: await missing() };
};
