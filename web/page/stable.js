// Enter or drop a stable, and get its plan.
import { report, warnings } from "./answer.js";
import { byId, download, field, nameControls, onSubmit } from "./dom.js";
import { breedFile, examples, listFiles } from "./files.js";
import { Panel } from "./panel.js";
import { chosenPool } from "./pools.js";
import { Rows } from "./rows.js";
import { keep, kept, onChange } from "./store.js";

const COLUMNS = ["name", "sex", "look", "genotype", "sire", "dam"];
const planned = new Panel("planned");
const horses = new Rows("horses", "horse", "add-horse");

const isFilled = (/** @type {Row} */ horse) => COLUMNS.some((column) => column !== "sex" && horse[column]?.trim());

/** @param {(cell: string) => string} guard */
const enteredTable = (guard = (cell) => cell) =>
  [COLUMNS, ...horses.values.filter(isFilled).map((horse) => COLUMNS.map((column) => guard(horse[column] ?? "")))]
    .map((cells) => `${cells.map((cell) => /[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell).join(",")}\n`).join("");

/** Dropped files stand in for the entered horses, which come back when those are removed. */
function display() {
  listFiles("stable");
  byId("entry").hidden = Object.keys(kept.stable).length > 0;
  planned.put();
}

const plan = () => planned.show(async (ask) => {
  const files = byId("entry").hidden ? kept.stable : { "horses.csv": enteredTable() };
  if (!byId("entry").hidden && !horses.values.some(isFilled)) throw new Error("Enter a horse or two first.");
  const want = field("stable-want").value.trim();
  const aims = want ? [`--want=${want}`, ...["true-breeding", "carrots"].filter((id) => field(id).checked).map((id) => `--${id}`)] : [];
  const answer = await ask(["stable", ...Object.keys(files), "--pool", chosenPool("stable-pool"), ...aims, "--all", "--report", "stable.html"],
    { ...breedFile(), ...files });
  const page = new DOMParser().parseFromString(String(answer.written[answer.report]), "text/html");
  nameControls(page.body, "stable");
  answer.written[answer.report] = `<!DOCTYPE html>\n${page.documentElement.outerHTML}`;
  return [...warnings(answer), ...report(answer)];
});

/** @param {Given[]} files */
export function takeHorses(files) {
  keep("stable", { ...kept.stable, ...Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])) });
  plan();
}

byId("stable-example").addEventListener("click", () => {
  if (!horses.values.some(isFilled)) horses.list.replaceChildren();
  const [header = [], ...rows] = (examples["horses.csv"] ?? "").trim().split("\n").map((line) => line.split(","));
  for (const cells of rows.filter(([name]) => !horses.values.some((horse) => horse.name === name))) {
    horses.add(Object.fromEntries(header.map((column, i) => [column, cells[i] ?? ""])));
  }
  horses.save();
  keep("stable", {});
});
// Without the mark, Excel misreads accented names; and it would take a cell that begins like this for a formula.
byId("stable-download").addEventListener("click", () => download("horses.csv", `\uFEFF${enteredTable((cell) => cell.replace(/^[=+\-@]/, "'$&"))}`));
onSubmit("stable-form", plan);
for (const type of ["input", "change"]) byId("stable-form").addEventListener(type, planned.outdate);
onChange(["breed", "game"], planned.outdate);
onChange(["stable"], display);
display();
