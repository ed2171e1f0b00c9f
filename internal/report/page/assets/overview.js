// The sections that sum runs up: cost, differences and the breakdown.

/** @param {number} run */
function badge(run) {
  return html("span", `badge colour-${view.runs[run].colour}`, String(run + 1));
}

/**
 * Sets a name's settings under its method, and breaks no line within one.
 * @param {string} name
 */
function nameCell(name) {
  const words = name.split(/(?<= )/);
  const firstSetting = words.findIndex((word) => word.includes("="));
  const spans = words.map((word) => html("span", "", word));
  const settings = firstSetting > 0 && html("small", "", ...spans.splice(firstSetting));
  return html("th", "name", ...spans, settings);
}

/**
 * @param {string[][]} rows a header, and then rows that start with a run's number and name
 */
function runTable([header, ...rows]) {
  const body = rows.map(([number, name, ...cells]) =>
    html(
      "tr",
      "",
      html("td", "", badge(Number(number) - 1)),
      nameCell(name),
      ...cells.map((cell, i) => {
        const [first, second] = cell.split("\n");
        const field = html("td", header[i + 2] ? "" : "remarks", first, second && html("small", "", second));
        field.dataset.heading = plain(header[i + 2]); // for where the window is too narrow for columns
        return field;
      }),
    ),
  );
  const headings = header.map((heading, i) => html(heading ? "th" : "td", i === 1 ? "name" : "", heading));
  return html("table", "", html("thead", "", html("tr", "", ...headings)), html("tbody", "", ...body));
}

/** @param {Group} group */
function showCost(group) {
  const axis = view.axes[select("axis").selectedIndex];
  const chart = group.charts[axis.name];
  fill(byId("cost-chart"), [chart ? drawChart(chart, 560, 300) : html("p", "empty", `No run has both an accuracy and ${axis.unit}.`)]);
  fill(byId("runs"), [runTable(group.tables[axis.name])]);
  fill(byId("languages"), [group.languages && runTable(group.languages)]);
  byId("by-language").hidden = !group.languages;
  fill(byId("cost-note"), [`Bars and bands are 95% intervals, ticks beside a dot are its seeds, and a dashed line joins the runs on the frontier. ${axis.note}`]);

  const [summary, list] = byId("warnings").children;
  fill(summary, [`Warnings (${group.warnings.length})`]);
  fill(list, group.warnings.map((warning) => html("li", "", warning)));
  Object.assign(byId("warnings"), { hidden: group.warnings.length === 0, open: group.warnings.length <= 3 });
}

/** @param {Group} group */
function showComparisons(group) {
  const reach = Math.max(...group.comparisons.flatMap((c) => c.ci95.map(Math.abs)));
  const x = scale({ label: "", min: -reach, max: reach, log: false, ticks: [] }, 6, 194);
  const rows = group.comparisons.map((c) =>
    html(
      "div",
      `comparison ${c.verdict.split(" ")[0]}`,
      html("span", "pair", badge(c.run), "vs", badge(c.baseline)),
      svg(
        "svg",
        { viewBox: "0 0 200 30", "aria-hidden": "true" },
        svg("path", { class: "axis", d: `M${x(0)} 0v30` }),
        svg("path", { class: "interval", d: `M${x(c.ci95[0])} 15H${x(c.ci95[1])}` }),
        svg("circle", { cx: x(c.difference), cy: 15, r: 4.5 }),
      ),
      html("b", "", c.verdict, c.mayBeChance && html("small", "", "perhaps by chance")),
      html("span", "", c.sentences[select("axis").value]),
    ),
  );
  byId("paired-note").hidden = rows.length === 0;
  fill(byId("comparisons"), rows.length ? rows : [html("p", "empty", "No two runs share a graded question.")]);
}

/** @param {Group} group */
function showCategories(group) {
  byId("by-category").hidden = !group.categories;
  if (!group.categories) return;
  const header = html("tr", "", html("th", "name", "Category"), ...group.runs.map((run) => html("th", "", badge(run))));
  const rows = group.categories.slice(1).map(([, name, ...cells]) => html("tr", "", html("th", "name", name), ...cells.map((cell) => html("td", "", cell))));
  fill(byId("categories"), [html("table", "", html("thead", "", header), html("tbody", "", ...rows))]);
}

function showBreakdown() {
  const run = view.runs[Number(select("detail").value)];
  fill(byId("charts"), run.charts.length ? run.charts.map(figure) : [html("p", "empty", "This run has too little to break down.")]);
  fill(byId("settings"), run.settings.map(([name, value]) => html("div", "", html("dt", "", name), html("dd", "", value))));
}

