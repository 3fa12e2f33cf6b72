// The lists from which a pool is chosen: the wild, the breed that is open, or one of the game's.
import { fields, optionGroups } from "./dom.js";
import { kept } from "./store.js";

/** The names and ids of the game's breeds. @type {[string, string][]} */
let gameBreeds = [];

/** @param {[string, string][]} [breeds] */
export function listPools(breeds = gameBreeds) {
  gameBreeds = breeds;
  for (const list of fields("[data-pools]")) {
    list.replaceChildren(new Option("wild horses of no breed (Feral Mixed)", "wild"),
      ...optionGroups({ "Your breed": kept.breed ? [[kept.breed.name, kept.breed.name]] : [], "Your game's breeds": breeds }));
    list.value = String(kept.fields[list.id]);
    list.value ||= "wild";
  }
}
