// Fetch Python's files, once for all the Pythons of this tab. If one fails, say why, and wait for a retry.

import { notify } from "../notices.js";

const STALLED = 60_000; // milliseconds with nothing arriving

/** @type {(() => void)[]} */
const waitingForRetry = [];

/** @type {(cause: string) => Promise<void>} Resolves when the learner has asked to try again. */
export function offerRetry(cause) {
  const retry = () => {
    notify("python failed");
    for (const resume of waitingForRetry.splice(0)) resume();
  };
  const text = `Python could not load. ${cause} What you wrote is not affected.`;
  notify("python failed", { text, actions: { "Try again": retry }, isUrgent: true });
  addEventListener("online", retry, { once: true });
  return new Promise((resume) => waitingForRetry.push(resume));
}

export const hasFailed = () => waitingForRetry.length > 0;

/** @type {(file: Download, cache: RequestCache) => Promise<Blob | string>} A string is why it failed. */
async function attempt({ url, bytes }, cache) {
  const name = url.slice(url.lastIndexOf("/") + 1);
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALLED);
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const watch = {
    transform(chunk, onward) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALLED);
      onward.enqueue(chunk);
    },
  };
  try {
    const response = await fetch(url, { cache, signal: stop.signal });
    if (!response.ok) {
      const advice = "Reload the page. If that does not help, tell your teacher.";
      return `The server answered ${response.status} for ${name}. ${advice}`;
    }
    const blob = await new Response(response.body?.pipeThrough(new TransformStream(watch))).blob();
    if (blob.size === bytes) return blob;
    return `Something else arrived in place of ${name}. A web filter or a Wi-Fi sign-in page may be in the way.`;
  } catch {
    return `The connection failed while fetching ${name}.`;
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(file: Download) => Promise<Blob>} */
export async function fetchWhole(file) {
  let result = await attempt(file, "force-cache"); // its name changes whenever it does
  if (typeof result === "string") result = await attempt(file, "reload");
  while (typeof result === "string") {
    await offerRetry(result);
    result = await attempt(file, "reload");
  }
  return result;
}
