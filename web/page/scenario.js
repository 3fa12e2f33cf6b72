// Edit and run a scenario, and download what it made.
import { report, warnings } from "./answer.js";
import { openBreed } from "./breed.js";
import { button, byId, download, field, make, notify, optionGroups } from "./dom.js";
import { Editor } from "./editor.js";
import { baseName, breedFile, examples, listFiles, stem, textOf } from "./files.js";
import { ask as askNow, explain, Panel } from "./panel.js";
import { keep, kept, onChange, onChangeElsewhere } from "./store.js";

const TABLES = ["alleles", "pairs", "outcomes", "checks", "horses", "herds", "losses", "diversity", "fst", "fates", "fate-times",
  "effective-size", "allele-counts", "pair-counts", "outcome-counts", "bloodlines", "pedigree", "genepop", "vcf", "fam"];
/** @type {Record<string, string>} */
const OTHER_ENDINGS = { genepop: "gen", vcf: "vcf", fam: "fam" };
export const isScenario = (/** @type {string} */ name) => /\.ya?ml$/i.test(name);

const ran = new Panel("ran");
const editor = new Editor("scenario-text", (text) => {
  // Ours stay as they are, so the first edit makes a copy.
  const name = kept.scenario in kept.own ? kept.scenario : freeName(`my-${kept.scenario}`);
  keep("own", { ...kept.own, [name]: text });
  if (name !== kept.scenario) open(name);
});

/** @param {string} name @param {number} number @returns {string} */
function freeName(name, number = 1) {
  const numbered = number === 1 ? name : `${stem(name)}-${number}.yaml`;
  return numbered in kept.own || numbered in examples ? freeName(name, number + 1) : numbered;
}

/** A dropped file has lost its folder, so it is put where the scenario looks for a file of its name too. @returns {Files} */
function folder() {
  const given = { ...kept.own, ...breedFile() };
  const named = editor.area.value.match(/(?:[\p{L}\d_.-]+\/)+[\p{L}\d_.-]+/gu) ?? [];
  const placed = named.flatMap((path) => {
    const name = baseName(path);
    const content = path in examples ? kept.own[name] : given[name];
    return content === undefined ? [] : [[path, content]];
  });
  return { ...examples, ...given, ...Object.fromEntries(placed) };
}

function listScenarioFiles() {
  listFiles("own", Object.keys(kept.own).filter((name) => !isScenario(name)));
  const names = Object.keys({ ...breedFile(), ...kept.own, ...examples }).filter((name) => !isScenario(name));
  byId("scenario-files").textContent = `It can name these files: ${names.join(", ")}.`;
}

/** @param {string} name */
function open(name) {
  keep("scenario", name);
  const options = (/** @type {Files} */ files) => Object.keys(files).filter(isScenario).map((path) => /** @type {[string, string]} */ ([stem(path), path]));
  byId("scenario-choice").replaceChildren(...optionGroups({ Yours: options(kept.own), Ours: options(examples) }));
  field("scenario-choice").value = name;
  editor.open(name, String(kept.own[name] ?? examples[name] ?? ""));
}

/** Beside one of the same name, never over it. @param {string} name @param {string} text */
function addScenario(name, text) {
  const free = kept.own[name] === text ? name : freeName(name);
  keep("own", { ...kept.own, [free]: text });
  open(free);
  ran.put();
}

/** @param {Given[]} files */
export function takeScenarios(files) {
  keep("own", { ...kept.own, ...Object.fromEntries(files.filter(({ name }) => !isScenario(name)).map(({ name, bytes }) => [name, bytes])) });
  for (const file of files.filter(({ name }) => isScenario(name))) addScenario(file.name, textOf(file));
  // The open breed would stand in for a file of its name.
  for (const file of files.filter(({ name }) => name === kept.breed?.name)) openBreed(file.name, textOf(file));
}

/** @param {Ask} ask */
async function runScenario(ask) {
  const name = `${stem(kept.scenario)}.h5`;
  const answer = await ask(["run", kept.scenario, "-o", name], folder());
  const results = answer.written[name] ?? "";
  const table = make("select", { ariaLabel: "Table" }, ...TABLES.map((text) => new Option(text)));
  const fault = make("div");
  const exportTable = async () => {
    const { status, stdout, stderr } = await herdsim.run(["export", name, table.value], { [name]: results });
    fault.replaceChildren(...status === 0 ? [] : explain(stderr.replace("herdsim: ", "")));
    if (status === 0) download(`${stem(name)}-${table.value}.${OTHER_ENDINGS[table.value] ?? "csv"}`, stdout);
  };
  return [...warnings(answer), fault,
    ...report(answer, button("Download the results (HDF5)", () => download(name, results)), table, button("Download that table", exportTable))];
}

field("scenario-choice").addEventListener("change", () => {
  open(field("scenario-choice").value);
  ran.put();
});
byId("scenario-new").addEventListener("click", async () => {
  try {
    if (!kept.breed) throw new Error("Open a breed under “Check a breed” first.");
    const name = `${stem(kept.breed.name)}.yaml`;
    addScenario(name, String((await askNow(["new", kept.breed.name, "-o", name], breedFile())).written[name]));
  } catch (error) {
    notify(...explain(error));
  }
});
byId("scenario-run").addEventListener("click", () => ran.show(runScenario));
byId("scenario-download").addEventListener("click", () => download(kept.scenario, editor.area.value));
onChange(["own", "scenario", "breed", "game"], ran.outdate);
onChange(["own", "breed"], listScenarioFiles);
onChangeElsewhere(["own", "scenario"], () => open(kept.scenario));
listScenarioFiles();
open(kept.scenario);
