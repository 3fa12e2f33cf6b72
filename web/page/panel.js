// A place on the page where one job at a time shows its progress, and then its answer or its error.
import { run } from "../run.js";
import { button, byId, capitalised, fault, make, say } from "./dom.js";
import { quotedLine } from "./editor.js";
import { kept } from "./store.js";

export class Refusal extends Error {
  /** @param {Outcome} outcome @param {Files} files */
  constructor({ status, stderr, stdout }, files) {
    super(stderr.replaceAll(/^herdsim: /gm, "").trim());
    this.files = files;
    /** What the command could say all the same. @type {Answer | null} */
    this.answer = status === 2 && stdout ? JSON.parse(stdout) : null;
  }
}

/** @param {string} folder @param {Files} game */
export const gameHas = (folder, game = kept.game) => Object.keys(game).some((path) => path.startsWith(`game/${folder}/`));

/**
 * A command's answer, in the game that was dropped. Throws a Refusal for bad input.
 * @param {string[]} args @param {Files} files @param {Parameters<typeof run>[2] & {game?: Files}} [options]
 * @returns {Promise<Answer>}
 */
export async function ask(args, files = {}, { game = kept.game, ...options } = {}) {
  const inGame = gameHas("mods", game) ? ["--game", "game"] : gameHas("phc/genes", game) ? ["--genes", "game/phc/genes"] : [];
  const all = { ...game, ...files };
  const outcome = await run([...args, ...inGame, "--json"], all, options);
  if (outcome.status > 1) throw new Refusal(outcome, all);
  return { ...JSON.parse(outcome.stdout), written: outcome.files };
}

/** @param {unknown} error @returns {Content[]} */
export function explain(error) {
  const text = error instanceof Error ? error.message : String(error);
  return [fault(capitalised(text)), ...error instanceof Refusal ? quotedLine(text, error.files) : []];
}

export class Panel {
  #job = new AbortController();
  #progress = make("progress", { ariaLabel: "Progress" });
  #shown = make("div");
  #again = () => {};
  #outdated = make("p", { className: "row outdated", hidden: true }, "This answer is from before your last change.",
    button("Work it out again", () => this.#again()));

  /** @param {string} id */
  constructor(id) {
    this.element = byId(id);
    const stop = button("Stop", () => this.put(make("p", { className: "row" }, "Stopped.", button("Try again", () => this.#again()))));
    this.element.append(make("div", { className: "working" }, this.#progress, stop), this.#outdated, this.#shown);
  }

  /** Marks the answer that is shown, or on its way, as one to an earlier question. A long run is left to finish. */
  outdate = () => void (this.#outdated.hidden = this.element.ariaBusy !== "true" && !this.#shown.hasChildNodes());

  /** Stops the job, and shows this. @param {...Content} content */
  put(...content) {
    this.#job.abort();
    this.element.ariaBusy = "false";
    this.#outdated.hidden ||= content.length === 0;
    say(this.#shown, content);
  }

  /** Starts a job in place of the last. @param {(ask: Ask) => Promise<Content[]>} work */
  async show(work) {
    this.#job.abort();
    this.#progress.removeAttribute("value");
    this.element.ariaBusy = "true";
    this.#outdated.hidden = true;
    this.#again = () => this.show(work);
    const { signal } = (this.#job = new AbortController());
    const onProgress = (/** @type {number} */ done) => void (this.#progress.value = done);
    const content = await work((args, files) => ask(args, files, { signal, onProgress })).catch(explain);
    if (!signal.aborted) this.put(...content);
  }
}
