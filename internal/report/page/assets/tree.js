// Draws one question's search, from the data that tree.go writes.

/**
 * @typedef {{text: string, p: number, c: ?number, miscalculated?: string}} Step
 * @typedef {{answer: ?string, correct: ?boolean, error?: string}} Ending
 * @typedef {{parent: number, search?: number, fate: "chosen" | "kept" | "pruned", count: number, score: number, bound?: boolean,
 *   cutOff?: boolean, interrupted?: string, prelude?: string, steps: Step[], closing?: string, ending?: Ending}} Candidate
 * @typedef {{status: string, error?: string, nodes: Candidate[]}} Tree
 * @typedef {Candidate & {children: Branch[], height: number}} Branch
 */

/**
 * @param {Run} run
 * @param {number} attempt
 * @returns {Promise<Tree>}
 */
async function unpackTree(run, attempt) {
  const packed = JSON.parse(byId(`pack-${run.firstPack + Math.floor(attempt / view.packSize)}`).textContent ?? "");
  const bytes = Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  const trees = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  return trees[attempt % view.packSize];
}

/**
 * Links the candidates. Among siblings the chosen one comes first and the pruned ones last, each kind by how far it went.
 * @param {Tree} tree
 * @param {boolean} withPruned
 */
function rootsOf(tree, withPruned) {
  /** @type {Branch[]} */
  const branches = tree.nodes.map((node) => ({ ...node, children: [], height: 1 }));
  const fates = ["chosen", "kept", "pruned"];
  /** @type {(a: Branch, b: Branch) => number} */
  const byRank = (a, b) => fates.indexOf(a.fate) - fates.indexOf(b.fate) || b.height - a.height || b.score - a.score;
  const roots = [];
  for (const branch of branches.toReversed()) {
    branch.children.sort(byRank);
    if (branch.fate === "pruned" && !withPruned) continue;
    const parent = branches[branch.parent];
    if (parent) {
      parent.children.push(branch);
      parent.height = Math.max(parent.height, branch.height + 1);
    } else {
      roots.push(branch);
    }
  }
  return roots.sort(byRank);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {?number | undefined} c
 */
function coloured(element, c) {
  if (typeof c === "number") {
    element.classList.add(c < 0.5 ? "doubted" : "trusted");
    // The root spreads out the middle of the range, where a small model's verdicts crowd.
    element.style.setProperty("--strength", `${100 * Math.sqrt(Math.abs(2 * c - 1))}%`);
  }
  return element;
}

/** @param {Ending} ending */
function answerTag({ answer, correct, error }) {
  const [kind, sign] = correct === null ? ["", ""] : correct ? ["right", "✓ "] : ["wrong", "✗ "];
  return html("span", `tag ${kind}`, sign + (answer ?? error ?? "no answer"));
}

/**
 * @param {Branch} branch
 * @param {number} depth the number of steps before it
 */
function drawCandidate(branch, depth) {
  /** @type {(text: string) => HTMLElement} */
  const line = (text) => Object.assign(html("span", "text", text.replace(/^(\s*\n)+|\s+$/g, "").replaceAll("\r\n", "\n")), { dir: "auto" });
  const rows = branch.steps.map(({ text, p, c }, i) => {
    const confidence = coloured(html("span", "confidence", c?.toFixed(2) ?? "–"), c);
    return html("div", "step", html("span", "depth", String(depth + i + 1)), confidence, line(text), html("span", "figures", `P ${p.toFixed(2)}`));
  });
  const corrections = branch.steps.map(({ miscalculated }) => miscalculated && html("div", "aside", html("span", "tag", "corrected from"), line(miscalculated)));
  const ends = branch.children.length === 0;
  const tags = [
    branch.ending && answerTag(branch.ending),
    branch.interrupted && html("span", "tag", `stopped in a ${branch.interrupted}`),
    branch.cutOff && html("span", "tag", "cut off"),
    ends && branch.fate === "chosen" && html("span", "tag", "chosen"),
    branch.parent < 0 && branch.search ? html("span", "tag", `search ${branch.search + 1}`) : null,
  ].filter(Boolean);
  const judged = branch.steps.some((step) => step.c !== null);
  if (judged || branch.bound) rows.at(-1)?.lastElementChild?.append(`  E${branch.bound ? "≤" : " "}${branch.score.toFixed(2)}`);
  if (branch.count > 1) rows.at(-1)?.lastElementChild?.prepend(`×${branch.count}  `);
  const element = html(
    "div",
    `candidate ${branch.fate}`,
    branch.prelude && html("div", "aside", html("span", "tag", "first turn"), line(branch.prelude)),
    ...rows.flatMap((row, i) => [row, corrections[i]]),
    (branch.closing || tags.length > 0) && html("div", "aside", branch.closing && line(branch.closing), ...tags),
  );
  return Object.assign(element, { tabIndex: -1 });
}

/**
 * Lists siblings and all below them. The first goes on at this indentation, so that a deep
 * tree stays narrow; each other one branches off beside it, and is listed after all of it.
 * @param {Branch[]} siblings
 * @param {number} depth
 * @param {Map<Branch, HTMLElement>} drawn
 * @returns {HTMLElement[]}
 */
function drawOutline([first, ...others], depth, drawn) {
  if (!first) return [];
  const element = drawCandidate(first, depth);
  drawn.set(first, element);
  const below = drawOutline(first.children, depth + first.steps.length, drawn);
  const [leaves, long] = [others.filter(isShort), others.filter((branch) => !isShort(branch))];
  /** @type {(branch: Branch) => HTMLElement} */
  const fork = (branch) => html("div", `fork ${branch.fate}`, ...drawOutline([branch], depth, drawn));
  return [element, ...leaves.map(fork), ...below, ...long.map(fork)];
}

/** @param {Branch} branch */
function isShort(branch) {
  return branch.children.length === 0 && branch.steps.length <= 1;
}

/**
 * Draws the tree's shape, a dot for each step. A click on one leads to its text.
 * @param {Branch[]} roots
 * @param {Map<Branch, HTMLElement>} drawn
 */
function drawMap(roots, drawn) {
  /** @type {{branch: Branch, step: Step | undefined, column: number, row: number, fromRow: number}[]} */
  const dots = [];
  /** @type {number[]} the lowest row taken in each column */
  const taken = [];
  /** @type {(branch: Branch) => number} */
  const width = (branch) => Math.max(1, branch.steps.length);
  /** @type {(branch: Branch, column: number, fromRow: number) => void} */
  const place = (branch, column, fromRow) => {
    let row = fromRow;
    for (let b = branch, at = column; b; b = b.children[0]) {
      for (const end = at + width(b); at < end; at++) row = Math.max(row, (taken[at] ?? -1) + 1);
    }
    for (let i = 0; i < width(branch); i++) {
      dots.push({ branch, step: branch.steps[i], column: column + i, row, fromRow: i ? row : fromRow });
      taken[column + i] = row;
    }
    for (const child of branch.children) place(child, column + width(branch), row);
  };
  for (const root of roots) place(root, 1, 0);

  const rows = 1 + taken.reduce((a, b) => Math.max(a, b), 0);
  const [dx, dy] = [Math.min(70, 480 / taken.length), Math.max(4, Math.min(13, 220 / rows))];
  /** @type {Scale[]} */
  const [x, y] = [(column) => 4 + column * dx, (row) => 8 + row * dy];
  const edges = dots.map(({ branch, column, row, fromRow }) => {
    const bend = x(column - 0.5);
    return svg("path", { class: branch.fate, d: `M${x(column - 1)} ${y(fromRow)}C${bend} ${y(fromRow)} ${bend} ${y(row)} ${x(column)} ${y(row)}` });
  });
  const circles = dots.map(({ branch, step, column, row }) => {
    const r = Math.min(5, dy / 2, dx / 2);
    const circle = svg("circle", { class: branch.fate, cx: x(column), cy: y(row), r }, svg("title", {}, step?.text.trim()));
    circle.addEventListener("click", () => drawn.get(branch)?.focus());
    return coloured(circle, step?.c);
  });
  return fill(svg("svg", { class: "map", viewBox: `0 0 490 ${y(rows - 1) + 8}`, "aria-hidden": "true" }), [...edges.reverse(), ...circles]);
}

/**
 * @param {Tree} tree
 * @param {boolean} withPruned
 */
function drawTree(tree, withPruned) {
  const roots = rootsOf(tree, withPruned);
  if (roots.length === 0) return [html("p", "empty", tree.error ?? "The model wrote no step.")];
  const drawn = new Map();
  const outline = Object.assign(fill(html("div", "outline"), drawOutline(roots, 0, drawn)), { tabIndex: 0, role: "group", ariaLabel: "Steps" });
  return [drawMap(roots, drawn), outline];
}

