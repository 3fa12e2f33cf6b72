// Check a breed, change it, and see what follows.
import { fold, lead, paintedHorses, plain, report, sections, warnings, whole } from "./answer.js";
import { byId, capitalised, download, field, make, onSubmit, optionGroups } from "./dom.js";
import { Editor, quotedLine } from "./editor.js";
import { baseName, breedFile, examples, stem, textOf } from "./files.js";
import { Panel, Refusal } from "./panel.js";
import { listPools } from "./pools.js";
import { Rows } from "./rows.js";
import { keep, kept } from "./store.js";
import { nameWeights, showWeights } from "./weights.js";

const MOST_UNDONE = 200;
const REPORT_DELAY_MS = 500;

const verdict = new Panel("verdict"), founders = new Panel("founders"), foals = new Panel("foals"), changes = new Panel("changes");
const fullReport = new Panel("breed-report"), designed = new Panel("designed"), opening = new Panel("opening");
const editor = new Editor("breed-text", (text) => edit(text, "text"));
const targets = new Rows("targets", "target", "add-target");

/** @param {Breed} breed @param {Ask} ask */
async function judge({ name, text }, ask) {
  byId("odds").ariaBusy = "true";
  if (!text.trim()) return [make("p", {}, "Paste the text of a breed file.")];
  const answer = await ask(["validate", name, "--founders", "0", "--painted", "0"], breedFile())
    .catch((error) => error instanceof Refusal && error.answer?.findings.length ? error.answer : Promise.reject(error));
  const loads = answer.pools.every((pool) => pool.game_loads);
  const read = answer.pools.some((pool) => pool.loaded);
  const [first, ...rest] = read ? sections(answer) : [];
  const findings = answer.findings.map(({ severity, message, where }) => ({ severity, content:
    [make("p", { className: severity }, capitalised(message)), ...quotedLine(where ?? "", breedFile())] }));
  const faults = findings.filter(({ severity }) => severity === "fault" || !loads).flatMap(({ content }) => content);
  const remarks = findings.filter(({ severity }) => severity !== "fault" && loads).flatMap(({ content }) => content);
  const tables = rest.filter(({ title }) => !title.startsWith("Findings"));
  byId("odds").replaceChildren(...tables.filter(({ title }) => title === "Colours").map(plain), ...tables.filter(({ title }) => title !== "Colours").map(fold));
  byId("odds").ariaBusy = "false";
  byId("bench").classList.toggle("unread", !read);
  return [...warnings(answer), lead({ title: first?.title ?? "", content: [
    make("p", { className: loads ? "loads" : "loads not" }, loads ? "✓ Loads in the game" : "✗ Does not load in the game"),
    ...faults, ...first?.content ?? [], ...remarks] })];
}

/** @param {string} title @param {Breed} breed @param {number} generation @returns {(ask: Ask) => Promise<Content[]>} */
const painting = (title, { name }, generation) => async (ask) => {
  const answer = await ask(["paint", "--pool", name, "--generation", String(generation), "--count", "8", "--scale", "4", "--seed", "1", "-o", "horses/"], breedFile());
  const footnotes = answer.summary.flatMap(({ text }) => text?.startsWith("* ") ? [make("p", { className: "hint" }, text.slice(2))] : []);
  return [make("h3", {}, title), paintedHorses(answer), ...footnotes];
};

/** @param {Breed} breed @param {Ask} ask */
async function compare({ name, text, original }, ask) {
  if (text === original || !original) return [];
  const answer = await ask(["compare", `as it was/${name}`, name], { ...breedFile(), [`as it was/${name}`]: original })
    .catch((error) => error instanceof Refusal ? null : Promise.reject(error));
  return answer ? [make("h3", {}, "Compared with the file as it was"), ...sections(answer).flatMap(({ content }) => content)] : [];
}

function showReport() {
  const name = kept.breed?.name ?? "";
  const args = field("report-herds").checked ? ["run", name, "--seed", "1", "-o", `${stem(name)}.h5`] : ["validate", name, "--report", `${stem(name)}.html`];
  return fullReport.show(async (ask) => report(await ask(args, breedFile())));
}

let reportTimer = 0;
/** The quickest answers go first, since a phone may have few cores. @param {number} [reportDelay] */
export async function refresh(reportDelay = 0) {
  const { breed } = kept;
  clearTimeout(reportTimer);
  if (!breed) return;
  const later = [founders, foals, changes, fullReport];
  later.forEach((panel) => panel.expire());
  const painted = founders.show(painting("Founders", breed, 0));
  if (!await verdict.show((ask) => judge(breed, ask))) return;
  if (byId("odds").ariaBusy === "true") byId("bench").classList.add("unread");
  if (byId("bench").classList.contains("unread")) return later.forEach((panel) => panel.put());
  await Promise.all([painted, foals.show(painting("Their foals", breed, 1))]);
  if (breed !== kept.breed) return;
  reportTimer = setTimeout(showReport, reportDelay);
  await changes.show((ask) => compare(breed, ask));
  await nameWeights();
}

/** @param {string} source the field that was edited, which must not be redrawn under the cursor */
function display(source = "") {
  const { breed, history } = kept;
  byId("bench").hidden = !breed;
  listPools();
  if (!breed) return;
  byId("breed-name").textContent = breed.name;
  field("undo").disabled = history.length === 0;
  field("revert").disabled = breed.text === breed.original || !breed.original;
  editor.open(breed.name, breed.text);
  if (!source.startsWith("weight")) showWeights(() => kept.breed?.text ?? "", edit);
  if (source !== "design") designed.put();
  refresh(source ? REPORT_DELAY_MS : 0);
}

/** Keys typed into one field in a burst are undone together. */
let lastEdit = { source: "", time: 0 };

/** @param {Breed} breed @param {string} source */
function change(breed, source = "") {
  const goesOn = source !== "" && source !== "design" && source === lastEdit.source && Date.now() - lastEdit.time < 2000;
  lastEdit = { source, time: Date.now() };
  if (kept.breed && !goesOn) keep("history", [...kept.history, kept.breed].slice(-MOST_UNDONE));
  keep("breed", breed);
  display(source);
}

/** @param {string} text @param {string} source */
function edit(text, source) {
  // What is pasted into an empty editor is the file as it was.
  if (kept.breed) change({ ...kept.breed, text, original: kept.breed.original || (text.trim().endsWith("}") ? text : "") }, source);
}

/** @param {string} name @param {string} text */
export function openBreed(name, text) {
  opening.put();
  change({ name: name.endsWith(".json") ? name : `${stem(name)}.json`, text, original: text });
}

/** @param {Given[]} files */
export function takeBreeds(files) {
  const [file] = files;
  if (!file || files.length > 1) throw new Error("Give one breed file at a time.");
  openBreed(file.name, textOf(file));
}

/** @param {[string, string][]} gameBreeds names and ids */
export function listBreeds(gameBreeds) {
  const ours = Object.entries(examples).filter(([path]) => path.startsWith("breeds/"));
  byId("breed-choice").replaceChildren(new Option("Start from a breed…", ""),
    ...optionGroups({ Ours: ours.map(([path, text]) => [JSON.parse(text).name, path]), "Your game's": gameBreeds }));
}

/** @param {Ask} ask */
async function design(ask) {
  const { breed } = kept;
  const wants = targets.values.filter(({ selector, share }) => selector || share).map(({ selector, relation, share }) => {
    if (!selector || !share) throw new Error("Each target needs both its horses and its per cent.");
    return `--want=${selector} ${relation} ${share}%`;
  });
  const options = Object.entries({ "want-healthy": "--want=healthy", "want-true-size": "--true-size", "want-nearest": "--nearest" })
    .filter(([id]) => field(id).checked).map(([, option]) => option);
  if (!breed || [...wants, ...options].every((option) => option === "--nearest")) throw new Error("Choose some horses, and the share of them that you want.");
  const output = `new-${breed.name}`;
  const answer = await ask(["design", breed.name, ...wants, ...options, "-o", output], breedFile());
  const text = answer.written[output];
  if (text) edit(String(text), "design");
  const [first, ...rest] = sections(answer);
  return [...first ? [plain(first)] : [], make("p", {}, make("b", {}, text ? "The breed now has these weights." : "The breed was left as it is.")),
    ...rest.filter(({ title }) => title === "What changes" && text).map(plain)];
}

field("breed-choice").addEventListener("change", () => {
  const choice = field("breed-choice").value;
  const example = choice.startsWith("breeds/") && examples[choice];
  if (example) return openBreed(baseName(choice), example);
  if (!choice) return;
  opening.show(async (ask) => {
    const { written } = await ask(["breeds", choice, "-o", "breed.json"]);
    openBreed(`${choice.replaceAll(/[^\w]/g, "_")}.json`, String(written["breed.json"]));
    return [];
  });
});
field("breed-choice").addEventListener("blur", () => (field("breed-choice").value = ""));
byId("breed-paste").addEventListener("click", () => {
  openBreed("breed.json", "");
  editor.goTo(1);
});
byId("undo").addEventListener("click", () => {
  keep("breed", kept.history.at(-1) ?? kept.breed);
  keep("history", kept.history.slice(0, -1));
  lastEdit.source = "";
  display();
});
byId("revert").addEventListener("click", () => kept.breed && change({ ...kept.breed, text: kept.breed.original }));
byId("breed-download").addEventListener("click", () => kept.breed && download(kept.breed.name, kept.breed.text));
byId("publish").addEventListener("click", () => opening.show(async (ask) => {
  const name = `${stem(kept.breed?.name ?? "")}-for-players.html`;
  const answer = await ask(["publish", kept.breed?.name ?? "", "-o", name], breedFile());
  if (!answer.written[name]) return whole(answer);
  download(name, answer.written[name]);
  return [];
}));
for (const id of ["report-herds", "report-genes"]) byId(id).addEventListener("change", showReport);
onSubmit("design", () => designed.show(design));
listBreeds([]);
display();
