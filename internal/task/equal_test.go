package task

import (
	"errors"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/sandbox/sandboxtest"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func TestMathIsNeverComparedWithoutTheSandbox(t *testing.T) {
	r, err := NewReader(answer.Kind{Type: answer.Math}, search.CoT)
	testkit.NoError(t, err)
	if _, err := r.Compare(t.Context(), dataset.Question{Gold: "0.5"}, "1/2"); !errors.Is(err, errNotStarted) {
		t.Errorf("got %v", err)
	}
}

func TestMathInPrograms(t *testing.T) {
	sandboxtest.MathPackages(t)
	task := load(t, "custom")
	task.Answer.Type = answer.Math
	p := start(t, task, search.PoT)
	for i, e := range p.examples {
		q := dataset.Question{Gold: strings.TrimSuffix(strings.TrimPrefix(e.Answer, `$\boxed{`), "}$")}
		if got, err := p.WithoutPrompts(q).Read(t.Context(), chainOf(p.solver.shots[i].solution)); err != nil || !isRight(t, p, q, got.Answer) {
			t.Errorf("got %+v, %v, want %s", got, err, q.Gold)
		}
	}
	for value, gold := range map[string]string{
		"sympy.log(2)": `\ln 2`, "sympy.Matrix([1, 2])": `\begin{pmatrix} 1 \\ 2 \end{pmatrix}`, "1 + 2 * sympy.I": "1+2i", "sympy.oo": `\infty`,
		"1 - 2j": "1-2i", "(3, 0.5)": `(3, \frac12)`, "[2, -1]": "-1, 2", "1e-7": "10^{-7}", "1200.0": "1200", "3**0.5": `\sqrt3`,
		"None": "", "float('nan')": "", "[]": "", "1 / sympy.S(0)": "",
	} {
		q := dataset.Question{Gold: gold}
		if got, err := p.WithoutPrompts(q).Read(t.Context(), chainOf("ans = "+value)); err != nil || got.Failure != "" || (gold != "" || got.Answer != "") && !isRight(t, p, q, got.Answer) {
			t.Errorf("%s: got %+v, %v, want %q", value, got, err, gold)
		}
	}
}
