package page

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

func savedPage(tb testing.TB, drafts ...*testrun.Draft) (path string, size int) {
	tb.Helper()
	r, err := compare.Runs(testrun.Runs(tb, drafts...), compare.Options{Cost: compare.ComputedTokens})
	testkit.NoError(tb, err)
	html, err := HTML(tb.Context(), r, nil)
	path = filepath.Join(tb.TempDir(), "report.html")
	testkit.NoError(tb, err, os.WriteFile(path, html, 0o666))
	testkit.Equal(tb, string(html[:len(Start)]), Start)
	return path, len(html)
}

func TestInChromium(t *testing.T) {
	b := startBrowser(t)
	for _, test := range []struct {
		name string
		run  func(show func(...*testrun.Draft) *tab)
	}{
		{"overview", testOverview}, {"viewer", testViewer}, {"hostile text", testHostileText}, {"sparse runs", testSparseRuns},
		{"pruned steps", testPrunedSteps}, {"address", testAddress}, {"narrow window", testNarrowWindow}, {"wide table", testWideTable},
		{"equal costs", testEqualCosts}, {"cost menu", testCostMenu}, {"options", testOptions},
	} {
		t.Run(test.name, func(t *testing.T) {
			page := b.newTab(t)
			defer page.close()
			test.run(func(drafts ...*testrun.Draft) *tab {
				path, _ := savedPage(t, drafts...)
				page.open(path)
				return page
			})
		})
	}
}

func testOverview(show func(...*testrun.Draft) *tab) {
	other := testrun.Marked(search.Greedy, 100, "10").With(func(d *testrun.Draft) { d.Task = "words" })
	t := show(testrun.Simulated(search.Greedy, 12, 0), testrun.Simulated(search.Beam, 12, 0), other)
	testkit.Equal(t, t.texts("#runs tbody .name"), []string{"sums greedy", "sums beam"})
	testkit.Equal(t, t.texts("#cost-chart .dots text"), []string{"1", "2"})
	testkit.Equal(t, t.texts(".comparison b"), []string{"too few questions to tell"})
	t.choose("axis", 2)
	testkit.Equal(t, slices.Contains(t.texts("#cost-chart text"), "Cost of a question in seconds (log scale)"), true)

	t.click(`nav [href="#breakdown"]`)
	testkit.Equal(t, t.evaluate("scrollY > 0").Bool(), true)
	testkit.Equal(t, t.texts("figcaption"), []string{
		"Gain over sums greedy, by chain length", "Accuracy by score",
		"Right and wrong chains by P", "Right and wrong chains by C", "Right and wrong chains by E",
	})
	t.choose("detail", 0)
	testkit.Equal(t, t.texts("figcaption"), []string{"Accuracy by score", "Right and wrong chains by P"})

	const light, dark = "rgb(255, 255, 255)", "rgb(25, 29, 36)"
	testkit.Equal(t, t.style("section", "backgroundColor"), light)
	t.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": "dark"}}})
	testkit.Equal(t, t.style("section", "backgroundColor"), dark)
	t.choose("theme", 1)
	testkit.Equal(t, t.style("section", "backgroundColor"), light)

	t.choose("group", 1)
	testkit.Equal(t, t.texts("#runs tbody .name"), []string{"words greedy"})
	testkit.Equal(t, t.style("#searches", "display"), "none")
}

func testViewer(show func(...*testrun.Draft) *tab) {
	const questions = packSize + 2
	greedy, beam := testrun.Simulated(search.Greedy, questions, 0), testrun.Simulated(search.Beam, questions, 0)
	last, trace := beam.Results[questions-1], beam.Traces[questions-1]
	t := show(greedy, beam)
	listed := func() (ids []string) {
		for _, label := range t.texts("#questions option") {
			ids = append(ids, strings.Fields(label)[1])
		}
		return ids
	}
	var wrong, disputed []string
	for i, r := range beam.Results {
		if !*r.Correct {
			wrong = append(wrong, r.ID)
		}
		if *r.Correct != *greedy.Results[i].Correct {
			disputed = append(disputed, r.ID)
		}
	}
	testkit.Equal(t, len(wrong) > 0 && len(disputed) > 0, true)
	t.choose("filter", 1)
	testkit.Equal(t, listed(), wrong)
	t.choose("filter", 3)
	testkit.Equal(t, listed(), disputed)
	t.choose("filter", 0)

	t.click("#questions option:last-child") // its tree is in the second pack
	const tree = "article:first-child "
	rounds := len(trace.Rounds)
	testkit.Equal(t, t.texts("#question .text"), []string{last.Question})
	testkit.Equal(t, strings.Join(t.texts(tree+".chosen .step .text"), "\n")+"\n", last.Chain)
	testkit.Equal(t, strings.Join(t.texts("article:last-child .step .text"), "\n")+"\n", greedy.Results[questions-1].Chain)
	testkit.Equal(t, []int{len(t.texts(tree + ".candidate")), len(t.texts(tree + ".candidate.pruned"))}, []int{10 * rounds, 10*rounds - keptIn(trace)})
	testkit.Equal(t, t.texts(tree + ".confidence")[0], fmt.Sprintf("%.2f", *trace.Chains[0].Steps[0].C))
	shades := []string{
		t.style(tree+".confidence.doubted", "backgroundColor"), t.style(tree+".confidence.trusted", "backgroundColor"),
		t.style("article:last-child .confidence", "backgroundColor"),
	}
	testkit.Equal(t, len(slices.Compact(slices.Sorted(slices.Values(shades)))), 3)

	t.click(tree + ".map circle.pruned")
	testkit.Equal(t, t.texts(".candidate:focus .step .text"), t.texts(tree + ".map circle.pruned")[:1])
	t.click("#pruned")
	testkit.Equal(t, []int{len(t.texts(tree + ".candidate")), len(t.texts(tree + ".pruned"))}, []int{keptIn(trace), 0})

	t.choose("other", 0)
	testkit.Equal(t, len(t.texts("article")), 1)
	t.click("#find")
	t.call("Input.insertText", object{"text": strings.ToUpper(beam.Results[2].Question[:40])})
	testkit.Equal(t, listed(), []string{"3"})
	t.call("Input.insertText", object{"text": "absent"})
	t.settle()
	testkit.Equal(t, t.texts("#question, article"), []string{"No question matches."})
}

func testHostileText(show func(...*testrun.Draft) *tab) {
	const markup = `</script><!--<script>window.ran=1</script><img src=x onerror="window.ran=1">{{.}}${1}"""&amp;`
	const hostile, shown = markup + "\x1b[2J\u202e", markup + `\u001b[2J\u202e`
	poisoned := func(method search.Method) *testrun.Draft {
		d := testrun.Simulated(method, 2, 0).WithEach(func(i int, r *run.Result) {
			r.ID, r.Lang = hostile+r.ID, hostile+r.ID
			r.Question, r.Options, r.Gold, r.Answer = hostile, []string{hostile}, hostile+strings.Repeat("!", i), hostile
		})
		d.Task, d.Environment.Model, d.ModelSHA256 = hostile, hostile+string(method), string(method)
		first := &d.Traces[0].Rounds[0].Candidates[0]
		first.Prelude, first.Steps[0].Text, first.Closing = hostile, hostile, hostile
		d.Traces[0].Chains[0].Answer, d.Traces[0].Chains[0].Failure = "", hostile
		return d
	}
	t := show(poisoned(search.Greedy), poisoned(search.Beam))
	for _, selector := range []string{
		"#group", "#runs", "#cost-chart title", "#languages", "#warnings", "#comparisons", "#run", "#questions", "#question .text",
		"#question li", "#question .tag", "h3 .tag", ".step .text", ".aside .text", ".aside .tag", ".map title", "#charts text", "#settings",
	} {
		if !strings.Contains(strings.Join(t.texts(selector), ""), shown) {
			t.Errorf("%s does not show the text as it is: %q", selector, t.texts(selector))
		}
	}
	testkit.Equal(t, t.evaluate(`[window.ran ?? 0, document.images.length, document.querySelectorAll("script:not([type])").length]`).Raw, "[0,0,0]")

	t.call("Log.disable", object{}) // the refusals are expected
	testkit.Equal(t, t.evaluate(`(async () => {
		document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = 1"}));
		return [window.ran ?? 0, await fetch("data:,").then(() => "fetched", () => "refused")];
	})()`).Raw, `[0,"refused"]`)
}

func testSparseRuns(show func(...*testrun.Draft) *tab) {
	tooLong := testrun.Marked(search.Beam, 0, "0").WithEach(func(_ int, r *run.Result) {
		r.Gold, r.Correct, r.Answer, r.Status, r.Error = "", nil, "", search.TooLong, "it does not fit"
	})
	tooLong.Traces = []run.Trace{{}}
	notBegun := testrun.Marked(search.Greedy, 100, "").With(func(d *testrun.Draft) { d.Questions = 5 })
	t := show(tooLong, notBegun)
	testkit.Equal(t, t.texts(".empty"), []string{
		"No run has both an accuracy and computed tokens.", "No two runs share a graded question.", "it does not fit", "This run has too little to break down.",
	})
	t.choose("other", 1)
	testkit.Equal(t, t.texts("article:last-child .empty"), []string{"This run has no trace of this question. "})
}

// BenchmarkOpen times a fresh tab, from asking for the page until its first trees are painted.
func BenchmarkOpen(b *testing.B) {
	const questions = 1319
	chromium := startBrowser(b)
	for _, searches := range []int{1, 10} {
		b.Run(fmt.Sprintf("searches=%d", searches), func(b *testing.B) {
			drafts := []*testrun.Draft{testrun.Simulated(search.Greedy, questions, 0), testrun.Simulated(search.SelfConsistency, questions, 0)}
			for i := range searches {
				drafts = append(drafts, testrun.Simulated(search.Beam, questions, uint64(i)).With(func(d *testrun.Draft) { d.JudgeWeight = float64(i) / 10 }))
			}
			path, size := savedPage(b, drafts...)
			for b.Loop() {
				b.StopTimer()
				t := chromium.newTab(b)
				b.StartTimer()
				t.open(path)
				b.StopTimer()
				testkit.Equal(b, []int{len(t.texts("#questions option")), len(t.texts(".map"))}, []int{questions, 2})
				t.close()
				b.StartTimer()
			}
			b.ReportMetric(float64(size)/1e6, "MB")
		})
	}
}
