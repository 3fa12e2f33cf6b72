// In a frame made with srcdoc, a link such as "#genes" would load the page that holds the frame.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
  if (link && location.protocol === "about:") {
    event.preventDefault();
    location.hash = link.getAttribute("href") ?? "";
  }
});

/** @param {string} selector @param {ParentNode} root @returns {HTMLElement[]} */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {Node} node */
const textOf = (node) => (node.textContent ?? "").replace(/\s+/g, " ").trim();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLInputElement>} properties @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(/** @type {HTMLElement} */ (element), properties).append(...children);
  return element;
}

/** @param {string} label @param {() => void} onclick */
const button = (label, onclick) => make("button", { type: "button", onclick }, label);

// Tables

const FIRST_ROWS = 15;
// Hiding only a few rows would not be worth the click.
const LONG_TABLE = 20;
const alphabet = new Intl.Collator("en", { numeric: true });

/** The numbers in a text such as "0.12% (1 in 833)" or "about 1,200". @param {string} text */
function figuresIn(text) {
  const found = text.replace(/(\d),(?=\d{3})/g, "$1").replaceAll("10^", "1e").replaceAll("−", "-")
    .matchAll(/(1 in )?((?:(?<!\w)-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(%)?/g);
  return [...found].map(([, oneIn, number, percent]) => (oneIn ? 1 / Number(number) : Number(number) / (percent ? 100 : 1)));
}

/** Cells with nothing to sort by go last. @param {HTMLTableRowElement[]} rows @param {number} column @param {number} sign */
function sorted(rows, column, sign) {
  const keyed = rows.map((row) => {
    const text = textOf(row.cells[column] ?? new Text());
    return { row, text, figures: figuresIn(text) };
  });
  const byValue = holdsFigures(rows, column);
  /** @param {typeof keyed[0]} key */
  const blank = (key) => Number(byValue ? key.figures.length === 0 : key.text === "");
  keyed.sort((a, b) => blank(a) - blank(b) || sign * (byValue
    ? a.figures.map((figure, i) => figure - b.figures[i]).find(Boolean) ?? 0
    : alphabet.compare(a.text, b.text)));
  return keyed.map((key) => key.row);
}

/** Whether most of the cells that hold a digit are amounts, and not names. @param {HTMLTableRowElement[]} rows @param {number} column */
function holdsFigures(rows, column) {
  const texts = rows.map((row) => textOf(row.cells[column] ?? new Text())).filter((text) => /\d/.test(text));
  const amounts = texts.filter((text) => /^((about|almost|under|over|between|exactly|at least|up to) )?[-−+<>×x ]*\d/.test(text));
  return 2 * amounts.length > texts.length;
}

/** @param {HTMLTableRowElement[]} rows the header first */
function markdown(rows) {
  /** @param {Node} cell */
  const escaped = (cell) => textOf(cell).replace(/[\\`*[\]<>|&~]|\b_|_\b/g, "\\$&");
  const lines = rows.map((row) => `| ${[...row.cells].map(escaped).join(" | ")} |\n`);
  lines.splice(1, 0, `${[...rows[0].cells].map((cell) => (cell.matches(".number") ? "|--:" : "|---")).join("")}|\n`);
  return lines.join("");
}

/** Unlike navigator.clipboard, this is allowed in a sandboxed frame. @param {string} text */
function copy(text) {
  document.oncopy = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const copied = document.execCommand("copy");
  document.oncopy = null;
  return copied;
}

/** A table that is too wide becomes a card for each row, since its edge could cut a number short. @param {ParentNode} root */
function fitTables(root) {
  const boxes = all(".table", root);
  for (const box of boxes) box.classList.remove("cards");
  for (const box of boxes.filter((each) => !each.closest("details:not([open])") && each.scrollWidth > each.clientWidth)) {
    const [header, ...rows] = box.querySelectorAll("tr");
    const labels = [...header.cells].map(textOf);
    for (const row of rows) [...row.cells].forEach((cell, column) => (cell.dataset.label = labels[column]));
    box.classList.add("cards");
  }
}

/** @param {HTMLElement} box */
function equipTable(box) {
  const [header, ...given] = box.querySelectorAll("tr");
  const long = given.length > LONG_TABLE;
  let rows = given;
  let whole = !long;
  const count = make("span", { role: "status" });
  const filter = make("input", { type: "search", placeholder: "Filter the rows", ariaLabel: "Filter the rows", oninput: () => refresh() });
  const more = button("", () => {
    whole = !whole;
    refresh();
    if (!whole) more.scrollIntoView({ block: "nearest" });
  });
  const copied = make("span", { role: "status" });
  const copier = button("Copy as Markdown", () => {
    copied.textContent = copy(markdown([header, ...rows.filter((row) => !row.hidden)])) ? "Copied" : "The browser refused";
  });
  copier.onblur = () => (copied.textContent = "");

  function refresh() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    let matches = 0;
    for (const row of rows) {
      row.hidden = words.some((word) => ![...row.cells].some((cell) => textOf(cell).toLowerCase().includes(word)));
      row.classList.toggle("later", !row.hidden && ++matches > FIRST_ROWS && !whole);
    }
    count.textContent = `${words.length > 0 ? `${matches.toLocaleString("en")} of ` : ""}${rows.length.toLocaleString("en")} rows`;
    more.textContent = whole ? `Show the first ${FIRST_ROWS}` : `Show all ${matches.toLocaleString("en")}`;
    more.hidden = matches <= FIRST_ROWS;
    if (more.isConnected) fitTables(box.parentElement ?? box);
  }

  /** One way, then the other, then as given. Figures start with the largest. @param {HTMLTableCellElement} cell */
  function sortBy(cell) {
    const turns = holdsFigures(given, cell.cellIndex) ? ["descending", "ascending"] : ["ascending", "descending"];
    const order = turns[turns.indexOf(cell.ariaSort ?? "") + 1] ?? null;
    for (const other of header.cells) other.ariaSort = other === cell ? order : null;
    rows = order ? sorted(given, cell.cellIndex, order === "ascending" ? 1 : -1) : given;
    for (const row of rows) row.parentElement?.append(row);
    refresh();
  }

  for (const cell of given.length > 1 ? header.cells : []) {
    if (textOf(cell)) cell.append(make("button", { type: "button", onclick: () => sortBy(cell) }, ...cell.childNodes));
  }
  if (long) {
    refresh();
    box.prepend(make("div", { className: "tools filter" }, filter, count));
  }
  box.append(make("div", { className: "tools" }, ...(long ? [more] : []), copier, copied));
  box.removeAttribute("tabindex"); // It never scrolls now.
}

all(".table:has(tr)").forEach(equipTable);
fitTables(document);
addEventListener("resize", () => fitTables(document));
document.addEventListener("toggle", (event) => fitTables(/** @type {Element} */ (event.target)), true);
