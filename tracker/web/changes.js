// Applying the one-way diffs of tracker/engine/history/diff.py.

/**
 * An object leads further in, and a list holds the new value. What did not change is shared.
 * @param {any} value
 * @param {Changes} changes
 * @returns {any}
 */
function changed(value, changes) {
  if (Array.isArray(changes)) return changes[0];
  const copy = Array.isArray(value) ? [...value] : { ...value };
  for (const [key, inner] of Object.entries(changes)) copy[key] = changed(value[key], inner);
  return copy;
}
