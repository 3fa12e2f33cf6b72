// What the page keeps over a reload, and shares with its other tabs.
import { announce, fault, fields, notify } from "./dom.js";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.addEventListener("success", () => resolve(request.result));
  request.addEventListener("error", () => reject(request.error));
});

const cannotKeep = () => notify(fault("This browser will not keep your work over a reload, so download what you need."));

/** @type {Kept} */
export const kept = { fields: {}, rows: {}, breed: null, history: [], undone: [], game: {}, stable: {}, own: {}, scenario: "small-stud.yaml" };

async function open() {
  const request = indexedDB.open("herdsim");
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore("kept"));
  const opened = await resultOf(request);
  const store = opened.transaction("kept").objectStore("kept");
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  Object.assign(kept, Object.fromEntries(keys.map((key, i) => [key, values[i]])));
  return opened;
}
const database = await open().catch(cannotKeep);

/** Each tab writes whole values, so one that had not heard of another's change would undo it. */
const otherTabs = new BroadcastChannel("herdsim");
const changes = new EventTarget();

/** @param {(keyof Kept)[]} keys @param {() => unknown} act after a change in any tab */
export const onChange = (keys, act) => keys.forEach((key) => changes.addEventListener(key, act));
/** @param {(keyof Kept)[]} keys @param {() => unknown} redraw */
export const onChangeElsewhere = (keys, redraw) => keys.forEach((key) => changes.addEventListener(`${key} elsewhere`, redraw));

otherTabs.addEventListener("message", ({ data: { key, value } }) => {
  if (!key) return location.reload();
  Object.assign(kept, { [key]: value });
  for (const type of [`${key} elsewhere`, key]) changes.dispatchEvent(new Event(type));
});

/** @template {keyof Kept} Key @param {Key} key @param {Kept[Key]} value */
export function keep(key, value) {
  if (kept[key] === value) return;
  kept[key] = value;
  const transaction = database?.transaction("kept", "readwrite");
  transaction?.addEventListener("abort", cannotKeep);
  transaction?.objectStore("kept").put(value, key);
  // Left to commit by itself, it would be dropped by a reload.
  transaction?.commit();
  otherTabs.postMessage({ key, value });
  changes.dispatchEvent(new Event(key));
}

export async function forget() {
  if (database) await resultOf(database.transaction("kept", "readwrite").objectStore("kept").clear());
  otherTabs.postMessage({});
  location.reload();
}

/** @param {HTMLInputElement} input */
const stateOf = (input) => ["checkbox", "radio"].includes(input.type) ? "checked" : "value";
function restoreFields() {
  const changed = fields("input[data-kept]").filter((input) => input.id in kept.fields && input[stateOf(input)] !== kept.fields[input.id]);
  for (const input of changed) Object.assign(input, { [stateOf(input)]: kept.fields[input.id] });
  changed.forEach(announce);
}
restoreFields();
onChangeElsewhere(["fields"], restoreFields);
const keptFields = fields("[data-kept]");
for (const input of keptFields) {
  // One radio button changes another.
  const changed = input.type === "radio" ? keptFields.filter((other) => other.name === input.name) : [input];
  input.addEventListener("input", () =>
    keep("fields", { ...kept.fields, ...Object.fromEntries(changed.map((one) => [one.id, one[stateOf(one)]])) }));
}
