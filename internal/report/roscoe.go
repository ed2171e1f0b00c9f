package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/roscoe"
)

// RoscoeColumns add the scores of a run's results to its CSV.
func RoscoeColumns(scored []run.RoscoeResult) (columns []Column) {
	type key struct {
		id     string
		repeat int
	}
	byResult := map[key][4]*float64{}
	for _, s := range scored {
		byResult[key{s.ID, s.Repeat}] = inOrder(s.Scores)
	}
	for i, name := range []string{"faithfulness", "step_informativeness", "chain_informativeness", "missing_step"} {
		columns = append(columns, Column{Name: name, Value: func(r run.Result) string {
			return optional(byResult[key{r.ID, r.Repeat}][i], func(score float64) string { return fmt.Sprintf("%.4f", score) })
		}})
	}
	return columns
}

func inOrder(s roscoe.Scores) [4]*float64 {
	return [4]*float64{s.Faithfulness, s.StepInformativeness, s.ChainInformativeness, s.MissingStep}
}

// Roscoe shows the means, and beside them the number of chains that each is over.
func Roscoe(s run.RoscoeSummary) string {
	var text strings.Builder
	fmt.Fprintf(&text, "ROSCOE    %s; %d distinct texts, %d embedded in pieces\n", s.Embedder, s.Texts, s.Cut)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tChains\tScored\tFaithfulness\tStep info.\tChain info.\tMissing step\tWith reference")
	writeLine := func(name string, m roscoe.Means) {
		fmt.Fprintf(table, "%-8s\t%d\t%d\t", name, m.Chains, m.Scored)
		for _, score := range inOrder(m.Scores) {
			if score == nil {
				fmt.Fprint(table, "-\t")
			} else {
				fmt.Fprintf(table, "%.3f\t", *score)
			}
		}
		fmt.Fprintln(table, m.WithReference)
	}
	for _, l := range s.Languages {
		writeLine(l.Lang, l.Means)
	}
	writeLine("all", s.Means)
	_ = table.Flush() // a builder cannot fail
	return text.String()
}
