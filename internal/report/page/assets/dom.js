// The data that view.go writes, and the only ways in which text enters the document.

/**
 * @typedef {{text: string, options?: string[], gold: string, unit?: string}} Question
 * @typedef {{q: number, id: string, answer: ?string, correct: ?boolean, repeat?: number, seed?: string}} Attempt
 * @typedef {{name: string, colour: number, settings: string[][], charts: Chart[], shares: Record<number, number>,
 *   attempts: Attempt[], firstPack: number}} Run
 * @typedef {{run: number, baseline: number, difference: number, ci95: number[], verdict: string,
 *   mayBeChance: boolean, sentences: Record<string, string>}} Comparison
 * @typedef {{title: string, runs: number[], tables: Record<string, string[][]>, charts: Record<string, ?Chart>,
 *   languages: ?string[][], categories: ?string[][], comparisons: Comparison[], warnings: string[]}} Group
 * @typedef {{cost: string, axes: {name: string, unit: string, note: string}[], groups: Group[], runs: Run[],
 *   questions: Question[], packSize: number, manyNote: string, advice: ?string[]}} View
 * @typedef {Node | string | false | null | undefined} Child
 */

/** @type {View} */
const view = JSON.parse(byId("view").textContent ?? "");

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function select(id) {
  return /** @type {HTMLSelectElement} */ (byId(id));
}

/** @param {string} id */
function input(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Spells out the characters that would hide or reorder text, as the terminal's report does.
 * @param {string} text
 */
function plain(text) {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"));
}

/**
 * Replaces an element's children. Strings become text, and empty children are left out.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
function fill(element, children) {
  element.replaceChildren();
  for (const child of children) {
    if (child) element.append(typeof child === "string" ? plain(child) : child);
  }
  return element;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {Child[]} children
 */
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  return fill(element, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, children);
}

/**
 * @param {string} id a select's
 * @param {[string | number, string][]} choices values and their labels
 */
function offer(id, choices) {
  fill(select(id), choices.map(([value, label]) => new Option(plain(label), String(value))));
}

/**
 * @param {number[]} runs
 * @returns {[number, string][]}
 */
function runChoices(runs) {
  return runs.map((run) => [run, `${run + 1}  ${view.runs[run].name}`]);
}

