// In a worker: hear an interrupt, keep within memory, and send no more than the page can draw.
//
// A busy worker hears no message, and shared memory needs headers that a plain file server does
// not send. But a worker can ask whether a blob's address still works, and the page can revoke it.

const [SIGINT, SIGUSR1] = [2, 10];
const LOOK_EVERY = 250; // milliseconds
const [ENOUGH_MEMORY, MOST_MEMORY] = [700e6, 1000e6]; // bytes
const WINDOW = 100; // messages between receipts

/** @type {(address: string) => boolean} */
function isRevoked(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** Pyodide reads element 0 of this all the time, and raises the signal that it finds there. */
export const signals = {
  /** @type {string | undefined} the blob that the page revokes, to interrupt this request */
  lifeline: undefined,
  due: 0,
  isShortOfMemory: false,

  /** @type {(lifeline?: string) => void} */
  watch(lifeline) {
    this.lifeline = lifeline;
    this.due = Date.now() + LOOK_EVERY;
  },

  get 0() {
    if (!this.lifeline) return 0;
    if (this.isShortOfMemory) {
      this.isShortOfMemory = false;
      return SIGUSR1;
    }
    if (Date.now() < this.due) return 0;
    const isCut = isRevoked(this.lifeline);
    this.watch(isCut ? undefined : this.lifeline);
    return isCut ? SIGINT : 0;
  },
  set 0(_handled) {},
};

/** Stop a cell while there is still room to say why. One large request is simply refused. */
export function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const wanted = this.buffer.byteLength + pages * 2 ** 16;
    if (wanted > MOST_MEMORY) throw new RangeError("Too much memory.");
    signals.isShortOfMemory ||= wanted > ENOUGH_MEMORY;
    return grow.call(this, pages);
  };
}

/** Every so many messages, send a receipt, and wait until the page has revoked the one before. */
export function paceMessages() {
  const send = self.postMessage.bind(self);
  let [load, receipt] = [0, ""];
  self.postMessage = (/** @type {any} */ data, /** @type {any} */ transfer) => {
    send(data, transfer);
    const kind = data._kernelMessage?.type;
    if (kind) load += kind === "stream" ? 0.05 : kind.startsWith("comm") ? 1 : 10;
    if (load < WINDOW) return;
    while (receipt && !isRevoked(receipt));
    [load, receipt] = [0, URL.createObjectURL(new Blob())];
    send({ receipt });
  };
}
