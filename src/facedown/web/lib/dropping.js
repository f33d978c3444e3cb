// Files that are dropped on the page.

/** @typedef {[path: string, file: File]} NamedFile */

/**
 * Takes files that are dropped anywhere, since the browser would leave the page after a near miss.
 * @param {HTMLElement} zone It has the class `ready` while files are dragged over the page.
 * @param {AbortSignal} signal
 * @param {(dropped: DataTransfer) => unknown} onDrop
 */
export function acceptDrops(zone, signal, onDrop) {
  /** @param {DragEvent} event */
  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("ready", event.type === "dragover");
    if (event.type === "drop") onDrop(event.dataTransfer);
  }

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, drag, { signal });
  }
}

/**
 * Every dropped file, those in folders included. Call it during the drop, which then forgets them.
 * @param {DataTransfer} dropped
 * @returns {Iterable<NamedFile> | AsyncIterable<NamedFile>}
 */
export function droppedFiles({ items, files }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const hasFolder = entries.some(({ isDirectory }) => isDirectory);
  return hasFolder ? filesIn(entries) : [...files].map((file) => [file.name, file]);
}

/**
 * @param {FileSystemEntry[]} entries
 * @returns {AsyncIterable<NamedFile>}
 */
async function* filesIn(entries) {
  for (const entry of entries) {
    if (entry.isFile) {
      const found = /** @type {FileSystemFileEntry} */ (entry);
      yield [entry.fullPath.slice(1), await new Promise((ok, fail) => found.file(ok, fail))];
      continue;
    }
    // A folder is listed in batches, and the last one is empty.
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} */
    const next = () => new Promise((ok, fail) => reader.readEntries(ok, fail));
    for (let batch = await next(); batch.length; batch = await next()) yield* filesIn(batch);
  }
}
