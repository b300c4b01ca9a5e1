// Pass a worker's output on to JupyterLab, at a pace that the page can draw.

const GATHER = 40; // milliseconds, in which writes to one stream are joined

export class Relay {
  /** @type {any} the stream message that is still gathering text */
  #held;

  /** @param {(data: unknown) => void} deliver */
  constructor(deliver) {
    this.deliver = deliver;
  }

  /** @type {(data: any) => void} */
  take(data) {
    if (data.receipt) {
      // The worker waits for this. The timers that draw its earlier messages come first.
      setTimeout(() => URL.revokeObjectURL(data.receipt), GATHER / 2);
      return;
    }
    const [message, held] = [data._kernelMessage, this.#held?._kernelMessage];
    const isStream = message?.type === "stream";
    const isSameStream = isStream && message.bundle.name === held?.bundle.name;
    if (isSameStream && message.parentHeader?.msg_id === held.parentHeader?.msg_id) {
      held.bundle.text += message.bundle.text;
      return;
    }
    this.#flush();
    if (isStream) {
      this.#held = data;
      setTimeout(() => this.#held === data && this.#flush(), GATHER);
    } else {
      this.deliver(data);
    }
  }

  #flush() {
    if (this.#held) this.deliver(this.#held);
    this.#held = undefined;
  }
}
