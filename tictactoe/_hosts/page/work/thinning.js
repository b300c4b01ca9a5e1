// Choose which earlier versions are worth their room.

export const BUDGET = 40e6; // bytes, for each student
const MUCH = 20; // characters: to lose as many is more than mending a typo
const [MINUTE, HOUR, DAY] = [60e3, 3600e3, 86400e3];

/** @type {(version: Version) => boolean} Is it one that somebody may come looking for? */
export const isLandmark = (version) =>
  version.cause !== "edit" || version.hasNewPass || version.removed >= MUCH;

/** @type {(age: number) => number} */
function spacingAt(age) {
  if (age < 15 * MINUTE) return MINUTE;
  return age < DAY ? 10 * MINUTE : age < 7 * DAY ? HOUR : DAY;
}

/**
 * The landmarks, and each file's last version in each period. Older periods are longer.
 * @type {(versions: Version[], now: number) => Set<Version>}
 */
export function worthListing(versions, now) {
  const lastOfPeriod = new Map();
  for (const version of versions.toSorted((a, b) => a.time - b.time)) {
    const spacing = spacingAt(now - version.time);
    lastOfPeriod.set(`${spacing} ${Math.floor(version.time / spacing)} ${version.path}`, version);
  }
  return new Set([...lastOfPeriod.values(), ...versions.filter(isLandmark)]);
}

/**
 * Those to drop. A version that holds anything which the next one lacks goes only if the budget is
 * passed, as when a program writes big files. Even then, each file's latest such versions stay.
 * @type {(versions: Version[], now: number) => Version[]} They come in the order that they were kept.
 */
export function surplus(versions, now) {
  const listed = worthListing(versions, now);
  const dropped = new Set(versions.filter((each) => !listed.has(each) && each.removed === 0));
  const rest = versions.filter((each) => !dropped.has(each));
  let total = rest.reduce((sum, each) => sum + each.bytes, 0);
  if (total <= BUDGET) return [...dropped];

  const latestOf = (/** @type {Version[]} */ some) =>
    new Map(some.map((each) => [each.path, each])).values();
  const shrunk = rest.filter((each) => each.removed > 0);
  const safe = new Set([
    ...latestOf(shrunk),
    ...latestOf(shrunk.filter((each) => each.removed >= MUCH)),
  ]);
  /** @type {Map<string, number>} */
  const used = new Map();
  for (const { path, bytes } of rest) used.set(path, (used.get(path) ?? 0) + bytes);
  // A file that takes more than its share pays first, so that it cannot push the lessons out.
  const rank = (/** @type {Version} */ each) =>
    (Number(used.get(each.path)) > BUDGET / 4 ? 0 : 2) + Number(isLandmark(each));
  for (const version of rest.filter((each) => !safe.has(each)).sort((a, b) => rank(a) - rank(b))) {
    if (total <= BUDGET) break;
    dropped.add(version);
    total -= version.bytes;
  }
  return [...dropped];
}
