// The lists from which a pool is chosen: the wild, the breed that is open, or one of the game's.
import { announce, field, fields, optionGroups } from "./dom.js";
import { kept, onChangeElsewhere } from "./store.js";

/** Stands for whichever breed is open. No breed's id has a space. */
const OPEN_BREED = "open breed";
/** @param {string} id of a list */
export const chosenPool = (id) => field(id).value === OPEN_BREED ? kept.breed?.name ?? "" : field(id).value;

/** The names and ids of the game's breeds. @type {[string, string][]} */
let gameBreeds = [];

/** @param {[string, string][]} [breeds] */
export function listPools(breeds = gameBreeds) {
  gameBreeds = breeds;
  for (const list of fields("[data-pools]")) {
    const before = list.value;
    list.replaceChildren(new Option("wild horses of no breed (Feral Mixed)", "wild"),
      ...optionGroups({ "Your breed": kept.breed ? [[kept.breed.name, OPEN_BREED]] : [], "Your game's breeds": breeds }));
    list.value = String(kept.fields[list.id]);
    list.value ||= "wild";
    if (before && list.value !== before) announce(list);
  }
}

onChangeElsewhere(["fields"], () => listPools());
