// Shows one job at a time, and hands each file that is dropped, picked or pasted to its job.
import { openBreed, takeBreeds } from "./breed.js";
import { showCross } from "./cross.js";
import { byId, fields, notify } from "./dom.js";
import { read } from "./files.js";
import { gameFolder, loadGame, takeGame } from "./game.js";
import { explain } from "./panel.js";
import { addPickers } from "./picker.js";
import { isScenario, takeScenarios } from "./scenario.js";
import { takeHorses } from "./stable.js";
import { forget, kept } from "./store.js";

const takers = { breed: takeBreeds, stable: takeHorses, scenario: takeScenarios };
const links = [...document.querySelectorAll("nav a")].map((link) => /** @type {HTMLAnchorElement} */ (link));
const currentJob = () => links.find(({ hash }) => hash === location.hash)?.hash.slice(1) ?? "breed";

function showJob() {
  const job = currentJob();
  for (const link of links) {
    byId(link.hash.slice(1)).hidden = link.hash !== `#${job}`;
    link.ariaCurrent = link.hash === `#${job}` ? "page" : null;
  }
  showCross();
}

/** A file's kind says where it belongs; JSON can be a breed or a horse, so it stays where it was dropped. @param {string[]} names */
function jobFor(names) {
  const job = currentJob();
  if (names.some(isScenario) || job === "scenario") return "scenario";
  if (names.some((name) => /\.(csv|tsv)$/i.test(name)) || job === "stable") return "stable";
  return "breed";
}

/** @param {File[]} files */
async function take(files) {
  if (files.length === 0) return;
  notify();
  try {
    const given = await read(files);
    const ofGame = given.filter((file) => gameFolder(file)), others = given.filter((file) => !gameFolder(file));
    const job = jobFor(others.map(({ name }) => name));
    // A gene file shows its work on the breed that is open.
    const forOpenBreed = kept.breed && currentJob() === "breed" && ofGame.every(({ name }) => /\.json$/i.test(name));
    location.hash = others.length > 0 || forOpenBreed ? job : "game";
    if (ofGame.length > 0) await takeGame(ofGame);
    if (others.length > 0) takers[job](others);
  } catch (error) {
    notify(...explain(error));
  }
}

for (const input of fields("[type=file]")) {
  input.addEventListener("change", async () => {
    await take([...input.files ?? []]);
    input.value = "";
  });
}
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") take([...event.dataTransfer.files]);
  });
}
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (!clipboardData || target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
  const text = clipboardData.getData("text");
  if (clipboardData.files.length > 0) take([...clipboardData.files]);
  else if (text.trim() && currentJob() === "breed") openBreed("breed.json", text);
});
for (const link of links) link.addEventListener("click", () => notify());
addEventListener("hashchange", showJob);
byId("forget").addEventListener("click", () => confirm("Forget your breed, horses, scenarios and game?") && forget());
addPickers(document);
showJob();
loadGame();
