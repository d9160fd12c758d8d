// Mazes too big for an address are kept in IndexedDB, and the address holds their key.

import { Refusal } from "../shared/api.js";
import { Maze } from "./model.js";

const [DATABASE, STORE, VERSION] = ["gridways", "mazes", 1];
/** Each visit that edits a big maze stores one. The oldest are deleted first. */
const MAX_KEPT = 20;

/** This visit's key. Keys sort by time, and two tabs never overwrite each other's maze. */
export const KEY = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const transaction = (await database).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Maze} maze */
export async function keep(maze) {
  await transact("readwrite", (store) => {
    const keys = store.getAllKeys();
    keys.onsuccess = () => {
      for (const key of keys.result.slice(0, -MAX_KEPT)) if (key !== KEY) store.delete(key);
    };
    return store.put({ ...maze }, KEY);
  }).catch(() => {
    throw new Refusal("the browser will not keep this maze, so a reload would lose it; save it");
  });
}

/** @param {string} key */
export async function fetchKept(key) {
  const fields = await transact("readonly", (store) => store.get(key)).catch(() => undefined);
  if (fields) return Maze.of(fields);
  throw new Refusal(
    "its maze is too big for a link and is not kept in this browser; open its file",
  );
}
