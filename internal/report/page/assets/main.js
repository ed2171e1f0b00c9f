// Connects the controls, and shows the first group.

function shownGroup() {
  return view.groups[select("group").selectedIndex];
}

function showGroup() {
  const group = shownGroup();
  showCost(group);
  showComparisons(group);
  showCategories(group);
  offer("detail", runChoices(group.runs));
  select("detail").selectedIndex = group.runs.length - 1;
  showBreakdown();
  resetViewer(group);
}

const handlers = {
  group: showGroup,
  axis: () => {
    showCost(shownGroup());
    showComparisons(shownGroup());
  },
  detail: showBreakdown,
  run: () => offerOthers(shownGroup()),
  other: listQuestions,
  filter: listQuestions,
  find: listQuestions,
  questions: showQuestion,
  pruned: showQuestion,
};
for (const [id, handler] of Object.entries(handlers)) {
  byId(id).addEventListener("input", () => {
    handler();
    remember(id !== "find");
  });
}
byId("theme").addEventListener("input", () => document.documentElement.style.setProperty("color-scheme", select("theme").value));
for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault(); // the address is taken
    byId(link.getAttribute("href")?.slice(1) ?? "").scrollIntoView();
  });
}
addEventListener("popstate", () => restore(handlers));
matchMedia("(max-width: 600px)").addEventListener("change", () => restore(handlers)); // the charts have another size
if (view.advice) {
  const [, reason, flags] = Object.assign(byId("advice"), { hidden: false }).children;
  fill(reason, [view.advice[0]]);
  fill(flags, [view.advice[1]]);
}
byId("paired-note").append(view.manyNote);
offer("group", view.groups.map((group, i) => [i, group.title]));
offer("axis", view.axes.map((axis) => [axis.name, axis.unit]));
restore(handlers);
if (new URLSearchParams(location.hash.slice(1)).has("questions")) byId("searches").scrollIntoView();
