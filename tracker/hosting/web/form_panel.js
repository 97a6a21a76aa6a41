// A command with blanks in it. What has been typed stays, whatever the fight does meanwhile.

/** @param {Blank} blank */
function fieldFor({ text, options, is_optional }) {
  const field = options.length ? element("select") : element("input");
  if (field instanceof HTMLSelectElement) {
    const all = options.includes(text) ? options : [text, ...options];
    field.append(...all.map((option) => new Option(option)));
  } else {
    Object.assign(field, { autocomplete: "off", enterKeyHint: "send", placeholder: is_optional ? "optional" : "" });
  }
  field.value = text;
  return field;
}

/** @implements {Panel} */
class FormPanel {
  isShort = false;
  #form;

  /**
   * @param {Dock} dock
   * @param {Choice & {kind: "form"}} choice
   */
  constructor(dock, { title, blanks, path }) {
    const fields = blanks.map(fieldFor);
    const labels = blanks.map((blank, index) =>
      element("label", "", blank.title, " ", element("small", "", blank.about), fields[index]),
    );
    const send = element("button", "agree primary", "Send");
    this.#form = element("form", "", element("h2", "", title), listOf(labels), lastRow(dock, send));
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const texts = Object.fromEntries(blanks.map((blank, index) => [blank.title, fields[index].value.trim()]));
      dock.act(async () => (await dock.ask("fill", { path, texts })).command, `✓ ${title}`);
    };
  }

  contents() {
    return [this.#form];
  }
}
