// The files that come with the page, and those that the reader gives it.
import { packed } from "../run.js";
import { button, byId, make } from "./dom.js";
import { keep, kept } from "./store.js";

/** @type {Record<string, string>} */
export const examples = JSON.parse(packed("examples"));

const MOST_BYTES = 300e6;

/** A name that begins with a hyphen would be taken for an option. @param {Iterable<File>} files @returns {Promise<Given[]>} */
export const read = (files) => Promise.all([...files].map(async (file) => {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large: the most that this page takes is ${MOST_BYTES / 1e6} MB.`);
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error(`${file.name} cannot be read. If it is a folder, open it and drop its files.`)));
  return { name: file.name.replace(/^-/, "_"), bytes: new Uint8Array(bytes) };
}));

/** For an editor. The mark that some editors put first is kept, since the game refuses it. @param {Given} file */
export function textOf({ name, bytes }) {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not plain text in UTF-8. Save it so, and try again.`);
  }
}

/** @param {string} path */
export const baseName = (path) => path.replace(/^.*\//, "");
/** @param {string} name */
export const stem = (name) => name.replace(/\.[^.]*$/, "");

/** The breed that is open, if one is. @returns {Files} */
export const breedFile = () => kept.breed ? { [kept.breed.name]: kept.breed.text } : {};

/** Lists kept files, each with a button that removes it. @param {"game" | "stable" | "own"} key */
export function listFiles(key, paths = Object.keys(kept[key])) {
  byId(`${key}-files`).replaceChildren(...paths.map((path) => make("p", { className: "row" }, make("b", {}, baseName(path)),
    button("Remove", () => {
      const { [path]: _, ...others } = kept[key];
      keep(key, others);
    }))));
}
