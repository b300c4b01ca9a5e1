// The whole desk as one zip, which is a stored format: desk.json, and files/ by their ids.

import { strFromU8, strToU8, unzipSync, zipSync } from "../vendor/fflate.js";
import { filesIn } from "./term.js";
import { newId } from "./vault.js";

const FORMAT = 1;
const MOST_BYTES = 2e9;

/** @param {import("./term.js").Term} term */
export async function exported(term) {
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  /** @type {Record<string, unknown>} */
  const results = {};
  for (const each of term.classes) {
    for (const file of filesIn(each)) files[`files/${file.id}`] = await term.read(file);
    for (const week of each.weeks) results[week.id] = await term.results(week);
  }
  files["desk.json"] = strToU8(JSON.stringify({ format: FORMAT, classes: term.classes, results }));
  return /** @type {Bytes} */ (zipSync(files, { level: 1 }));
}

/** @type {(each: SchoolClass) => string} All that a restored copy has in common with it. */
const contentOf = ({ name, list, weeks }) =>
  JSON.stringify([
    name.replace(/^Restored: /, ""),
    list,
    weeks.map((week) => ({ ...week, id: "" })),
  ]);

/**
 * Add an export's classes. One that is here already, and differs, comes in beside it.
 * @param {import("./term.js").Term} term
 * @param {File} zip
 * @returns {Promise<SchoolClass[]>}
 */
export async function restore(term, zip) {
  const { files, classes, results } = await opened(zip);
  const added = [];
  for (const each of classes) {
    const here = term.classes.find(({ id }) => id === each.id);
    if (term.classes.some((other) => contentOf(other) === contentOf(each))) continue;
    for (const file of filesIn(each)) await term.write(file, files[`files/${file.id}`]);
    for (const week of each.weeks) {
      const own = Object.entries(results[week.id] ?? {});
      if (here) week.id = newId();
      for (const [key, result] of own) await term.putResult(week, key, result);
    }
    if (here) Object.assign(each, { id: newId(), name: `Restored: ${each.name}` });
    await term.save(each);
    term.classes.push(each);
    added.push(each);
  }
  return added;
}

/** @type {(zip: File) => Promise<{files: Record<string, Uint8Array>, classes: SchoolClass[], results: any}>} */
async function opened(zip) {
  let [room, format] = [MOST_BYTES, 0];
  try {
    const files = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
      filter: ({ name, originalSize }) => {
        room -= originalSize;
        return room > 0 && /^(desk\.json|files\/\w+)$/.test(name);
      },
    });
    const { classes, results, ...rest } = JSON.parse(strFromU8(files["desk.json"]));
    format = rest.format;
    const isWhole = classes
      .flatMap(filesIn)
      .every((/** @type {any} */ f) => files[`files/${f.id}`]);
    if (format === FORMAT && isWhole) return { files, classes, results };
  } catch {} // each kind of damage has its own error
  const why =
    format > FORMAT
      ? "was made by a newer version of the course. Publish your site again, and then restore it"
      : room > 0
        ? "is damaged, or is not an export of the desk"
        : `holds over ${MOST_BYTES / 1e9} GB`;
  throw new Error(`${zip.name} ${why}. Nothing was changed.`);
}
