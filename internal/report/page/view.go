package page

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/chart"
	"github.com/stepbeam/stepbeam/internal/report/compare"
)

// A view is all that the page parses as it opens. assets/dom.js has the same types.
type view struct {
	Cost      compare.Axis       `json:"cost"`
	Axes      []axisView         `json:"axes"`
	Groups    []groupView        `json:"groups"`
	Runs      []runView          `json:"runs"` // by number, less 1
	Questions []compare.Question `json:"questions"`
	PackSize  int                `json:"packSize"`
	ManyNote  string             `json:"manyNote"`
	Advice    []string           `json:"advice"` // a recommendation's reason and flags, or nil
}

type axisView struct {
	Name compare.Axis `json:"name"`
	Unit string       `json:"unit"`
	Note string       `json:"note"`
}

type groupView struct {
	Title       string                        `json:"title"`
	Runs        []int                         `json:"runs"` // indices, as everywhere in a view
	Tables      map[compare.Axis][][]string   `json:"tables"`
	Charts      map[compare.Axis]*chart.Chart `json:"charts"`
	Languages   [][]string                    `json:"languages"`
	Categories  [][]string                    `json:"categories"`
	Comparisons []comparisonView              `json:"comparisons"`
	Warnings    []string                      `json:"warnings"`
}

type comparisonView struct {
	Run         int                     `json:"run"`
	Baseline    int                     `json:"baseline"`
	Difference  float64                 `json:"difference"`
	CI95        [2]float64              `json:"ci95"`
	Verdict     compare.Verdict         `json:"verdict"`
	MayBeChance bool                    `json:"mayBeChance"`
	Sentences   map[compare.Axis]string `json:"sentences"`
}

type runView struct {
	Name      string          `json:"name"`
	Colour    int             `json:"colour"`
	Settings  [][2]string     `json:"settings"`
	Charts    []*chart.Chart  `json:"charts"`
	Shares    map[int]float64 `json:"shares"`   // right, by question
	Attempts  []attemptView   `json:"attempts"` // those that have a tree
	FirstPack int             `json:"firstPack"`
}

func viewOf(r *compare.Report, forests map[*compare.Arm]*forest) view {
	v := view{
		Cost: r.Cost, Questions: append([]compare.Question{}, r.Questions...), PackSize: packSize,
		ManyNote: report.ManyComparisonsNote(r),
	}
	for _, axis := range compare.Axes {
		v.Axes = append(v.Axes, axisView{axis, axis.Unit(), report.CostNote(axis)})
	}
	for _, group := range r.Groups {
		v.Groups = append(v.Groups, groupViewOf(r, group))
		for _, a := range group.Arms {
			v.Runs = append(v.Runs, runView{
				Name: a.Name, Colour: chart.Colour(group, a), Settings: settingsOf(a), Charts: chart.OfArm(a),
				Shares: a.SharesRight(), Attempts: forests[a].attempts, FirstPack: forests[a].firstPack,
			})
		}
	}
	for _, c := range slices.Backward(r.Comparisons) {
		if gains := chart.GainByLength(c); gains != nil {
			run := &v.Runs[c.Ours.Number-1]
			run.Charts = slices.Insert(run.Charts, 0, gains)
		}
	}
	return v
}

func groupViewOf(r *compare.Report, group compare.Group) groupView {
	g := groupView{
		Title: group.Title, Tables: map[compare.Axis][][]string{}, Charts: map[compare.Axis]*chart.Chart{},
		Languages: report.LanguageTable(group, true), Categories: report.CategoryTable(group), Comparisons: []comparisonView{}, Warnings: group.AllWarnings(),
	}
	for _, axis := range compare.Axes {
		g.Tables[axis], g.Charts[axis] = report.RunTable(group, axis), chart.Cost(group, axis)
	}
	for _, a := range group.Arms {
		g.Runs = append(g.Runs, a.Number-1)
	}
	for _, c := range r.Comparisons {
		if c.Ours.Group == group.Title {
			sentences := map[compare.Axis]string{}
			for _, axis := range compare.Axes {
				sentences[axis] = report.Sentence(r, c, axis)
			}
			g.Comparisons = append(g.Comparisons, comparisonView{
				Run: c.Ours.Number - 1, Baseline: c.Theirs.Number - 1, Difference: c.Mean, CI95: c.CI95,
				Verdict: c.Verdict, MayBeChance: c.MayBeChance(), Sentences: sentences,
			})
		}
	}
	return g
}

func settingsOf(a *compare.Arm) [][2]string {
	settings := [][2]string{{"model", a.Model}, {"directories", strings.Join(a.Dirs, "\n")}, {"seeds", fmt.Sprint(a.Seeds)}}
	for _, field := range slices.Sorted(maps.Keys(a.Settings)) {
		settings = append(settings, [2]string{field, strings.Trim(string(a.Settings[field]), `"`)})
	}
	return slices.DeleteFunc(settings, func(setting [2]string) bool { return setting[1] == "" })
}
