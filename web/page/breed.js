// Check a breed, change it, and see what follows.
import { fold, lead, paintedHorses, plain, report, sections, warnings, whole } from "./answer.js";
import { button, byId, capitalised, download, field, make, onSubmit, optionGroups, say } from "./dom.js";
import { Editor, quotedLine } from "./editor.js";
import { baseName, breedFile, examples, stem, textOf } from "./files.js";
import { Panel, Refusal } from "./panel.js";
import { listPools } from "./pools.js";
import { Rows } from "./rows.js";
import { keep, kept, onChange, onChangeElsewhere } from "./store.js";
import { forgetGenes, nameWeights, showWeights } from "./weights.js";

const MOST_UNDONE = 200;
const REPORT_DELAY_MS = 500;

const verdict = new Panel("verdict"), founders = new Panel("founders"), foals = new Panel("foals"), changes = new Panel("changes");
const fullReport = new Panel("breed-report"), designed = new Panel("designed"), opening = new Panel("opening");
const editor = new Editor("breed-text", (text) => edit(text, "text"));
const targets = new Rows("targets", "target", "add-target");

/** @param {Breed} breed @param {Ask} ask */
async function judge({ name, text }, ask) {
  if (!text.trim()) return [make("p", {}, "Paste the text of a breed file.")];
  const answer = await ask(["validate", name, "--founders", "0", "--painted", "0"], breedFile())
    .catch((error) => error instanceof Refusal && error.answer?.findings.length ? error.answer : Promise.reject(error));
  const loads = answer.pools.every((pool) => pool.game_loads);
  const read = answer.pools.length === 1 && answer.pools[0]?.loaded;
  // The mark and the faults above them say whether it loads.
  const summary = answer.summary.filter(({ text }) => !/^The game will (load the file|not load .* as written)/.test(text ?? ""));
  const [first, ...rest] = read ? sections({ ...answer, summary }) : [];
  const findings = answer.findings.map(({ severity, code, message, where }) => ({ severity, content: [make("p", { className: severity }, capitalised(message)),
    // The mark cannot be seen in the editor.
    ...code === "byte-order-mark" ? [button("Remove the mark", () => edit(text.slice(1), ""))] : quotedLine(where ?? "", breedFile())] }));
  const faults = findings.filter(({ severity }) => severity === "fault").flatMap(({ content }) => content);
  const remarks = findings.filter(({ severity }) => severity !== "fault" && read).flatMap(({ content }) => content);
  const tables = rest.filter(({ title }) => !title.startsWith("Findings"));
  say(byId("odds"), [...tables.filter(({ title }) => title === "Colours").map(plain), ...tables.filter(({ title }) => title !== "Colours").map(fold)]);
  const card = lead({ title: first?.title ?? "", content: [
    make("p", { className: loads ? "loads" : "loads not" }, loads ? "✓ Loads in the game" : "✗ Does not load in the game"),
    ...faults, ...first?.content ?? [], ...remarks] });
  card.classList.toggle("of-a-breed", Boolean(read));
  return [...warnings(answer), card];
}

/** @param {string} title @param {Breed} breed @param {number} generation @returns {(ask: Ask) => Promise<Content[]>} */
const painting = (title, { name }, generation) => async (ask) => {
  // Every breed gets the same draws, and seed 1's give all eight horses a marking that half of a breed has.
  const answer = await ask(["paint", "--pool", name, "--generation", String(generation), "--count", "8", "--scale", "4", "--seed", "3", "-o", "horses/"], breedFile());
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

/** @param {Ask} ask */
async function writeReport(ask) {
  const name = kept.breed?.name ?? "";
  const args = field("report-herds").checked ? ["run", name, "--seed", "1", "-o", `${stem(name)}.h5`] : ["validate", name, "--report", `${stem(name)}.html`];
  return report(await ask(args, breedFile()));
}

/** The quickest answers go first, since a phone may have few cores. @param {Breed} breed @param {number} reportDelay */
async function refresh(breed, reportDelay) {
  const firstPainted = founders.show(painting("Founders", breed, 0));
  const judged = verdict.show((ask) => judge(breed, ask));
  const painted = Promise.all([firstPainted, foals.show((ask) => judged.then(() => painting("Their foals", breed, 1)(ask)))]);
  const paused = painted.then(() => new Promise((resume) => setTimeout(resume, reportDelay)));
  fullReport.show((ask) => paused.then(() => writeReport(ask)));
  await changes.show((ask) => painted.then(() => compare(breed, ask)));
  if (breed === kept.breed) await nameWeights();
}

/** @param {string} source the field that was edited, which must not be redrawn under the cursor */
function display(source = "") {
  const { breed, history, undone } = kept;
  byId("bench").hidden = !breed;
  listPools();
  if (!breed) return;
  byId("breed-name").textContent = breed.name;
  field("undo").disabled = history.length === 0;
  field("redo").disabled = undone.length === 0;
  field("revert").disabled = breed.text === breed.original || !breed.original;
  editor.open(breed.name, breed.text);
  if (!source.startsWith("weight")) showWeights(() => kept.breed?.text ?? "", edit);
  if (source !== "design") designed.put();
  refresh(breed, source ? REPORT_DELAY_MS : 0);
}

/** Keys typed into one field in a burst are undone together. */
let lastEdit = { source: "", time: 0 };

/** @param {Breed} breed @param {string} source */
function change(breed, source = "") {
  const goesOn = source !== "" && source !== "design" && source === lastEdit.source && Date.now() - lastEdit.time < 2000;
  lastEdit = { source, time: Date.now() };
  if (kept.breed && !goesOn) keep("history", [...kept.history, kept.breed].slice(-MOST_UNDONE));
  if (kept.undone.length > 0) keep("undone", []);
  keep("breed", breed);
  display(source);
}

/** Undoes or redoes one change. @param {"history" | "undone"} from @param {"history" | "undone"} to */
function step(from, to) {
  const breed = kept[from].at(-1);
  if (!breed || !kept.breed) return;
  keep(to, [...kept[to], kept.breed]);
  keep(from, kept[from].slice(0, -1));
  keep("breed", breed);
  lastEdit.source = "";
  display();
}

/** @param {string} text @param {string} source */
function edit(text, source) {
  // What is pasted into an empty editor is the file as it was.
  if (kept.breed) change({ ...kept.breed, text, original: kept.breed.original || (text.trim().endsWith("}") ? text : "") }, source);
}

/** @param {string} name @param {string} text */
export function openBreed(name, text) {
  opening.put();
  change({ name: name.replace(/(\.json|\.txt)*$/i, ".json"), text, original: text });
  if (!text.trim()) editor.goTo(1);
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
byId("breed-paste").addEventListener("click", () => openBreed("breed.json", ""));
byId("undo").addEventListener("click", () => step("history", "undone"));
byId("redo").addEventListener("click", () => step("undone", "history"));
byId("revert").addEventListener("click", () => kept.breed && change({ ...kept.breed, text: kept.breed.original }));
byId("breed-download").addEventListener("click", () => kept.breed && download(kept.breed.name, kept.breed.text));
byId("publish").addEventListener("click", () => opening.show(async (ask) => {
  const name = `${stem(kept.breed?.name ?? "")}-for-players.html`;
  const answer = await ask(["publish", kept.breed?.name ?? "", "-o", name], breedFile());
  if (!answer.written[name]) return whole(answer);
  download(name, answer.written[name]);
  return [];
}));
for (const id of ["report-herds", "report-genes"]) byId(id).addEventListener("change", () => kept.breed && fullReport.show(writeReport));
onSubmit("design", async () => {
  await designed.show(design);
  // The column scrolls by itself, and the answer would often lie below its end.
  designed.element.scrollIntoView({ block: "nearest" });
});
byId("design").addEventListener("input", designed.outdate);
onChangeElsewhere(["breed"], () => display());
onChange(["game"], () => {
  forgetGenes();
  display();
});
listBreeds([]);
display();
