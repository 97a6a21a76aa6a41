// The parts that the dock's panels are made of.

/**
 * @param {string} className
 * @param {string | (Node | string)[]} words
 * @param {() => void} press
 * @param {string} key What presses it, on a keyboard.
 */
function button(className, words, press, key = "") {
  const made = element("button", className, ...[words].flat());
  made.type = "button";
  made.onclick = press;
  if (key) made.dataset.key = key;
  return made;
}

/**
 * A label, with its cost or the reason that it is barred under it.
 * @param {{label: string, detail: string, refusal: string | null}} choice
 */
function labelled({ label, detail, refusal }) {
  const more = refusal ?? detail;
  return [element("span", "label", units.shown(label)), ...(more ? [element("small", "", units.shown(more))] : [])];
}

/**
 * One that is barred can still be pressed, to be told why.
 * @type {(dock: Dock, choice: Choice) => HTMLButtonElement}
 */
function choiceButton(dock, choice) {
  const key = /^[a-z]$/.test(choice.key) ? choice.key : "";
  const className = `choice opens-${choice.kind}${choice.refusal ? " barred" : ""}`;
  const made = button(className, labelled(choice), () => dock.choose(choice), key);
  made.value = choice.kind === "command" ? choice.command : JSON.stringify(choice.path);
  if (choice.id) made.dataset.id = choice.id;
  return made;
}

/** @type {(dock: Dock, className: string, words: string | Node[], line: string) => HTMLButtonElement} */
function commandButton(dock, className, words, line) {
  const made = button(className, words, () => dock.act(line));
  made.value = line;
  return made;
}

/**
 * The row that ends a panel, with the way back first.
 * @type {(dock: Dock, ...more: HTMLElement[]) => HTMLElement}
 */
function lastRow(dock, ...more) {
  return element("div", "row", button("back", "‹ Back", () => dock.back(), "Escape"), ...more);
}

/** @type {(buttons: HTMLElement[], className?: string) => HTMLElement} */
function listOf(buttons, className = "") {
  return element("div", `list scrolls ${className}`, ...buttons);
}
