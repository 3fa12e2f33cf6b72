// Small tools for the page. Text goes in as text, never as markup.
import { withoutOptions } from "./advice.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...Content} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** An input, a select or a button. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} selector @param {ParentNode} within */
export const fields = (selector, within = document) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} text @param {() => unknown} onclick */
export const button = (text, onclick) => make("button", { type: "button", onclick }, text);

/** @param {string} id @param {() => unknown} act */
export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/** Tells the page of a field that a script changed. @param {HTMLElement} input */
export const announce = (input) => input.dispatchEvent(new Event("change", { bubbles: true }));

/** Groups of a select's options, by their labels; empty ones are left out. @param {Record<string, [string, string][]>} groups */
export const optionGroups = (groups) => Object.entries(groups).filter(([, options]) => options.length > 0)
  .map(([label, options]) => make("optgroup", { label }, ...options.map(([text, value]) => new Option(text, value))));

/** @param {string} name @param {Files[string]} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A message may open with a file's name or an allele, whose case matters. @param {string} message */
export const capitalised = (message) => message.replace(/^(?:the|this|there|an|no|it) /, (word) => word.charAt(0).toUpperCase() + word.slice(1));

// A whole command, to be typed elsewhere, keeps its options.
const OPTION = /(?<=^|[ (])(?<!(?:^ +herdsim |herdsim \w+ (?=--)).*)(--[a-z-]+)(?: PATH)?/gm;
const GAME_FOLDER = /(?<=^|\s)game\/(?:mods|phc(?:\/genes)?)\//g;

/** In what the program said, puts a job's control in place of each option that has one. @param {HTMLElement} said @param {string} job */
export function nameControls(said, job) {
  const texts = document.createTreeWalker(said, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    if (text.parentElement?.matches("pre, code, script, h2")) continue;
    text.nodeValue = withoutOptions(text.nodeValue ?? "").replace(GAME_FOLDER, "").replace(OPTION, (written, option) => {
      const control = document.querySelector(`:is(nav, #${job}) [data-option~="${option}"]`);
      return control ? `“${control.firstChild?.nodeValue ?? control.textContent?.trim()}”` : written;
    });
  }
}

/** @param {HTMLElement} place @param {Content[]} content */
export function say(place, content) {
  place.replaceChildren(...content);
  nameControls(place, place.closest("section")?.id ?? place.id);
}

/** @param {...Content} content */
export function notify(...content) {
  say(byId("notice"), content);
  if (content.length > 0) byId("notice").scrollIntoView({ block: "nearest" });
}
/** @param {string} text */
export const fault = (text) => make("p", { className: "fault", role: "alert" }, text);
