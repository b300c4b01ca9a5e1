// The desk's storage. Every record is encrypted, as students' notebooks can read this site's storage.
// The libraries stand in for `crypto.subtle`, which plain http lacks.

import { notify } from "../notices.js";
import { xchacha20poly1305 } from "../vendor/ciphers/chacha.js";
import { scryptAsync } from "../vendor/hashes/scrypt.js";
import { deleteDB, openDB } from "../vendor/idb.js";

const NAME = "tictactoe-desk";
const NONCE = 24; // bytes, at the start of each record
const UNSAVED =
  "This browser's storage is full or blocked, so your latest changes are only in this tab. " +
  "Press Export before you close it.";

/** @typedef {{salt: Bytes, proof: Bytes, hasPassword: boolean}} Lock */

const random = (/** @type {number} */ size) => crypto.getRandomValues(new Uint8Array(size));

export const newId = () => Array.from(random(12), (n) => n.toString(16).padStart(2, "0")).join("");

export class Vault {
  /** @type {Uint8Array} */
  #key = new Uint8Array();
  /** @type {Map<string, any>} what the browser would not store */
  #unsaved = new Map();

  /** @param {import("idb").IDBPDatabase | undefined} database */
  constructor(database) {
    this.database = database;
  }

  static async open() {
    try {
      const database = await openDB(NAME, 1, {
        upgrade: (made) => made.createObjectStore("records"),
        blocking: () => database.close(),
      });
      return new Vault(database);
    } catch {
      return new Vault(undefined);
    }
  }

  /** @returns {Promise<Lock | undefined>} There is none before the first use. */
  lock = () => this.#stored("lock");

  /** @param {string} password On first use, this sets it. */
  async unlock(password) {
    const lock = await this.lock();
    const salt = lock?.salt ?? random(16);
    this.#key = await scryptAsync(password.normalize(), salt, { N: 2 ** 15, r: 8, p: 1 });
    if (!lock) {
      await this.#store("lock", { salt, proof: this.#sealed(salt), hasPassword: password !== "" });
      return true;
    }
    try {
      return Boolean(this.#opened(lock.proof));
    } catch {
      return false;
    }
  }

  async erase() {
    this.#unsaved.clear();
    if (this.database) await deleteDB(NAME);
  }

  /** @param {string} prefix */
  async keys(prefix) {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const stored = /** @type {string[]} */ (
      (await this.database?.getAllKeys("records", range)) ?? []
    );
    return [...new Set([...stored, ...this.#unsaved.keys()])].filter((key) =>
      key.startsWith(prefix),
    );
  }

  /** @type {(key: string) => Promise<Bytes>} */
  bytes = async (key) => this.#opened(await this.#stored(key));

  /** @type {(key: string, bytes: Uint8Array) => Promise<void>} */
  putBytes = (key, bytes) => this.#store(key, this.#sealed(bytes));

  /** @type {(key: string, value: unknown) => Promise<void>} */
  put = (key, value) => this.putBytes(key, new TextEncoder().encode(JSON.stringify(value)));

  /** @type {(prefix: string) => Promise<Record<string, any>>} by the rest of each key */
  async all(prefix) {
    const entries = (await this.keys(prefix)).map(async (key) => [
      key.slice(prefix.length),
      JSON.parse(new TextDecoder().decode(await this.bytes(key))),
    ]);
    return Object.fromEntries(await Promise.all(entries));
  }

  /** @param {string} key */
  async delete(key) {
    this.#unsaved.delete(key);
    await this.database?.delete("records", key);
  }

  /** @param {string} key */
  async #stored(key) {
    return this.#unsaved.get(key) ?? this.database?.get("records", key);
  }

  /** @type {(key: string, value: unknown) => Promise<void>} What failed before goes along. */
  async #store(key, value) {
    const records = [...this.#unsaved.set(key, value)];
    try {
      const { store, done } = /** @type {import("idb").IDBPDatabase} */ (this.database).transaction(
        "records",
        "readwrite",
      );
      await Promise.all([...records.map(([name, record]) => store.put(record, name)), done]);
      for (const [name, record] of records)
        if (this.#unsaved.get(name) === record) this.#unsaved.delete(name);
      notify("storage");
    } catch {
      notify("storage", { text: UNSAVED, isUrgent: true });
    }
  }

  /** @param {Uint8Array} bytes */
  #sealed(bytes) {
    const [nonce, record] = [random(NONCE), new Uint8Array(NONCE + bytes.length + 16)];
    record.set(nonce);
    record.set(xchacha20poly1305(this.#key, nonce).encrypt(bytes), NONCE);
    return record;
  }

  /** @param {Bytes} record */
  #opened(record) {
    const cipher = xchacha20poly1305(this.#key, record.subarray(0, NONCE));
    return /** @type {Bytes} */ (cipher.decrypt(record.subarray(NONCE)));
  }
}
