// Chooses the question whose searches are shown.

/**
 * Returns the chosen run, and any beside it.
 * @returns {number[]}
 */
function viewedRuns() {
  return [select("run").value, select("other").value].filter(Boolean).map(Number);
}

/** @param {Group} group */
function resetViewer(group) {
  const traced = group.runs.filter((run) => view.runs[run].attempts.length > 0);
  byId("searches").hidden = traced.length === 0;
  offer("run", runChoices(traced));
  select("run").selectedIndex = traced.length - 1; // searches come last
  if (traced.length > 0) offerOthers(group);
}

/** @param {Group} group */
function offerOthers(group) {
  const [run, was] = [Number(select("run").value), select("other").value];
  const others = group.runs.filter((other) => other !== run);
  const baseline = group.comparisons.find((c) => c.run === run)?.baseline;
  offer("other", [["", "no other run"], ...runChoices(others)]);
  select("other").value = was && others.includes(Number(was)) ? was : String(baseline ?? "");
  listQuestions();
}

/**
 * Two runs disagree if one was right more often or, with no gold, if their answers differ.
 * @param {Run} run
 * @param {Run} other
 * @returns {(attempt: Attempt) => boolean}
 */
function disagreement(run, other) {
  const answers = new Map(other.attempts.map(({ q, answer }) => [q, answer]));
  return ({ q, answer }) => (q in other.shares ? other.shares[q] !== run.shares[q] : answers.has(q) && answers.get(q) !== answer);
}

/** @param {Attempt} attempt */
function attemptName({ id, repeat, seed }) {
  return [id, repeat && `repeat ${repeat}`, seed && `seed ${seed}`].filter(Boolean).join(", ");
}

function listQuestions() {
  const [run, other] = viewedRuns().map((i) => view.runs[i]);
  const filter = select("filter");
  filter.options[3].disabled = !other;
  if (!other && filter.value === "disagree") filter.value = "all";
  /** @type {Record<string, (attempt: Attempt) => boolean>} */
  const tests = {
    all: () => true,
    wrong: (attempt) => attempt.correct === false,
    right: (attempt) => attempt.correct === true,
    disagree: other && disagreement(run, other),
  };
  const sought = input("find").value.trim().toLowerCase();
  const list = select("questions");
  const was = list.selectedOptions[0]?.dataset.question;
  const options = run.attempts.flatMap((attempt, i) => {
    const { text } = view.questions[attempt.q];
    if (!tests[filter.value](attempt) || (sought && !`${attempt.id} ${text}`.toLowerCase().includes(sought))) return [];
    const sign = attempt.correct === null ? "" : attempt.correct ? "✓" : "✗";
    const option = new Option(plain(`${sign} ${attemptName(attempt)} · ${text.slice(0, 60).toWellFormed()}`), String(i));
    option.dataset.question = String(attempt.q);
    return [option];
  });
  fill(list, options).selectedIndex = Math.max(0, options.findIndex((option) => option.dataset.question === was));
  fill(byId("count"), [`${options.length} of ${run.attempts.length} shown`]);
  showQuestion();
}

/**
 * @param {number} runIndex
 * @param {Attempt} like the attempt to show, or one at the same question in another run
 */
async function treePanel(runIndex, like) {
  const run = view.runs[runIndex];
  const heading = html("h3", "", badge(runIndex), html("span", "", run.name));
  const same = run.attempts.filter(({ q }) => q === like.q);
  const attempt = same.find((a) => a === like) ?? same.find((a) => a.repeat === like.repeat && a.seed === like.seed) ?? same[0];
  const share = run.shares[like.q];
  const record = share === undefined ? "" : `Right in ${Math.round(100 * share)}% of its attempts.`;
  if (!attempt) return html("article", "", heading, html("p", "empty", `This run has no trace of this question. ${record}`));

  const tree = await unpackTree(run, run.attempts.indexOf(attempt));
  heading.append(answerTag({ ...attempt, error: tree.status }));
  const note = same.length > 1 && html("p", "note", `Showing ${attemptName(attempt)}. ${record}`);
  return html("article", "", heading, note, ...drawTree(tree, input("pruned").checked));
}

let latestShowing = 0;

async function showQuestion() {
  const showing = ++latestShowing;
  const runs = viewedRuns();
  const attempt = view.runs[runs[0]].attempts[parseInt(select("questions").value)];
  byId("shown").ariaBusy = "true";
  const panels = attempt ? await Promise.all(runs.map((run) => treePanel(run, attempt))) : [];
  if (showing !== latestShowing) return; // another was chosen while this one was unpacked
  fill(byId("question"), attempt ? drawQuestion(view.questions[attempt.q]) : [html("p", "empty", "No question matches.")]);
  fill(byId("trees"), panels);
  byId("shown").ariaBusy = "false";
}

/** @param {Question} question */
function drawQuestion({ text, options, gold, unit = "" }) {
  return [
    Object.assign(html("p", "text", text), { dir: "auto" }),
    options && html("ol", "", ...options.map((option) => html("li", "", option))),
    html("span", "tag", gold ? `gold ${gold} ${unit}`.trim() : "no gold"),
  ];
}

