// Runs one command at a time, each in a fresh copy of the program, so that none sees what another left.
// The page puts emscripten's loader, which defines loadProgram, before this.

const FOLDER = "/work";
const TEXT = /\.(csv|html|json|md|svg|toml|tsv|txt|vcf|ya?ml)$/i;
const decoder = new TextDecoder();

/** @param {MemoryDisk} disk @param {string} folder @returns {string[]} */
function filesUnder(disk, folder) {
  return disk.readdir(folder).filter((name) => name !== "." && name !== "..").flatMap((name) => {
    const path = `${folder}/${name}`;
    return disk.isDir(disk.stat(path).mode) ? filesUnder(disk, path) : [path];
  });
}

/** @param {Job} job @returns {Promise<Outcome>} */
async function run({ module, args, files }) {
  let status = 3;
  let crash = "";
  const program = await loadProgram({
    thisProgram: "herdsim",
    instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive),
    onProgress: (done) => postMessage(done),
    printErr: () => {},
    quit: (code, reason) => {
      if (reason.name === "ExitStatus") status = code;
      else crash = `herdsim: the program stopped (${reason}). The job may be too large for a browser, or a file damaged.\n`;
      throw reason;
    },
  });
  const disk = program.FS;
  disk.mkdir(FOLDER);
  disk.chdir(FOLDER);
  for (const [name, content] of Object.entries(files)) {
    // The disk makes no folder by way of "..", which a URL's path does away with.
    const path = decodeURIComponent(new URL(name.split("/").map(encodeURIComponent).join("/"), `file://${FOLDER}/`).pathname);
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, content, { canOwn: true });
    disk.utime(path, 0, 0);
  }
  try {
    program.callMain(args);
  } catch {
    // `quit` has noted why.
  }
  const written = filesUnder(disk, FOLDER).filter((path) => disk.stat(path).mtime.getTime() > 0);
  return {
    status,
    stdout: decoder.decode(disk.readFile("/tmp/stdout")),
    stderr: decoder.decode(disk.readFile("/tmp/stderr")) + crash,
    files: Object.fromEntries(written.map((path) => {
      const bytes = disk.readFile(path);
      return [path.slice(FOLDER.length + 1), TEXT.test(path) ? decoder.decode(bytes) : bytes];
    })),
  };
}

addEventListener("message", (/** @type {MessageEvent<Job>} */ { data }) =>
  run(data).then(postMessage, (fault) =>
    postMessage({ status: 3, stdout: "", stderr: `herdsim: cannot hold these files (${fault.message}).\n`, files: {} })));
