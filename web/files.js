// Replays in IndexedDB, and files to and from the user. `platform/web/storage.rs` calls these functions.
//
// A replay is stored as it is recorded, in chunks whose key is its name and their offset. So a closed tab loses at most
// half a second, and a long run is never written twice.

const CHUNKS = "replay chunks";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("kanto", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(CHUNKS);
    // A browser may close the connection of a tab in the background. The next request then opens another.
    const forget = () => {
      database = undefined;
    };
    request.onsuccess = () => resolve(Object.assign(request.result, { onclose: forget }));
    request.onerror = () => {
      forget();
      reject(request.error);
    };
  });
  return database;
}

/**
 * Runs one request in a transaction of its own. Transactions run in the order of the calls.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function transact(mode, ask) {
  const transaction = (await openDatabase()).transaction(CHUNKS, mode);
  const request = ask(transaction.objectStore(CHUNKS));
  // A page that is closing may never return to its event loop, where the commit would otherwise happen.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    // The error for a full storage has a name but no message.
    transaction.onabort = () => reject(new Error(transaction.error?.message || transaction.error?.name));
  });
}

/** @param {string} name */
const chunksOf = (name) => IDBKeyRange.bound([name, 0], [name, Infinity]);

/**
 * @param {string} name
 * @param {number} offset
 * @param {Uint8Array} bytes
 */
export function appendToReplay(name, offset, bytes) {
  // Unlike `put`, this cannot overwrite a replay that another tab began in the same second.
  return transact("readwrite", (store) => store.add(bytes, [name, offset]));
}

/** @param {string} name */
export async function readReplay(name) {
  const chunks = await transact("readonly", (store) => store.getAll(chunksOf(name)));
  if (chunks.length === 0) throw new Error("it is not in this browser's storage");
  return new Blob(chunks).arrayBuffer();
}

/** The names, in order. */
export async function listReplays() {
  const store = (await openDatabase()).transaction(CHUNKS).objectStore(CHUNKS);
  /** @type {string[]} */
  const names = [];
  const request = store.openKeyCursor();
  return new Promise((resolve, reject) => {
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      if (!request.result) return resolve(names);
      const [name] = /** @type {[string, number]} */ (request.result.key);
      names.push(name);
      request.result.continue([name, Infinity]);
    };
  });
}

/** @param {string} name */
export function deleteReplay(name) {
  return transact("readwrite", (store) => store.delete(chunksOf(name)));
}

/**
 * Fetches one of the site's own files. A redirect to another origin fails.
 * @param {string | URL} address
 */
export async function fetchOwn(address) {
  const response = await fetch(address, { mode: "same-origin" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** @param {string} name */
export async function fetchFile(name) {
  return (await fetchOwn(name)).arrayBuffer();
}

/**
 * Opens the browser's dialog. The file arrives as a `chosenfile` event on the window.
 * @param {string} ending
 */
export function chooseFile(ending) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  // A phone greys out every file if it does not know the ending, and it knows only pictures.
  input.accept = ending === "png" || !matchMedia("(pointer: coarse)").matches ? `.${ending}` : "";
  input.onchange = () => dispatchEvent(new CustomEvent("chosenfile", { detail: input.files?.[0] }));
  input.click();
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies the canvas at once, and downloads it as a PNG.
 * @param {string} name
 * @param {HTMLCanvasElement} canvas
 */
export async function downloadCanvas(name, canvas) {
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("the browser could not encode the picture");
  download(name, png);
}
