// The addresses of pictures: on the server, or embedded in a saved replay.

/** @type {Record<string, string>} */
let embedded = {};

/** @param {Record<string, string>} files A `data:` address for each path. */
export function useEmbeddedFiles(files) {
  embedded = files;
}

/** @param {string} path Relative to the folder that holds index.html. */
export function fileUrl(path) {
  return embedded[path] ?? `/static/${path}`;
}
