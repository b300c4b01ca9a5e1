// Messages at the foot of the page. Each has a key, and replaces the last one with that key.

import { button, element } from "./dom.js";

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {Record<string, () => unknown>} [actions] by the words on their buttons
 * @property {boolean} [isUrgent] so that it cannot be dismissed, and shows on a slide too
 * @property {() => void} [onDismiss]
 */

const area = element("div", { id: "ttt-notice", role: "status" });
/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @type {(key: string, notice?: Notice | null | false) => void} With no notice, it removes one. */
export function notify(key, notice) {
  const old = shown.get(key);
  if (!notice) {
    old?.remove();
    shown.delete(key);
    return;
  }
  const buttons = Object.entries(notice.actions ?? {}).map(([text, act]) => button(text, act));
  const dismiss = () => {
    notify(key);
    notice.onDismiss?.();
  };
  const cross = Object.assign(button("×", dismiss, "ttt-dismiss"), { ariaLabel: "Dismiss" });
  const className = notice.isUrgent ? "ttt-urgent" : "";
  const text = element("span", {}, notice.text);
  const line = element("div", { className }, text, ...buttons, !notice.isUrgent && cross);
  if (old) old.replaceWith(line);
  else area.append(line);
  shown.set(key, line);
  if (!area.isConnected) document.body.append(area);
}

/** @type {(error: unknown) => string} */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));
