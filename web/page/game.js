// The reader's own game: its jar, gene files and settings.
import { report, warnings, whole } from "./answer.js";
import { listBreeds } from "./breed.js";
import { byId, field, fields, make, onSubmit } from "./dom.js";
import { listFiles } from "./files.js";
import { ask as askNow, gameHas, Panel } from "./panel.js";
import { setLooks } from "./picker.js";
import { listPools } from "./pools.js";
import { keep, kept, onChange } from "./store.js";

const SETTINGS = ["server.toml", "breed-spawning.toml"];
const loaded = new Panel("loaded"), lookedUp = new Panel("looked-up");

/** @param {string} id @param {[string, string][]} options */
const offer = (id, options) => byId(id).replaceChildren(new Option("Choose…", ""), ...options.map(([text, value]) => new Option(text, value)));

/** Fills every list that depends on the game. @param {Ask} ask */
async function load(ask) {
  const hasJar = gameHas("mods");
  fields("[data-needs-jar]").forEach((part) => (part.hidden = !hasJar));
  const { looks } = await ask(["genes", "look"]);
  setLooks(looks);
  const [game, atlas] = hasJar ? await Promise.all([ask(["breeds"]), ask(["biome"])]) : [];
  /** @type {[string, string][]} */
  const breeds = (game?.breeds ?? []).map(({ name, id }) => [name, id]);
  breeds.sort(([a], [b]) => a.localeCompare(b));
  listBreeds(breeds);
  listPools(breeds);
  const known = await ask(["genes"]);
  offer("gene", known.genes.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ name, key }) => [name, key]));
  offer("biome", (atlas?.biomes ?? []).map(({ biome }) => [biome.replace("minecraft:", "").replaceAll("_", " "), biome]));
  const unused = Object.keys(kept.game).some((path) => path.endsWith(".toml")) ? [make("p", { className: "warning" }, "The settings count only with the jar.")] : [];
  if (!game) return [...warnings(known), ...unused, make("p", {}, `Without the jar, this page knows ${known.genes.length} genes, and none of the game's breeds or biomes.`)];
  return [...warnings(game), make("p", { className: "lead" }, `Horse Genetics ${game.game.version ?? ""} is loaded, with ${breeds.length} breeds, ${known.genes.length} genes ` +
    `and ${atlas?.biomes.length} biomes. Every job on this page now uses it. Its breeds are under “Start from a breed”.`)];
}

export function loadGame() {
  listFiles("game");
  return loaded.show(load);
}

onChange(["game"], () => {
  lookedUp.put();
  listBreeds([]);
  listPools([]);
  loadGame();
});

/** Where a game keeps such a file, if it is the jar, a settings file or a gene file. @param {Given} file */
export function gameFolder({ name, bytes }) {
  if (/\.jar$/i.test(name)) return "mods";
  if (/\.toml$/i.test(name)) return "phc";
  return /\.json$/i.test(name) && /"(alleles|expressions)"\s*:/.test(new TextDecoder().decode(bytes)) ? "phc/genes" : null;
}

/** @param {Given[]} files */
export async function takeGame(files) {
  const stray = files.find((file) => gameFolder(file) === "phc" && !SETTINGS.includes(file.name));
  if (stray) throw new Error(`${stray.name} is not one of the settings files that count: those are named ${SETTINGS.join(" and ")}.`);
  const given = Object.fromEntries(files.map((file) => [`game/${gameFolder(file)}/${file.name}`, file.bytes]));
  const isReplaced = (/** @type {string} */ path) => path.startsWith("game/mods/") && gameHas("mods", given);
  const changed = () => ({ ...Object.fromEntries(Object.entries(kept.game).filter(([path]) => !isReplaced(path))), ...given });
  // A game that cannot be read would stop every job, so it is not taken.
  await askNow(["genes", "sex"], {}, { game: changed() });
  keep("game", changed());
}

/** The look-ups share a panel, so only the list that it answers keeps its choice. @param {string} id @param {(ask: Ask) => Promise<Content[]>} work */
function lookUp(id, work) {
  for (const list of ["gene", "biome"]) if (list !== id) field(list).value = "";
  return field(id).value === "" && id !== "audit" ? lookedUp.put() : lookedUp.show(work);
}

byId("gene").addEventListener("change", () => lookUp("gene", async (ask) => whole(await ask(["genes", field("gene").value]))));
byId("biome").addEventListener("change", () => lookUp("biome", async (ask) => report(await ask(["biome", field("biome").value, "--all", "--report", "biome.html"]))));
onSubmit("find-form", () => lookUp("find", async (ask) => whole(await ask(["biome", `--find=${field("find").value}`, "--all"]))));
byId("find").addEventListener("input", () => lookedUp.put());
byId("audit").addEventListener("click", () => lookUp("audit", async (ask) => report(await ask(["validate", "--founders", "0", "--report", "game.html"]))));
