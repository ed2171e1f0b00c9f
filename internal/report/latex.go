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
			"\\begin{tabular*}{\\linewidth}{@{}r@{~}p{0.27\\linewidth}@{\\extracolsep{\\fill}}rrr@{}}\n\\hline\n"+
			"& %s & Accuracy & %s & Gain (over) \\\\\n\\hline\n", inLaTeX(group.Title), costHeading[r.Cost])
		for _, a := range group.Arms {
			accuracy, gain := "--", ""
			if a.Accuracy != nil {
				accuracy = fmt.Sprintf("$%.1f_{%.1f}^{%.1f}$", 100**a.Accuracy, 100*a.CI95[0], 100*a.CI95[1])
			}
			if i := slices.IndexFunc(r.Comparisons, func(c compare.Comparison) bool { return c.Ours == a }); i >= 0 {
				c := r.Comparisons[i]
				gain = fmt.Sprintf("$%+.1f_{%+.1f}^{%+.1f}$ (%d)", 100*c.Mean, 100*c.CI95[0], 100*c.CI95[1], c.Theirs.Number)
			}
			name := inLaTeX(a.Name)
			if !a.Finished {
				name += " (unfinished)"
			}
			fmt.Fprintf(&out, "\\rule[-1ex]{0pt}{3.6ex}%d & \\raggedright{}%s & %s & %s & %s \\\\\n", a.Number, name, accuracy, Quantity(a.Cost.On(r.Cost)), gain)
		}
		out.WriteString("\\hline\n\\end{tabular*}\\par\\endgroup\n")
	}
	return []byte(out.String())
}

var costHeading = map[compare.Axis]string{compare.PaperTokens: "Tokens", compare.ComputedTokens: "Rows", compare.Seconds: "Seconds"}

var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`, "\n", " ",
)

func inLaTeX(text string) string { return latexEscapes.Replace(Plain(text)) }
