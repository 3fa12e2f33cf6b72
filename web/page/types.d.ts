type Content = Node | string;
type Row = Record<string, string>;
type Given = { name: string; bytes: Uint8Array<ArrayBuffer> };
type Breed = { name: string; text: string; original: string };
type Section = { title: string; content: HTMLElement[] };
/** A gene's pairs in a breed file. Each weight is its number among the file's weights. */
type PairList = { key: string; strain: string; pairs: { pair: string; weight: number }[] };
type Ask = (args: string[], files?: Files) => Promise<Answer>;

type Kept = {
  fields: Record<string, string | boolean>;
  rows: Record<string, Row[]>;
  breed: Breed | null;
  history: Breed[];
  undone: Breed[];
  game: Files;
  stable: Files;
  /** The reader's scenarios, and the files that they name. */
  own: Files;
  scenario: string;
};

// What the page reads of the commands' JSON. Each command gives only some of it.
type Part = { kind: "heading" | "sentence" | "item" | "table"; text?: string; columns?: string[]; rows?: string[][] };
type Finding = { severity: string; code: string; where: string | null; message: string };
type Look = { name: string; kind: string; gene: string; selector: string };
type Gene = { key: string; name: string; outcomes: { id: string; name: string; pairs?: string[] }[] };
type Answer = {
  written: Files;
  summary: Part[];
  warnings: Finding[];
  report: string;
  game: { version: string | null };
  findings: Finding[];
  pools: { loaded: boolean; game_loads: boolean }[];
  pictures: { file: string; look: string; caption: string | null }[];
  looks: Look[];
  genes: Gene[];
  breeds: { id: string; name: string }[];
  biomes: { biome: string }[];
};
