// Cross two horses that are known by their looks.
import { paintedHorses, whole } from "./answer.js";
import { byId, field, make, onSubmit } from "./dom.js";
import { breedFile } from "./files.js";
import { Panel } from "./panel.js";
import { chosenPool } from "./pools.js";
import { onChange } from "./store.js";

const crossed = new Panel("crossed");
const parents = [{ id: "dam", sex: "mare" }, { id: "sire", sex: "stallion" }].map((parent) => ({ ...parent, picture: new Panel(`${parent.id}-picture`) }));

export function showCross() {
  if (byId("cross").hidden) return;
  const pool = ["--pool", chosenPool("cross-pool"), "--seed", "1", "-o", "horses/"];
  const horses = parents.map(({ id, sex }) => `${sex} ${field(id).value}`);
  const want = field("cross-want").value.trim();
  const options = [...want ? [`--want=${want}`] : [], ...field("cross-all").checked ? ["--all"] : []];
  parents.forEach(({ picture }, i) => picture.show((ask) =>
    // The cross says what is wrong with a parent.
    ask(["paint", horses[i] ?? "", ...pool, "--scale", "5"], breedFile()).then((answer) => [paintedHorses(answer)], () => [])));
  crossed.show(async (ask) => {
    const answer = await ask(["cross", ...horses, ...options, ...pool, "--scale", "5"], breedFile());
    return [make("h2", {}, "Their foals"), paintedHorses(answer), ...whole(answer)];
  });
}

onSubmit("cross-form", showCross);
byId("cross-form").addEventListener("change", showCross);
byId("cross-form").addEventListener("input", crossed.outdate);
onChange(["breed", "game"], showCross);
