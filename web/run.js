// herdsim.run: the command line, in workers.

/** The text of an element that web/pack.py filled. @param {string} id */
export const packed = (id) => document.getElementById(id)?.textContent ?? "";

const workerUrl = URL.createObjectURL(new Blob([packed("worker")], { type: "text/javascript" }));
const gzipped = Uint8Array.from(atob(packed("program")), (letter) => letter.charCodeAt(0));
const compiled = WebAssembly.compileStreaming(new Response(
  new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")),
  { headers: { "Content-Type": "application/wasm" } }));

/** A job that is stopped may run this long, since most end sooner than a new worker would start. */
const QUICK_MS = 250;
const MOST_WORKERS = Math.min(Math.max(navigator.hardwareConcurrency, 3), 4);
/** A place for each worker, empty until it is needed. @type {(Worker | null)[]} */
const idle = Array(MOST_WORKERS).fill(null);
/** @type {((worker: Worker | null) => void)[]} */
const waiting = [];

/** @returns {Promise<Worker | null>} */
const takeWorker = () => new Promise((give) => idle.length > 0 ? give(idle.pop() ?? null) : waiting.push(give));
/** @param {Worker | null} worker */
const returnWorker = (worker) => (waiting.shift() ?? ((free) => idle.push(free)))(worker);

/**
 * Runs `herdsim ARGS...` in a folder that holds `files`. The outcome's files are those that it wrote.
 * @param {string[]} args
 * @param {Files} [files]
 * @param {{signal?: AbortSignal, onProgress?: (done: number) => void}} [options]
 * @returns {Promise<Outcome>}
 */
export async function run(args, files = {}, { signal, onProgress } = {}) {
  const module = await compiled;
  /** @type {Worker | null} */
  let held = await takeWorker();
  const ended = new AbortController();
  try {
    signal?.throwIfAborted();
    const worker = (held ??= new Worker(workerUrl));
    const quickUntil = performance.now() + QUICK_MS;
    const outcome = await new Promise((resolve, reject) => {
      /** The program never pauses to hear a message, so its worker goes. @param {unknown} reason */
      const stop = (reason) => {
        if (ended.signal.aborted) return;
        worker.terminate();
        held = null;
        reject(reason);
      };
      const untilEnded = { signal: ended.signal };
      signal?.addEventListener("abort", () => setTimeout(stop, Math.max(0, quickUntil - performance.now()), signal.reason), untilEnded);
      worker.addEventListener("error", (event) => stop(new Error(event.message)), untilEnded);
      worker.addEventListener("message", ({ data }) => typeof data === "number" ? onProgress?.(data) : resolve(data), untilEnded);
      worker.postMessage({ module, args: args.map(String), files });
    });
    signal?.throwIfAborted();
    return outcome;
  } finally {
    ended.abort();
    returnWorker(held);
  }
}

globalThis.herdsim = { run };
