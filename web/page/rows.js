// A list of like rows of fields, which the reader can add to.
import { byId, fields } from "./dom.js";
import { addPickers } from "./picker.js";
import { keep, kept } from "./store.js";

export class Rows {
  /** @param {string} id of the list @param {string} template of a row @param {string} adder a button */
  constructor(id, template, adder) {
    this.list = byId(id);
    this.template = /** @type {HTMLTemplateElement} */ (byId(template));
    (kept.rows[id] ?? [{}]).forEach((values) => this.add(values));
    this.list.addEventListener("input", () => this.save());
    byId(adder).addEventListener("click", () => fields("input", this.add({}))[0]?.focus());
  }

  /** @returns {Row[]} */
  get values() {
    return [...this.list.children].map((row) => Object.fromEntries(fields("[name]", row).map(({ name, value }) => [name, value])));
  }

  save() {
    keep("rows", { ...kept.rows, [this.list.id]: this.values });
  }

  /** @param {Row} values */
  add(values) {
    const row = /** @type {HTMLElement} */ (document.importNode(this.template.content, true).firstElementChild);
    for (const input of fields("[name]", row)) input.value = values[input.name] ?? input.value;
    row.querySelector("button")?.addEventListener("click", () => {
      row.remove();
      this.save();
    });
    addPickers(row);
    return this.list.appendChild(row);
  }
}
