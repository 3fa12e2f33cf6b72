// Text areas with numbered lines, and the way from an error to its line.
import { button, byId, make } from "./dom.js";

/** The editors, by the name of the file that each has open. @type {Map<Editor, string>} */
const openFiles = new Map();

export class Editor {
  #numbers = make("div", { className: "numbers", ariaHidden: "true" });

  /** @param {string} id @param {(text: string) => void} onEdit */
  constructor(id, onEdit) {
    this.area = Object.assign(/** @type {HTMLTextAreaElement} */ (byId(id)), { spellcheck: false, wrap: "off", autocapitalize: "off" });
    this.area.before(this.#numbers);
    this.area.addEventListener("scroll", () => (this.#numbers.scrollTop = this.area.scrollTop));
    this.area.addEventListener("input", () => {
      this.#number();
      onEdit(this.area.value);
    });
  }

  #number() {
    this.#numbers.textContent = this.area.value.split("\n").map((_, i) => i + 1).join("\n");
  }

  /** @param {string} name @param {string} text */
  open(name, text) {
    openFiles.set(this, name);
    if (this.area.value !== text) this.area.value = text;
    this.#number();
  }

  /** @param {number} line */
  goTo(line) {
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    location.hash = this.area.closest("section")?.id ?? "";
    this.area.closest("details")?.setAttribute("open", "");
    this.area.focus();
    this.area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.area.scrollTop = (this.area.scrollHeight * (line - 4)) / lines.length;
  }
}

/** The line of one of these files that a message names, as in "cob.json:12:5". @param {string} message @param {Files} files @returns {HTMLElement[]} */
export function quotedLine(message, files) {
  for (const name of Object.keys(files).toSorted((a, b) => b.length - a.length)) {
    const line = Number.parseInt(message.split(`${name}:`)[1] ?? "", 10);
    if (!(line > 0)) continue;
    const content = files[name] ?? "";
    const text = (typeof content === "string" ? content : new TextDecoder().decode(content)).split(/\r\n?|\n/)[line - 1] ?? "";
    const editor = [...openFiles].find(([, open]) => open === name)?.[0];
    return [make("div", { className: "quote" }, make("pre", {}, `${line}  ${text.trim().slice(0, 300)}`),
      ...editor ? [button(`Go to line ${line}`, () => editor.goTo(line))] : [])];
  }
  return [];
}
