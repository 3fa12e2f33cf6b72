// A list of looks beside a text field, so that nobody needs to know the words.
import { announce, fields, make, optionGroups } from "./dom.js";

/** @type {Look[]} */
let looks = [];

/** @param {HTMLElement} list */
function fill(list) {
  const ofKind = (/** @type {string} */ kind) =>
    looks.flatMap((look, i) => look.kind === kind ? [/** @type {[string, string]} */ ([look.name, String(i)])] : []);
  list.replaceChildren(new Option("Choose…", ""),
    ...optionGroups({ Colours: ofKind("colour"), Markings: ofKind("marking"), "Parts and trails": ofKind("part") }));
}

/** @param {Look[]} known */
export function setLooks(known) {
  looks = known;
  fields("select.picker").forEach(fill);
}

/** Adds a look to the field, in place of one that it rules out. @param {HTMLInputElement} input @param {Look} picked */
function add(input, picked) {
  const [word, joint] = input.dataset.picks === "look" ? /** @type {const} */ (["name", ", "]) : /** @type {const} */ (["selector", " and "]);
  const rivals = new Set(looks.filter(({ gene }) => gene === picked.gene).map((look) => look[word]));
  const others = input.value.split(joint).map((term) => term.trim()).filter((term) => term && !rivals.has(term.toLowerCase()));
  input.value = (picked.kind === "colour" ? [picked[word], ...others] : [...others, picked[word]]).join(joint);
  input.dispatchEvent(new Event("input", { bubbles: true }));
  announce(input);
}

/** Looks that are typed where a selector is wanted become what picking them gives. @param {HTMLInputElement} input */
function spellAsSelector(input) {
  const typed = input.value.toLowerCase().split(/,| and /).map((term) => looks.find(({ name, selector }) => [name.toLowerCase(), selector].includes(term.trim())));
  const selector = typed.map((look) => look?.selector).join(" and ");
  if (typed.includes(undefined) || selector === input.value) return;
  input.value = selector;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {ParentNode} within */
export function addPickers(within) {
  for (const input of fields(":not(.picks) > label > [data-picks]", within)) {
    const label = /** @type {HTMLElement} */ (input.parentElement);
    const list = make("select", { className: "picker", ariaLabel: `${label.textContent}: choose a colour or marking` });
    fill(list);
    // Arrow keys change a closed list at each step, so the choice stays until the list is left.
    let before = "";
    list.addEventListener("change", () => {
      const picked = list.value ? looks[Number(list.value)] : null;
      if (list.dataset.stepping) input.value = before;
      else before = input.value;
      if (picked) add(input, picked);
    });
    list.addEventListener("keyup", ({ key }) => key === "Enter" && reset());
    list.addEventListener("keydown", () => void (list.value && (list.dataset.stepping = "yes")));
    const reset = () => {
      list.value = "";
      delete list.dataset.stepping;
    };
    for (const type of ["blur", "pointerdown"]) list.addEventListener(type, reset);
    if (input.dataset.picks === "selector") input.addEventListener("change", () => spellAsSelector(input));
    label.after(list);
    label.parentElement?.classList.add("picks");
    Object.assign(input, { spellcheck: false, autocapitalize: "off" });
  }
}
