// A classic script, because a module runs after the first paint and the wrong theme would flash.

try {
  const theme = JSON.parse(localStorage.getItem("facedown.theme") ?? "null");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Without storage, the page follows the system.
}
