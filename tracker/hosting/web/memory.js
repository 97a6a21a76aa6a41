// What the browser keeps between visits. If it will keep nothing, the page works without.

/** @param {string} name */
function remembered(name) {
  try {
    return localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/** @type {(name: string, value: string) => void} */
function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // It is forgotten when the page closes.
  }
}
