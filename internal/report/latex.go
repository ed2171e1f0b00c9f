package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/report/compare"
)

// LaTeXStart is how every [LaTeX] table starts.
const LaTeXStart = "% stepbeam report"

// LaTeX returns a tabular for each group, as wide as a column and in need of no package.
func LaTeX(r *compare.Report) []byte {
	var out strings.Builder
	out.WriteString(LaTeXStart + ": accuracies in per cent and gains in points, with 95% intervals; costs per question\n")
	for _, group := range r.Groups {
		fmt.Fprintf(&out, "\\begingroup\\footnotesize\\setlength{\\tabcolsep}{2pt}\\noindent\n"+
			"\\begin{tabular*}{\\linewidth}{@{}r@{~}p{0.36\\linewidth}@{\\extracolsep{\\fill}}rrr@{}}\n\\hline\n"+
			"& %s & Accuracy & %s & Gain \\\\\n\\hline\n", inLaTeX(group.Title), costHeading[r.Cost])
		for _, a := range group.Arms {
			var accuracy, gain [2]string // each with its interval
			if a.Accuracy != nil {
				accuracy = [2]string{fmt.Sprintf("$%.1f$", 100**a.Accuracy), fmt.Sprintf(`\scriptsize$[%.1f, %.1f]$`, 100*a.CI95[0], 100*a.CI95[1])}
			}
			if i := slices.IndexFunc(r.Comparisons, func(c compare.Comparison) bool { return c.Ours == a }); i >= 0 {
				c := r.Comparisons[i]
				gain = [2]string{fmt.Sprintf("$%+.1f$ over %d", 100*c.Mean, c.Theirs.Number), fmt.Sprintf(`\scriptsize$[%+.1f, %+.1f]$`, 100*c.CI95[0], 100*c.CI95[1])}
			}
			name := inLaTeX(a.Name)
			if !a.Finished {
				name += " (unfinished)"
			}
			fmt.Fprintf(&out, "\\rule{0pt}{2.6ex}%d & \\raggedright{}%s & %s & %s & %s \\\\\n", a.Number, name, stacked(accuracy), Quantity(a.Cost.On(r.Cost)), stacked(gain))
		}
		out.WriteString("\\hline\n\\end{tabular*}\\par\\endgroup\n")
	}
	return []byte(out.String())
}

func stacked(lines [2]string) string {
	return `\begin{tabular}[t]{@{}r@{}}` + lines[0] + `\\{}` + lines[1] + `\end{tabular}`
}

var costHeading = map[compare.Axis]string{compare.PaperTokens: "Tokens", compare.ComputedTokens: "Rows", compare.Seconds: "Seconds"}

var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`, "\n", " ",
)

func inLaTeX(text string) string { return latexEscapes.Replace(Plain(text)) }
