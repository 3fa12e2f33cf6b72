// A field for each weight of a breed file. A change touches only that number of the text.
import { byId, make } from "./dom.js";
import { ask } from "./panel.js";

// Strings are matched whole, so that a description which quotes a weight is passed over.
const STRING_OR_WEIGHT = /("weight"\s*:\s*)(-?\d[\d.eE+-]*)|"(?:[^"\\]|\\.)*"/g;

/** The text with its weights, numbered from 0, replaced. @param {string} text @param {(written: string, number: number) => string} replace */
function mapWeights(text, replace) {
  let number = 0;
  return text.replace(STRING_OR_WEIGHT, (all, start, written) => start ? start + replace(written, number++) : all);
}

/** Each list of pairs in the file, wherever it is. @param {any} node @param {string} key @param {string} strain @returns {PairList[]} */
function pairLists(node, key = "", strain = "") {
  if (node === null || typeof node !== "object") return [];
  const pairs = Array.isArray(node) ? node.filter((entry) => typeof entry?.pair === "string" && typeof entry.weight === "number") : [];
  if (pairs.length > 0) return [{ key, strain, pairs }];
  return Object.entries(node).flatMap(([name, child]) => pairLists(child, name, key === "strains" ? String(child?.name ?? Number(name) + 1) : strain));
}

/** What the program says of each gene, by the key that the file uses. @type {Map<string, Promise<Gene | undefined>>} */
const genes = new Map();
export const forgetGenes = () => genes.clear();

/** Puts names to a gene and its pairs. @param {PairList} list @param {HTMLElement} box */
async function name({ key, pairs }, box) {
  if (!genes.has(key)) genes.set(key, ask(["genes", key.replace(/^-+/, "")]).then((answer) => answer.genes[0], () => undefined));
  const gene = await genes.get(key);
  if (!gene) return;
  box.querySelector("b")?.replaceChildren(gene.name);
  const sorted = (/** @type {string} */ pair) => pair.split("/").toSorted().join("/");
  box.querySelectorAll("span").forEach((span, i) => {
    const outcomes = gene.outcomes.filter((outcome) => outcome.pairs?.some((pair) => sorted(pair) === sorted(pairs[i]?.pair ?? "")));
    span.textContent = outcomes.length === 1 && outcomes[0]?.id !== "wild" ? outcomes[0]?.name ?? "" : "";
  });
}

/** @type {(() => Promise<void>)[]} */
let unnamed = [];
/** One at a time, so that an edit finds a worker free. */
export async function nameWeights() {
  for (let next; (next = unnamed.shift());) await next();
}

/** @param {() => string} current the file's text @param {(text: string, field: string) => void} onEdit */
export function showWeights(current, onEdit) {
  /** @type {string[]} */
  const written = [];
  /** @type {PairList[]} */
  let lists = [];
  let none = "This file lists no pairs yet. Ask for the shares you want, below.";
  try {
    lists = pairLists(JSON.parse(mapWeights(current().trim(), (weight) => String(written.push(weight) - 1))));
  } catch {
    none = "The weights show here once the file's text is mended.";
  }
  unnamed = [];
  const boxes = lists.map((list) => {
    const box = make("fieldset", {}, make("legend", {}, make("b", {}, list.key.replace(/^.*\./, "")), list.strain && ` in the strain ${list.strain}`),
      ...list.pairs.map(({ pair, weight: number }) => {
        const input = make("input", { type: "number", min: "0", step: "any", required: true, value: String(Number(written[number])) });
        input.addEventListener("input", () => input.validity.valid &&
          onEdit(mapWeights(current(), (old, i) => i === number ? String(input.valueAsNumber) : old), `weight ${number}`));
        return make("label", {}, make("code", {}, pair), make("span"), input);
      }));
    unnamed.push(() => name(list, box));
    return box;
  });
  byId("weights").replaceChildren(make("p", { className: "hint" },
    boxes.length > 0 ? "A founder draws one pair of each gene. Twice the weight is twice as likely." : none), ...boxes);
}
