// The page's side of frame.js.

import { element } from "../dom.js";

const MOST_UNANSWERED = 30; // pings, a second apart. A frame's crash has no event.

export class Sandboxes {
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {Set<number>} */
  #open = new Set();

  /**
   * @param {string} boot the text of boot.js
   * @param {Record<string, Bytes>} files
   * @param {(id: number, line: string | null, isTooMuch: boolean) => void} hear
   */
  constructor(boot, files, hear) {
    this.setup = { boot, files };
    this.hear = hear;
  }

  /** @param {{id: number, open?: true, close?: true, line?: string}} order */
  pass(order) {
    if (order.open) this.#open.add(order.id);
    if (order.close) this.#open.delete(order.id);
    this.#port ??= this.#newFrame();
    this.#port.postMessage(order);
  }

  #newFrame() {
    const { port1: port, port2 } = new MessageChannel();
    const frame = element("iframe", {
      hidden: true,
      src: new URL("frame.html", import.meta.url).href,
    });
    frame.sandbox.add("allow-scripts");
    frame.onload = () => frame.contentWindow?.postMessage(this.setup, "*", [port2]);
    document.body.append(frame);
    let unanswered = 0;
    port.onmessage = ({ data }) => {
      unanswered = 0;
      if (data) this.hear(data[0], data[1], data[2]);
    };
    const watch = setInterval(() => {
      port.postMessage({ ping: true });
      if (++unanswered <= MOST_UNANSWERED) return;
      clearInterval(watch);
      port.close();
      frame.remove();
      this.#port = undefined;
      for (const id of this.#open) this.hear(id, null, false);
    }, 1000);
    return port;
  }
}
