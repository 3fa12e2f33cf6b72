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

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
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
    const captions = all("caption", box).map((caption) => `${textOf(caption)}\n\n`).join("");
    copied.textContent = copy(captions + markdown([header, ...rows.filter((row) => !row.hidden)])) ? "Copied" : "The browser refused";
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

  function arrange() {
    const cell = [...header.cells].find((each) => each.ariaSort);
    rows = cell ? sorted(given, cell.cellIndex, cell.ariaSort === "ascending" ? 1 : -1) : given;
    for (const row of rows) row.parentElement?.append(row);
    refresh();
  }
  box.addEventListener("read", () => (rows !== given || filter.value) && arrange());

  /** One way, then the other, then as given. Figures start with the largest. @param {HTMLTableCellElement} cell */
  function sortBy(cell) {
    const turns = holdsFigures(given, cell.cellIndex) ? ["descending", "ascending"] : ["ascending", "descending"];
    const order = turns[turns.indexOf(cell.ariaSort ?? "") + 1] ?? null;
    for (const other of header.cells) other.ariaSort = other === cell ? order : null;
    arrange();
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

// Generations. The words come ready-made, in the form that series.h describes.

const stored = all("#series")[0].dataset;
const WORDS = (stored.words ?? "").split("|");
const STEPS = (stored.steps ?? "").split("|");
/** @type {string[][]} */
const decoded = [];

/** What the element reads at each place. @param {HTMLElement} element */
function wordsOf(element) {
  const series = Number(element.dataset.series);
  let rank = 0;
  decoded[series] ??= (STEPS[series].match(/[a-z]|[-+=]\d+/gi) ?? []).flatMap((step) => {
    if (step[0] === "=") return Array(Number(step.slice(1))).fill(WORDS[rank]);
    rank += Number(step) || (parseInt(step, 36) - 9) * (step < "a" ? 1 : -1);
    return WORDS[rank];
  });
  return decoded[series];
}

/** @type {Map<string[], number[]>} */
const placesByWords = new Map();

/** @param {number[]} places @param {number} wanted */
const nearest = (places, wanted) => places.reduce((best, place, i) => (Math.abs(place - wanted) < Math.abs(places[best] - wanted) ? i : best), 0);

/** A chart or table whose values can be read at any of its places. @param {HTMLElement} label such as "Generation 50" */
function readable(label) {
  const box = /** @type {HTMLElement} */ (label.closest(".chart, .table"));
  const words = wordsOf(all("b", label)[0]);
  const places = placesByWords.get(words) ?? words.map((word) => figuresIn(word)[0]);
  placesByWords.set(words, places);
  const first = places[0];
  const last = places[places.length - 1];
  const plot = all(".plot", box)[0];
  const cursor = svg("line", { class: "cursor", y2: "100%" });
  let chosen = places.length - 1;

  /** @param {number} index */
  function show(index) {
    for (const value of all("[data-series]", box)) value.textContent = wordsOf(value)[index];
    box.dispatchEvent(new Event("read"));
    announce(index);
  }
  /** @param {number} index */
  function announce(index) {
    if (!plot) return;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${(100 * (places[index] - first)) / (last - first)}%`);
    Object.assign(plot, { ariaValueNow: places[index], ariaValueText: all(".readings > span", box).map(textOf).join(", ") });
  }
  const self = {
    places,
    byGeneration: label.dataset.axis === "generation",
    /** @param {number} place */
    move: (place) => show((chosen = nearest(places, place))),
  };
  /** @param {number} index */
  const choose = (index) => (self.byGeneration ? chooseGeneration : self.move)(places[index]);

  if (plot && last > first) {
    const marks = plot.children[0];
    marks.append(cursor);
    /** @param {MouseEvent} event */
    const under = (event) => {
      const { left, width } = marks.getBoundingClientRect();
      return nearest(places, first + ((last - first) * (event.clientX - left)) / width);
    };
    Object.assign(plot, { role: "slider", tabIndex: 0, ariaLabel: marks.ariaLabel, ariaValueMin: first, ariaValueMax: last });
    plot.onpointermove = (event) => show(under(event));
    plot.onpointerup = (event) => event.button === 0 && choose(under(event));
    plot.onpointerleave = () => show(chosen);
    plot.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity }[event.key];
      if (step && !(event.altKey || event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        choose(Math.min(Math.max(chosen + step, 0), places.length - 1));
      }
    };
    announce(chosen);
  }
  return self;
}

const followers = all(".place").map(readable).filter((each) => each.byGeneration);
const generations = [...new Set([...new Set(followers.map((each) => each.places))].flat())].sort((a, b) => a - b);
const typed = make("input", {
  type: "number", min: `${generations[0]}`, max: `${generations.at(-1)}`, value: `${generations.at(-1)}`,
  onchange: () => chooseGeneration(typed.value ? typed.valueAsNumber : generations[slider.valueAsNumber]),
});
const slider = make("input", {
  type: "range", max: `${generations.length - 1}`, value: `${generations.length - 1}`, ariaLabel: "Generation", ariaValueText: typed.value,
  oninput: () => chooseGeneration(generations[slider.valueAsNumber]),
});

/** @param {number} wanted */
function chooseGeneration(wanted) {
  let index = nearest(generations, wanted);
  // The box's arrows go on to the next recorded generation, however far off it is.
  const step = wanted - Number(slider.ariaValueText);
  if (Math.abs(step) === 1 && generations[index] === wanted - step && index + step in generations) index += step;
  slider.valueAsNumber = index;
  slider.ariaValueText = typed.value = `${generations[index]}`;
  for (const follower of followers) follower.move(generations[index]);
  fitTables(document);
}

if (generations.length > 1) {
  all("main")[0].append(make("div", { className: "generation" }, make("label", {}, "Generation ", typed), slider));
}

// Pictures of charts

const DRAWN = ["fill", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linejoin", "paint-order", "text-anchor", "font-size", "font-weight"];

/** Each line of a text, where the browser has put it. @param {Text} node */
function linesOf(node) {
  /** @type {Array<{text: string, box: DOMRect}>} */
  const lines = [];
  const range = new Range();
  for (const letter of node.data.matchAll(/\S\s*/gu)) {
    range.setStart(node, letter.index);
    range.setEnd(node, letter.index + letter[0].trim().length);
    const box = range.getBoundingClientRect();
    if (lines.length === 0 || box.top > lines[lines.length - 1].box.top + box.height / 2) lines.push({ text: "", box });
    lines[lines.length - 1].text += letter[0];
  }
  return lines;
}

/** The chart as it is shown, in an SVG that needs nothing of the page. @param {HTMLElement} figure */
function pictureOf(figure) {
  const { left, top, width } = figure.getBoundingClientRect();
  const height = all(".tools", figure)[0].getBoundingClientRect().top - top + 12;
  const { backgroundColor, fontFamily } = getComputedStyle(figure);
  const picture = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": fontFamily },
    svg("title", {}, textOf(figure.children[0])), svg("rect", { width, height, fill: backgroundColor }));
  /** @param {Element} element */
  function add(element) {
    if (element instanceof SVGSVGElement) {
      const box = element.getBoundingClientRect();
      const twin = /** @type {HTMLElement} */ (element.cloneNode(true));
      const originals = all("*", element);
      all("*", twin).forEach((part, i) => {
        const style = getComputedStyle(originals[i]);
        for (const name of DRAWN) part.setAttribute(name, style.getPropertyValue(name));
      });
      // Few programs can stretch a line's course without stretching its thickness.
      for (const marks of all("[viewBox]", twin)) {
        marks.removeAttribute("viewBox");
        for (const path of marks.children) {
          path.setAttribute("d", (path.getAttribute("d") ?? "").replace(/(-?\d+) ?(-?\d+)/g,
            (_, x, y) => `${((x * box.width) / 1000).toFixed(3)} ${((y * box.height) / 1000).toFixed(3)}`));
        }
      }
      picture.append(svg("svg", { x: box.left - left, y: box.top - top, width: box.width, height: box.height, overflow: "visible" }, ...twin.childNodes));
      return;
    }
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    for (const node of element.childNodes) {
      if (node instanceof Element && !node.matches(".tools")) add(node);
      for (const { text, box } of node instanceof Text ? linesOf(node) : []) {
        const baseline = box.top - top + 0.8 * box.height;
        picture.append(svg("text", { x: box.left - left, y: baseline, fill: color, "font-size": fontSize, "font-weight": fontWeight }, text));
      }
    }
  }
  add(figure);
  // XML has no way to write these.
  const text = new XMLSerializer().serializeToString(picture).replace(/[^\t\n -\ufffd]/g, "\ufffd");
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
}

/** @param {string} source */
async function asPng(source) {
  const SHARPNESS = 3;
  const image = make("img", { src: source });
  await image.decode();
  const canvas = make("canvas", { width: SHARPNESS * image.width, height: SHARPNESS * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

for (const figure of all("figure.chart")) {
  /** @param {string} href @param {string} type */
  const save = (href, type) => {
    const name = textOf(figure.children[0]).toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 80) ?? "chart";
    Object.assign(make("a", {}), { href, download: `${name}.${type}` }).click();
  };
  figure.append(make("div", { className: "tools" },
    button("Save as SVG", () => save(pictureOf(figure), "svg")),
    button("Save as PNG", async () => save(await asPng(pictureOf(figure)), "png"))));
}
