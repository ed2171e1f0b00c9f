package report

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/search"
)

// A Recommendation is what to run, and why.
type Recommendation struct {
	Method          search.Method   `json:"method"`
	Flags           []string        `json:"flags"` // of ask and eval
	Reason          string          `json:"reason"`
	Verdict         compare.Verdict `json:"verdict"`
	QuestionsNeeded int             `json:"questions_needed,omitempty"`
}

// Recommend words a report's choice.
func Recommend(r *compare.Report, choice compare.Choice, flags []string) Recommendation {
	c := choice.Gain
	gain := func(c compare.Comparison) string {
		return fmt.Sprintf("%+.1f points (95%% interval %+.1f to %+.1f)%s", 100*c.Mean, 100*c.CI95[0], 100*c.CI95[1], forCost(c, r.Cost))
	}
	var reason string
	switch choice.Verdict {
	case compare.Better:
		reason = fmt.Sprintf("Use %s. On %s it beat %s by %s. That holds after allowing for the %s made, though the best of several usually gains a little less on new questions.",
			c.Run, counted(c.Questions, "question"), c.Baseline, gain(c), counted(len(r.Comparisons), "comparison"))
		if u := choice.Undecided; u != nil {
			reason += fmt.Sprintf(" These questions cannot tell whether %s is better still: %s.", u.Run, gain(*u))
		}
	case compare.AboutEqual:
		others := fmt.Sprintf("the intervals rule out that any other method gains more than %.1f points on it", math.Ceil(1000*c.CI95[1])/10)
		if c.CI95[1] <= 0 {
			others = "every other method was worse"
		}
		reason = fmt.Sprintf("Use %s, the cheapest. On %s, %s.", c.Baseline, counted(c.Questions, "question"), others)
	default:
		reason = fmt.Sprintf("The %s run cannot tell whether anything beats %s. The best of the others was %s, with %s. "+
			"Allowing for the %s made, it would take about %d questions to show a gap of %s points. Until then use %[2]s, the cheapest.",
			counted(c.Questions, "question"), c.Baseline, c.Run, gain(c), counted(len(r.Comparisons), "comparison"), choice.QuestionsNeeded, Quantity(100*c.Gap()))
	}
	return Recommendation{choice.Arm.Method, flags, reason, choice.Verdict, choice.QuestionsNeeded}
}

var safeWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// CommandLine returns the flags as a shell would take them.
func (r Recommendation) CommandLine() string {
	words := make([]string, len(r.Flags))
	for i, flag := range r.Flags {
		if words[i] = flag; !safeWord.MatchString(flag) {
			words[i] = "'" + strings.ReplaceAll(flag, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// Text is the recommendation for a terminal.
func (r Recommendation) Text() string {
	return "\nRecommendation\n\n" + wrapped(r.Reason) + "\nFlags     " + r.CommandLine() + "\n"
}
