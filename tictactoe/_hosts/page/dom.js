// Make elements, dialogs and downloads. Text always goes in as text, and never as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return /** @type {HTMLElementTagNameMap[Tag]} */ (node);
}

/** @type {(text: string, action: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (text, action, className = "") =>
  element("button", { type: "button", className, onclick: () => action() }, text);

/**
 * Show a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {(Node | string | false)[]} parts
 */
export function openDialog(title, ...parts) {
  const dialog = element("dialog", { className: "ttt-dialog", ariaLabel: title });
  const close = button("Close", () => dialog.close());
  dialog.append(element("h2", {}, title), element("div", {}, ...parts), close);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // from Lab's shortcuts
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(name: string, content: BlobPart) => string} Gives the name, as a file can have it. */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  const safeName = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, "_").replace(/^\.+/, "");
  element("a", { href, download: safeName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // the browser may ask where to put it
  return safeName;
}

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
