/** Files by their paths. */
type Files = Record<string, string | Uint8Array<ArrayBuffer>>;
type Job = { module: WebAssembly.Module; args: string[]; files: Files };
type Outcome = { status: number; stdout: string; stderr: string; files: Files };

declare var herdsim: { run: typeof import("./run.js").run };

/** What the worker uses of emscripten's loader. */
interface MemoryDisk {
  chdir(path: string): void;
  isDir(mode: number): boolean;
  mkdir(path: string): void;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  stat(path: string): { mode: number; mtime: Date };
  utime(path: string, read: number, written: number): void;
  writeFile(path: string, content: Files[string], options: { canOwn: boolean }): void;
}

declare function loadProgram(settings: {
  thisProgram: string;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  onProgress(done: number): void;
  printErr(line: string): void;
  quit(status: number, reason: Error): void;
}): Promise<{ FS: MemoryDisk; callMain(args: string[]): void }>;
