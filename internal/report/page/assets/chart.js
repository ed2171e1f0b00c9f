// Draws the charts that package chart lays out.

/**
 * @typedef {{label: string, min: number, max: number, log: boolean, ticks: {value: number, label: string}[]}} Axis
 * @typedef {{x: number, y: number, low?: number, high?: number, seeds?: number[], label?: string, tip?: string}} Point
 * @typedef {{name: string, shape: "dots" | "line" | "area", colour: number, joined?: boolean, hollow?: boolean, points: Point[]}} Series
 * @typedef {{title: string, x: Axis, y: Axis, series: Series[]}} Chart
 * @typedef {(value: number) => number} Scale
 */

/**
 * @param {Axis} axis
 * @param {number} from
 * @param {number} to
 * @returns {Scale}
 */
function scale(axis, from, to) {
  const warp = axis.log ? Math.log : Number;
  return (value) => from + ((to - from) * (warp(value) - warp(axis.min))) / (warp(axis.max) - warp(axis.min));
}

/**
 * @param {Chart} chart
 * @param {number} width
 * @param {number} height
 */
function drawChart(chart, width, height) {
  if (innerWidth <= 600) width = 330; // so that its letters are not scaled down
  const [left, right, top, bottom] = [48, width - 12, 12, height - 42];
  const x = scale(chart.x, left, right);
  const y = scale(chart.y, bottom, top);
  const placeLabel = labelPlacer(chart, x, y, [left, right, top, bottom]);
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": plain(chart.title) },
    ...chart.y.ticks.flatMap(({ value, label }) => [
      svg("path", { class: "grid", d: `M${left} ${y(value)}H${right}` }),
      svg("text", { class: "end", x: left - 7, y: y(value) + 4 }, label),
    ]),
    ...chart.x.ticks.flatMap(({ value, label }) => [
      svg("path", { class: "axis", d: `M${x(value)} ${bottom}v4` }),
      svg("text", { x: x(value), y: bottom + 17 }, label),
    ]),
    svg("path", { class: "axis", d: `M${left} ${bottom}H${right}` }),
    svg("text", { x: (left + right) / 2, y: height - 5 }, chart.x.label),
    svg("text", { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }, chart.y.label),
    ...chart.series.map((series) => drawSeries(series, x, y, placeLabel)),
  );
}

const labelRadius = 9;

/**
 * Returns a function that finds each label the nearest place where it covers no other label or dot.
 * @param {Chart} chart
 * @param {Scale} x
 * @param {Scale} y
 * @param {number[]} bounds
 * @returns {(p: Point) => number[]}
 */
function labelPlacer(chart, x, y, [left, right, top, bottom]) {
  const taken = chart.series.flatMap((s) => (s.shape === "dots" ? s.points.map((p) => [x(p.x), y(p.y), 4]) : []));
  return (p) => {
    let place = [x(p.x), y(p.y)];
    for (let i = 0; i < 200; i++) {
      const [distance, angle] = [16 + 12 * Math.floor(i / 8), [0, 4, 7, 5, 1, 3, 6, 2][i % 8] * (Math.PI / 4)];
      const [atX, atY] = [x(p.x) + distance * Math.cos(angle), y(p.y) + distance * Math.sin(angle)];
      const inside = atX > left + labelRadius && atX < right && atY > top && atY < bottom - labelRadius;
      if (inside && taken.every(([otherX, otherY, radius]) => Math.hypot(atX - otherX, atY - otherY) > radius + labelRadius + 1)) {
        place = [atX, atY];
        break;
      }
    }
    taken.push([...place, labelRadius]);
    return place;
  };
}

/**
 * @param {Series} series
 * @param {Scale} x
 * @param {Scale} y
 * @param {(p: Point) => number[]} placeLabel
 */
function drawSeries(series, x, y, placeLabel) {
  const kind = `${series.shape} colour-${series.colour}${series.hollow ? " hollow" : ""}`;
  /** @type {(height: (p: Point) => number | undefined) => string[]} */
  const along = (height) => series.points.map((p) => `${x(p.x)},${y(height(p) ?? 0)}`);
  if (series.shape !== "dots") return svg("polyline", { class: kind, points: along((p) => p.y).join(" ") });
  const dots = series.points.map((p) => {
    const [labelX, labelY] = p.label ? placeLabel(p) : [];
    return svg(
      "g",
      { role: "img" },
      svg("title", {}, p.tip),
      !series.joined && svg("path", { d: `M${x(p.x) - 3} ${y(p.low ?? 0)}h6m-3 0V${y(p.high ?? 0)}m-3 0h6` }),
      p.seeds && svg("path", { class: "seeds", d: p.seeds.map((seed) => `M${x(p.x) - 11} ${y(seed)}h6`).join("") }),
      p.label && svg("path", { d: `M${x(p.x)} ${y(p.y)}L${labelX} ${labelY}` }),
      svg("circle", { cx: x(p.x), cy: y(p.y), r: 4 }),
      p.label && svg("circle", { class: "label", cx: labelX, cy: labelY, r: labelRadius }),
      p.label && svg("text", { x: labelX, y: labelY + 4 }, p.label),
    );
  });
  return svg(
    "g",
    { class: kind },
    series.joined && svg("polygon", { class: "band", points: [...along((p) => p.high), ...along((p) => p.low).reverse()].join(" ") }),
    series.joined && svg("polyline", { class: "budgets", points: along((p) => p.y).join(" ") }),
    ...dots,
  );
}

/** @param {Chart} chart */
function figure(chart) {
  const keys = chart.series.filter((s) => s.name).map((s) => html("span", `key colour-${s.colour}`, s.name));
  return html("figure", "", html("figcaption", "", chart.title), drawChart(chart, 420, 230), html("div", "keys", ...keys));
}

