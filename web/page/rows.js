// A list of like rows of fields, which the reader can add to.
import { announce, button, byId, fields, make } from "./dom.js";
import { addPickers } from "./picker.js";
import { keep, kept, onChangeElsewhere } from "./store.js";

export class Rows {
  /** @param {string} id of the list @param {string} template of a row @param {string} adder a button */
  constructor(id, template, adder) {
    this.list = byId(id);
    this.template = /** @type {HTMLTemplateElement} */ (byId(template));
    this.#restore();
    onChangeElsewhere(["rows"], () => JSON.stringify(kept.rows[id] ?? this.values) !== JSON.stringify(this.values) && this.#restore());
    this.list.addEventListener("input", () => this.save());
    byId(adder).addEventListener("click", () => fields("input", this.add({}))[0]?.focus());
  }

  #restore() {
    this.list.replaceChildren();
    (kept.rows[this.list.id] ?? [{}]).forEach((values) => this.add(values));
    announce(this.list);
  }

  /** @returns {Row[]} */
  get values() {
    return fields(".entry", this.list).map((row) => Object.fromEntries(fields("[name]", row).map(({ name, value }) => [name, value])));
  }

  save() {
    keep("rows", { ...kept.rows, [this.list.id]: this.values });
    announce(this.list);
  }

  /** @param {Row} values */
  add(values) {
    const row = /** @type {HTMLElement} */ (document.importNode(this.template.content, true).firstElementChild);
    for (const input of fields("[name]", row)) input.value = values[input.name] ?? input.value;
    row.querySelector("button")?.addEventListener("click", () => this.#remove(row));
    addPickers(row);
    return this.list.appendChild(row);
  }

  /** A row that was typed in can be put back. @param {HTMLElement} row */
  #remove(row) {
    const typed = fields("input", row).find(({ value }) => value)?.value;
    const putBack = button("Put it back", () => {
      note.replaceWith(row);
      this.save();
    });
    const note = make("p", { className: "row" }, `Removed ${typed}.`, putBack);
    row.replaceWith(...typed ? [note] : []);
    putBack.focus();
    this.save();
  }
}
