package page

import (
	"strings"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

func threeRuns() []*testrun.Draft {
	return []*testrun.Draft{testrun.Simulated(search.Greedy, 12, 0), testrun.Simulated(search.SelfConsistency, 12, 0), testrun.Simulated(search.Beam, 12, 0)}
}

func (t *tab) resize(width int) {
	t.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false})
	t.settle()
}

// keptIn counts the candidates that lead to a chain that the answer was picked from.
func keptIn(trace run.Trace) int {
	parents, kept := map[int]int{}, map[int]bool{}
	for _, round := range trace.Rounds {
		for _, c := range round.Candidates {
			parents[c.ID] = c.Parent
		}
	}
	for _, c := range trace.Chains {
		for id := c.ID; id != 0; id = parents[id] {
			kept[id] = true
		}
	}
	return len(kept)
}

func testPrunedSteps(show func(...*testrun.Draft) *tab) {
	beam := testrun.Simulated(search.Beam, 1, 0)
	t, trace := show(beam), beam.Traces[0]
	if keptIn(trace) >= 5*len(trace.Rounds) {
		t.Fatal("no beam of this search was dropped later")
	}
	solid := t.evaluate(`[...document.querySelectorAll(".candidate")].filter((c) => getComputedStyle(c).borderLeftStyle !== "dashed").length`)
	testkit.Equal(t, int(solid.Int()), keptIn(trace))
}

func testAddress(show func(...*testrun.Draft) *tab) {
	t := show(threeRuns()...)
	state := func() string {
		t.settle()
		return t.evaluate(`["run", "other", "filter", "axis", "questions"].map((id) => document.getElementById(id).value) + document.querySelector("#shown").textContent`).Str
	}
	back := func() {
		t.evaluate(`new Promise((done) => { addEventListener("popstate", () => done(0), {once: true}); history.back(); })`)
	}
	t.choose("axis", 2)
	t.choose("run", 1)
	t.choose("filter", 1)
	before := state()
	t.click("#questions option:last-child")
	chosen, address := state(), t.evaluate("location.href").Str
	testkit.Equal(t, chosen != before, true)
	back()
	testkit.Equal(t, state(), before)

	t.call("Page.navigate", object{"url": address})
	testkit.Equal(t, state(), chosen)
	t.loaded = false
	for t.call("Page.reload", object{}); !t.loaded; {
		t.receive()
	}
	testkit.Equal(t, state(), chosen)
}

const overflowing = `[document.documentElement, document.querySelector("#runs")].some((e) => e.scrollWidth > e.clientWidth)`

func testNarrowWindow(show func(...*testrun.Draft) *tab) {
	t := show(threeRuns()...)
	t.resize(390)
	testkit.Equal(t, t.evaluate(overflowing).Bool(), false)
	if height := t.evaluate(`document.querySelector(".comparison b").getBoundingClientRect().height`).Num; height > 40 {
		t.Errorf("the verdict is %v px high", height)
	}
	if size := t.evaluate(`Math.min(...[...document.querySelectorAll(".chart text")].map((e) => parseFloat(getComputedStyle(e).fontSize) * e.ownerSVGElement.getScreenCTM().a))`).Num; size < 10.5 {
		t.Errorf("a plot has letters of %v px", size)
	}
}

func testWideTable(show func(...*testrun.Draft) *tab) {
	drafts := threeRuns()
	drafts[2].Questions, drafts[1].Environment.Model, drafts[1].ModelSHA256 = 1319, "a-model-with-a-rather-long-name-q4_k_m", "other"
	t := show(drafts...)
	t.resize(1280)
	testkit.Equal(t, t.evaluate(overflowing).Bool(), false)
}

func testEqualCosts(show func(...*testrun.Draft) *tab) {
	t := show(testrun.Marked(search.Greedy, 500, "1100"), testrun.Marked(search.SelfConsistency, 502, "1100"), testrun.Marked(search.Beam, 504, "1100"))
	testkit.Equal(t, t.evaluate(`[...document.querySelectorAll("#cost-chart .dots text")].map((label) => {
		const {x, y, width, height} = label.getBoundingClientRect();
		return document.elementFromPoint(x + width / 2, y + height / 2).textContent;
	}).join()`).Str, "1,2,3")
}

func testCostMenu(show func(...*testrun.Draft) *tab) {
	slow := testrun.Marked(search.Beam, 200, "1100").WithEach(func(_ int, r *run.Result) { r.RunSeconds *= 3 })
	t := show(testrun.Marked(search.Greedy, 100, "1000"), slow)
	testkit.Contains(t, t.texts(".comparison")[0], "2.00 times the computed tokens")
	t.choose("axis", 2)
	testkit.Contains(t, t.texts(".comparison")[0], "6.00 times the seconds")
}

func testOptions(show func(...*testrun.Draft) *tab) {
	t := show(testrun.Simulated(search.Beam, 1, 0).WithEach(func(_ int, r *run.Result) {
		r.Question, r.Options, r.Category = strings.Repeat("A long passage.\n", 40), []string{"otter", "trout"}, "animals"
	}))
	testkit.Equal(t, t.texts("#question li"), []string{"otter", "trout"})
	testkit.Equal(t, t.evaluate(`{
		const box = (selector) => document.querySelector(selector).getBoundingClientRect();
		box("#question li:last-child").bottom <= box("#question").bottom;
	}`).Bool(), true)
	testkit.Equal(t, t.texts("#categories tbody .name"), []string{"animals"})
}
