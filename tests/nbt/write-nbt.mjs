// Reads {path: content} as JSON, and writes each as Minecraft does, with NBTify. A number is an
// int, and {"$byte": 1}, {"$long": 1}, {"$double": 1} and {"$ints": [1]} are what they say.
import { readFileSync, writeFileSync } from "node:fs";
import { Int8, Int32, write } from "nbtify";

const makers = { $byte: (n) => new Int8(n), $long: BigInt, $double: Number, $ints: (n) => new Int32Array(n) };

function tag(value) {
  if (typeof value !== "object") return typeof value === "number" ? new Int32(value) : value;
  if (Array.isArray(value)) return value.map(tag);
  const entries = Object.entries(value);
  const make = makers[entries[0]?.[0]];
  return make ? make(entries[0][1]) : Object.fromEntries(entries.map(([key, inner]) => [key, tag(inner)]));
}

for (const [path, content] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  writeFileSync(path, await write(tag(content), { rootName: "", endian: "big", compression: "gzip" }));
}
