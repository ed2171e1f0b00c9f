// Package report shows results to people.
package report

import (
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// steps shows a chain, with each step's P and C.
func steps(chain search.Chain) string {
	var out strings.Builder
	write := func(p, c, text string) {
		for line := range strings.Lines(strings.Trim(text, "\r\n")) {
			fmt.Fprintf(&out, "%4s  %4s  %s\n", p, c, Plain(strings.TrimRight(line, "\r\n")))
			p, c = "", ""
		}
	}
	if chain.Prelude != "" {
		write("", "", "First turn:\n"+strings.TrimSpace(chain.Prelude))
		out.WriteString("\n")
	}
	if len(chain.Steps) > 0 {
		write("P", "C", "Step")
	}
	for _, step := range chain.Steps {
		confidence := "-"
		if step.C != nil {
			confidence = fmt.Sprintf("%.2f", *step.C)
		}
		write(fmt.Sprintf("%.2f", step.P), confidence, step.Text)
		if step.Miscalculated != "" {
			write("", "", "  (corrected; the model wrote: "+strings.TrimSpace(step.Miscalculated)+")")
		}
	}
	if chain.Interrupted != "" {
		write("", "", fmt.Sprintf("  (stopped in a %s, and asked for its answer)", chain.Interrupted))
	}
	write("", "", chain.Closing)
	return out.String()
}

// Solution shows the chain that gave a result's answer, step by step, and its cost.
func Solution(result search.Result) string {
	var out strings.Builder
	chain := result.Chain
	out.WriteString(steps(chain))
	switch {
	case result.Status == search.Answered:
		fmt.Fprintf(&out, "\nAnswer    %s  (score %.2f)\n", Plain(string(result.Answer)), chain.Score)
	case chain.Failure != "":
		fmt.Fprintf(&out, "\nAnswer    none (%s: %s)\n", result.Status, Plain(chain.Failure))
	case result.Status == search.NoAnswer && len(chain.Steps) == 0:
		out.WriteString("Answer    none (the model wrote no step)\n")
	default:
		fmt.Fprintf(&out, "\nAnswer    none (%s)\n", result.Status)
	}
	return out.String() + voices(result) + cost(result.Cost)
}

// Summary shows a run's accuracy and cost.
func Summary(s run.Summary) string {
	var statuses []string
	for _, status := range run.Statuses {
		if n := s.Statuses[status]; n > 0 {
			statuses = append(statuses, fmt.Sprintf("%d %s", n, status))
		}
	}
	accuracy := "not graded, for want of answers in the data"
	if s.Questions == 0 {
		accuracy, statuses = "none, for want of questions", []string{"none"}
	} else if s.Accuracy != nil {
		accuracy = fmt.Sprintf("%.1f%% (%d of %d), 95%% interval %.1f%% to %.1f%%",
			100**s.Accuracy, s.Correct, s.Graded, 100*s.CI95[0], 100*s.CI95[1])
		if s.Graded < s.Questions {
			accuracy += fmt.Sprintf("; %d more not graded", s.Questions-s.Graded)
		}
	}
	name := fmt.Sprintf("%s, %s", s.Task, s.Method)
	if s.Repeats > 1 {
		name += fmt.Sprintf(", %d repeats", s.Repeats)
	}
	if !s.Shard.IsZero() {
		name += ", shard " + s.Shard.String()
	}
	text := fmt.Sprintf("Run       %s\nAccuracy  %s\nStatuses  %s\n", name, accuracy, strings.Join(statuses, ", "))
	if asAsked := adherence(s.Adherence); asAsked != "" {
		text += "Language  as asked for: " + asAsked + "\n"
	}
	return text + cost(s.Cost) + languageTable(s) + categoryLines(s.Categories)
}

func cost(c search.Cost) string {
	return fmt.Sprintf("Tokens    %d generated, %d judged\n"+
		"Rows      %d computed (%d for the examples), %d reused\n"+
		"Charged   %d rows, as if each question ran alone after the examples\n"+
		"Time      %.1f s (%.1f s to load, %.1f s for the examples)\n",
		c.GeneratedTokens, c.JudgeTokens,
		c.ComputedTokens, c.PreambleTokens, c.ReusedTokens, c.ChargedTokens,
		c.Seconds, c.LoadSeconds, c.PreambleSeconds)
}

// Round describes one round of a search in a line.
func Round(round search.Round) string {
	if round.Step == 0 {
		return fmt.Sprintf("whole chains: %d sampled", len(round.Candidates))
	}
	best := 0.0
	for _, c := range round.Candidates {
		best = max(best, c.Score)
	}
	return fmt.Sprintf("step %d: %d new, best score %.2f, %d kept", round.Step, len(round.Candidates), best, len(round.Kept))
}
