// Advice that names an option for which the page has no control, put as what can be done here.

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/Say what it is with --column '.*?', or leave it out with --ignore '.*?'\./g, "Change its heading to what it holds, or remove it."],
  [/, or leave it out with --ignore \d+/g, ""],
  [/Leave it out with --ignore '.*?'\./g, "Remove it."],
  [/leave the column out with --ignore(?: '.*?'(?=\.))?/g, "remove the column"],
  [/, or say what the codes mean, as in --sex \S+ --sex \S+=mare/g, ""],
  [/, with --generation 0/g, ""],
  [/Allow for that with --max-lost, or ask/g, "Ask"],
  [/, use fewer --threads/g, ""],
];

export const withoutOptions = (/** @type {string} */ text) => REWORDINGS.reduce((said, [pattern, plain]) => said.replace(pattern, plain), text);
