// Where pictures come from: the server, or a saved replay, which carries its own.

/** @type {Record<string, string>} */
let carried = {};

/** @param {Record<string, string>} files A `data:` address for each path. */
export function carryFiles(files) {
  carried = files;
}

/** @param {string} path From the folder that holds index.html. */
export function fileUrl(path) {
  return carried[path] ?? `/static/${path}`;
}
