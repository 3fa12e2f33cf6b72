// Shows what the program said, in its own words.
import { button, capitalised, download, make } from "./dom.js";

/** "about 5%" and "5% to 7%" are figures, but not "40 founders". */
const FIGURE = /^(about |[-+])?\d(?!.*[a-z]{3})|^$/;

/** @param {Part} part */
function table({ columns = [], rows = [] }) {
  const kinds = columns.map((_, i) => i > 0 && rows.every((row) => FIGURE.test(row[i] ?? "")) ? "number" : "");
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    make("tr", {}, ...cells.map((text, i) => make(tag, { className: kinds[i] ?? "" }, text)));
  return make("div", { className: "table", tabIndex: 0 }, make("table", {}, row("th", columns), ...rows.map((cells) => row("td", cells))));
}

/** An answer's sentences and tables, cut at its headings. @param {Answer} answer */
export function sections({ summary }) {
  /** @type {Section[]} */
  const found = [];
  for (const part of summary) {
    const { kind, text = "" } = part;
    if (kind === "heading" || found.length === 0) found.push({ title: kind === "heading" ? text : "", content: [] });
    const content = found.at(-1)?.content ?? [];
    if (kind === "item" && content.at(-1)?.tagName !== "UL") content.push(make("ul"));
    if (kind === "item") content.at(-1)?.append(make("li", {}, text));
    // The page has buttons for the files that a command writes.
    if (kind === "sentence" && !text.startsWith("Wrote ")) content.push(make("p", {}, text));
    if (kind === "table") content.push(table(part));
  }
  return found.filter(({ content }) => content.length > 0);
}

/** @param {Section} section */
export const plain = ({ title, content }) => make("div", {}, ...title ? [make("h3", {}, title)] : [], ...content);
/** @param {Section} section */
export const lead = ({ title, content }) => make("div", { className: "lead" }, ...title ? [make("h2", {}, title)] : [], ...content);

/** The folds that the reader opened stay open when an answer is made again. @type {Set<string>} */
const opened = new Set();
/** @param {Section} section */
export function fold({ title, content }) {
  const details = make("details", { open: opened.has(title) }, make("summary", {}, make("b", {}, title)), make("div", {}, ...content));
  details.addEventListener("toggle", () => details.open ? opened.add(title) : opened.delete(title));
  return details;
}

/** Those about the game's files come with every answer, so they are folded. @param {Answer} answer */
export function warnings(answer) {
  const listed = (/** @type {boolean} */ ofGame) => answer.warnings.filter(({ where }) => Boolean(where?.startsWith("game/")) === ofGame)
    .map(({ where, message }) => make("p", { className: "warning" }, where ? `${where}: ${message}` : capitalised(message)));
  const content = listed(true);
  return [...content.length > 0 ? [fold({ title: `Warnings about your game's files (${content.length})`, content })] : [], ...listed(false)];
}

/** The first section on a card, then the others. @param {Answer} answer */
export function whole(answer) {
  const [first, ...rest] = sections(answer);
  return [...warnings(answer), ...first ? [lead(first)] : [], ...rest.map(plain)];
}

/** The horses that a command painted into a folder. @param {Answer} answer */
export const paintedHorses = ({ pictures, written }) => make("div", { className: "stable" }, ...pictures.map(({ file, look, caption }) => {
  const image = make("img", { alt: look, src: URL.createObjectURL(new Blob([written[file] ?? ""], { type: "image/png" })) });
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return make("figure", {}, image, make("figcaption", {}, caption ?? look));
}));

/** The page that a command wrote. @param {Answer} answer @param {...Content} buttons @returns {Content[]} */
export function report(answer, ...buttons) {
  const html = String(answer.written[answer.report]);
  const frame = make("iframe", { title: "Report" });
  frame.sandbox.add("allow-scripts", "allow-downloads");
  frame.srcdoc = html;
  return [make("div", { className: "row" }, button("Download the report", () => download(answer.report, html)), ...buttons), frame];
}
