// Mazes too big for an address are kept in IndexedDB, and the address holds their key.

import { Refusal } from "../shared/api.js";
import { Maze } from "./model.js";

const [DATABASE, STORE, VERSION] = ["gridways", "mazes", 1];
/** The version of a stored maze. One with no version has version 1, and lacks the newer fields. */
const MAZE_VERSION = 2;
/** The oldest mazes are deleted first. */
const MAX_KEPT = 20;

/** A key for a new maze. Keys sort by time, and no two mazes or tabs share one. */
export const newKey = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;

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
  const { key: own, ...fields } = maze;
  await transact("readwrite", (store) => {
    const keys = store.getAllKeys();
    keys.onsuccess = () => {
      for (const key of keys.result.slice(0, -MAX_KEPT)) if (key !== own) store.delete(key);
    };
    return store.put({ ...fields, version: MAZE_VERSION }, own);
  }).catch(() => {
    throw new Refusal("the browser will not keep this maze, so a reload would lose it; save it");
  });
}

/** @param {string} key */
export async function fetchKept(key) {
  const stored = await transact("readonly", (store) => store.get(key)).catch(() => undefined);
  const { version = 1, ...fields } = stored ?? {};
  if (version > MAZE_VERSION)
    throw new Refusal("its maze was stored by a newer gridways; upgrade gridways to open it");
  if (stored) return Maze.of(fields);
  throw new Refusal(
    "its maze is too big for a link and is not kept in this browser; open its file",
  );
}
