package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/stepbeam/stepbeam/internal/run/judging"
)

// Judge shows how well a judge tells right chains from wrong ones.
func Judge(s judging.Summary) string {
	out := new(strings.Builder)
	fmt.Fprintf(out, "Chains    %d for %d questions: %d right, %d wrong (%d with no answer); %d more were cut off\n",
		s.Chains, s.Questions, s.Right, s.Chains-s.Right, s.NoAnswer, s.CutOff)
	if s.LabelMass != nil {
		fmt.Fprintf(out, "Labels    %s on the good one and %s on the bad, on average\n", Percent(s.LabelMass.A), Percent(s.LabelMass.B))
	}
	heading := "\n\tP\tC\tE (" + s.Scorer + ")\n"
	if s.Scorer == "trust" {
		heading = "\n\tP\tC (soundness)\tE (trust)\n"
	} else if s.JudgeWeight != nil {
		out.WriteString(cost(s.Cost))
		heading = fmt.Sprintf("\n\tP\tC\tE at weight %v\n", *s.JudgeWeight)
	}
	if s.Chains == s.NoAnswer {
		return out.String() + "\nNo chain ended with an answer, so there is nothing to judge. Raise --max-tokens or --context.\n"
	}

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, heading)
	if s.Gain != nil {
		judgeLine(table, "AUC", s.AUC, hundredths)
		judgeLine(table, "95% interval", s.AUCCI95, span)
	}
	if s.MixedQuestions > 0 {
		judgeLine(table, fmt.Sprintf("AUC within %d questions", s.MixedQuestions), s.WithinAUC, hundredths)
		judgeLine(table, "95% interval", s.WithinCI95, span)
	}
	judgeLine(table, "Calibration error", s.Calibration, func(c *judging.Calibration) string { return hundredths(&c.Error) })
	for i, width := 0, 1/float64(len(s.Calibration.P.Bins)); i < len(s.Calibration.P.Bins); i++ {
		judgeLine(table, fmt.Sprintf("Right at %.1f to %.1f", float64(i)*width, float64(i+1)*width), s.Calibration, func(c *judging.Calibration) string {
			if c.Bins[i].Chains == 0 {
				return "-"
			}
			return fmt.Sprintf("%d of %d", c.Bins[i].Right, c.Bins[i].Chains)
		})
	}
	_ = table.Flush() // a builder cannot fail
	return out.String() + "\n" + wrapped(judgeAdvice(s))
}

func judgeLine[T any](table *tabwriter.Writer, name string, figures judging.ByScore[T], show func(T) string) {
	fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, show(figures.P), show(figures.C), show(figures.E))
}

func span(i *[2]float64) string { return fmt.Sprintf("%.2f to %.2f", i[0], i[1]) }

func hundredths(value *float64) string { return fmt.Sprintf("%.2f", *value) }

// narrowGain is the change in AUC that an interval must rule out, both ways, to show that there is little.
const narrowGain = 0.05

func judgeAdvice(s judging.Summary) string {
	if s.Gain == nil {
		return "An AUC needs both right and wrong chains. Take more questions, or ones that the model gets right about half the time."
	}
	added := "too few questions to tell whether %s adds to P"
	if s.GainCI95[0] > 0 {
		added = "%s adds to what P tells"
	} else if s.GainCI95[1] < 0 {
		added = "P is better without %s"
	} else if reach := max(s.GainCI95[1], -s.GainCI95[0]); reach <= narrowGain {
		added = fmt.Sprintf("that rules out a change of more than %.2f from %%s", math.Ceil(100*reach)/100)
	}
	gain := fmt.Sprintf("E's AUC less P's is %+.2f (%+.2f to %+.2f): ", *s.Gain, s.GainCI95[0], s.GainCI95[1])
	if s.JudgeWeight == nil {
		return gain + fmt.Sprintf(added, "the scorer "+s.Scorer) + ". It asks no judge, and costs no tokens."
	}
	alone := "These chains do not show that the judge beats chance."
	if s.AUCCI95.C[0] > 0.5 {
		alone = "The judge beats chance."
	} else if s.AUCCI95.C[1] < 0.5 {
		alone = "The judge does worse than chance."
	}
	if *s.JudgeWeight == 0 { // E is P
		return fmt.Sprintf("%s --judge-weight %v ranks these chains best.", alone, *s.SuggestedWeight)
	}
	return fmt.Sprintf("%s %s. --judge-weight %v ranks these chains best; check it on other questions.",
		alone, gain+fmt.Sprintf(added, "the judge"), *s.SuggestedWeight)
}

const judgeColumns = "id,repeat,gold,answer,correct,p,c,e,"

// JudgeCSVStart is how every [JudgeCSV] starts.
const JudgeCSVStart = byteOrderMark + judgeColumns

// JudgeCSV returns a record for each chain that was judged.
func JudgeCSV(questions []judging.Question, judgeWeight float64) []byte {
	table := [][]string{strings.Split(judgeColumns+"chain", ",")}
	for _, q := range questions {
		for _, c := range q.Chains {
			scores := c.Scores(judgeWeight)
			table = append(table, []string{
				q.ID, strconv.Itoa(max(1, q.Repeat)), q.Gold, string(c.Answer), strconv.FormatBool(c.Right),
				decimal(scores.P), decimal(scores.C), decimal(scores.E), strings.TrimRight(c.Text(), "\n"),
			})
		}
	}
	return spreadsheet(table)
}
