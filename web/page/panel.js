// A place on the page where one job at a time shows its progress, and then its answer or its error.
import { run } from "../run.js";
import { button, byId, capitalised, fault, make } from "./dom.js";
import { quotedLine } from "./editor.js";
import { kept } from "./store.js";

export class Refusal extends Error {
  /** @param {Outcome} outcome @param {Files} files */
  constructor({ stderr, stdout }, files) {
    super(stderr.replaceAll(/^herdsim: /gm, "").trim());
    this.files = files;
    /** What the command could say all the same. @type {Answer | null} */
    this.answer = stdout ? JSON.parse(stdout) : null;
  }
}

/** @param {string} folder */
export const gameHas = (folder) => Object.keys(kept.game).some((path) => path.startsWith(`game/${folder}/`));

/**
 * A command's answer, in the game that was dropped. Throws a Refusal for bad input.
 * @param {string[]} args @param {Files} files @param {Parameters<typeof run>[2]} [options]
 * @returns {Promise<Answer>}
 */
export async function ask(args, files = {}, options = {}) {
  const game = gameHas("mods") ? ["--game", "game"] : gameHas("phc/genes") ? ["--genes", "game/phc/genes"] : [];
  const all = { ...kept.game, ...files };
  const outcome = await run([...args, ...game, "--json"], all, options);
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

  /** @param {string} id */
  constructor(id) {
    this.element = byId(id);
    const stop = button("Stop", () => this.put(make("p", { className: "row" }, "Stopped.", button("Try again", this.#again))));
    this.element.append(make("div", { className: "working" }, this.#progress, stop), this.#shown);
  }

  /** Stops the job, and leaves what is shown as out of date. */
  expire() {
    this.#job.abort();
    this.#progress.removeAttribute("value");
    this.element.ariaBusy = "true";
  }

  /** Stops the job, and shows this. @param {...Content} content */
  put(...content) {
    this.#job.abort();
    this.element.ariaBusy = "false";
    this.#shown.replaceChildren(...content);
  }

  /**
   * Starts a job in place of the last. Resolves to whether it ran to its end.
   * @param {(ask: Ask) => Promise<Content[]>} work
   */
  async show(work) {
    this.expire();
    this.#again = () => this.show(work);
    const { signal } = (this.#job = new AbortController());
    const onProgress = (/** @type {number} */ done) => void (this.#progress.value = done);
    const content = await work((args, files) => ask(args, files, { signal, onProgress })).catch(explain);
    if (signal.aborted) return false;
    this.put(...content);
    return true;
  }
}
