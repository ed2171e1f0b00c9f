package compare

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"unique"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// An Arm is one entry of a report: a run, or several that differ only by their seeds.
// Those count as repeats of each other.
type Arm struct {
	Number   int                        `json:"number"` // from 1
	Name     string                     `json:"name"`   // no other arm has it
	Group    string                     `json:"group"`
	Task     string                     `json:"task"`
	Method   search.Method              `json:"method"`
	Model    string                     `json:"model"`
	Dirs     []string                   `json:"dirs"`
	Derived  bool                       `json:"derived"` // a point of another run's curve
	Seeds    []uint64                   `json:"seeds"`
	Settings map[string]json.RawMessage `json:"settings"`

	run.Counts
	Planned     int      `json:"-"` // what Questions will come to
	Finished    bool     `json:"finished"`
	Independent int      `json:"independent_questions"`
	Cost        Cost     `json:"cost_per_question"`
	Evaluated   *float64 `json:"evaluated_tokens"` // the rows really computed for a question, after the examples; nil if none were
	OldCosts    int      `json:"old_costs"`        // results whose computed tokens are those rows, for want of a charge
	Frontier    *bool    `json:"frontier"`         // nil if no other arm can be ranked with it
	Warnings    []string `json:"warnings"`

	run.ByLanguage
	Categories []run.CategorySummary `json:"categories,omitempty"`
	BySeed     []float64             `json:"by_seed,omitempty"` // the accuracies, where there are several
	ByScore    []ScoreBin            `json:"by_score,omitempty"`
	Chains     *Chains               `json:"chains,omitempty"` // set by [Report.ReadTraces]

	Attempts []Attempt `json:"-"` // in the order of the data
	Curves   []Curve   `json:"-"`

	runs        []*run.Run
	fields      map[string]json.RawMessage // of the first run's experiment
	marks       map[int]mark               // by question
	questionSet unique.Handle[string]      // equal for arms that attempted the very same questions
}

// An Attempt is a result, and where it belongs.
type Attempt struct {
	*run.Result
	Run   *run.Run
	Asked int // an index into [Report.Questions]
}

// armsOf keeps apart two runs with the same seed. They are copies, or a rerun to be compared.
func armsOf(runs []*run.Run) (arms []*Arm) {
	alike := map[string][]*Arm{}
	for _, r := range runs {
		e := r.Experiment()
		fields := e.Fields()
		delete(fields, "seed")
		encoded, _ := json.Marshal(fields) // they are JSON already
		key := fmt.Sprint(r.Derived(), string(encoded))
		i := slices.IndexFunc(alike[key], func(a *Arm) bool { return !slices.Contains(a.Seeds, e.Seed) })
		if i < 0 {
			a := &Arm{Task: e.Task, Method: e.Method, Dirs: []string{}, Finished: true, Derived: r.Derived(), fields: fields}
			i, alike[key], arms = len(alike[key]), append(alike[key], a), append(arms, a)
		}
		alike[key][i].add(r)
	}
	for _, a := range arms {
		a.sumUp()
	}
	return arms
}

func (a *Arm) add(r *run.Run) {
	e := r.Experiment()
	a.runs, a.Seeds = append(a.runs, r), append(a.Seeds, e.Seed)
	a.Planned += max(e.Questions, len(r.Results))
	a.Finished = a.Finished && len(r.Results) >= e.Questions
	if r.Path() != "" {
		a.Dirs = append(a.Dirs, r.Path())
	}
	for i := range r.Results {
		a.Attempts = append(a.Attempts, Attempt{Result: &r.Results[i], Run: r})
	}
}

func (a *Arm) sumUp() {
	slices.SortStableFunc(a.Attempts, func(x, y Attempt) int { return run.InDataOrder(*x.Result, *y.Result) })
	results, origins := make([]run.Result, len(a.Attempts)), map[string]bool{}
	for i, attempt := range a.Attempts {
		results[i], origins[attempt.Origin()] = *attempt.Result, true
	}
	s := run.SummaryOf(results)
	a.Counts, a.ByLanguage, a.Warnings = s.Counts, s.ByLanguage, append([]string{}, s.Warnings...)
	a.Independent, a.Cost, a.ByScore = len(origins), costOf(a.runs), byScore(results)
	a.OldCosts, a.Categories = s.OldCosts, s.Categories
	for i := 0; i < len(a.runs) && len(a.runs) > 1; i++ {
		if accuracy := a.runs[i].Summary().Accuracy; accuracy != nil {
			a.BySeed = append(a.BySeed, *accuracy)
		}
	}
	if rows := s.Cost.ComputedTokens - s.Cost.PreambleTokens; rows > 0 {
		a.Evaluated = new(float64(rows) / float64(len(results)))
	}
	if first := a.runs[0]; !first.Experiment().Shard.IsZero() && first.Shortfall() != "" {
		a.Warnings = append(a.Warnings, "it is only "+first.Shortfall())
	}
	a.Model = fileName(a.environment().Model)
	a.Settings = maps.Clone(a.fields)
	delete(a.Settings, "prompts")
}

// environment is that of the arm's first start, if it had one.
func (a *Arm) environment() run.Environment {
	if all := a.runs[0].Environments(); len(all) > 0 {
		return all[0]
	}
	return run.Environment{}
}

// DiffersOnlyByBudget reports whether two arms are one method at two sizes, on the same questions.
func (a *Arm) DiffersOnlyByBudget(b *Arm) bool {
	free := []string{a.Method.Traits().Size, "searches", "margin", "full_vote", "repeats", "questions", "context"}
	fixed := slices.DeleteFunc(slices.AppendSeq(slices.Collect(maps.Keys(a.fields)), maps.Keys(b.fields)), func(field string) bool { return slices.Contains(free, field) })
	return a.Finished == b.Finished && a.hasSameQuestions(b) && a.agrees(b, fixed...) && !a.agrees(b, free[:3]...)
}

// agrees reports whether two arms have the same values in some fields of run.json.
func (a *Arm) agrees(b *Arm, fields ...string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return string(a.fields[field]) != string(b.fields[field]) })
}
