package sandbox

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

type palProgram struct {
	Code   string
	Target json.Number
}

// palPrograms returns the model-written programs of GSM-Hard (Gao et al. 2023).
func palPrograms(tb testing.TB) []palProgram {
	data, err := os.ReadFile(testkit.Shared(tb, "benchmarks/pal_programs/gsmhardv2.jsonl"))
	if err != nil {
		tb.Fatal(err)
	}
	var programs []palProgram
	for line := range strings.Lines(string(data)) {
		var p palProgram
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			tb.Fatal(err)
		}
		programs = append(programs, p)
	}
	if len(programs) != 1319 {
		tb.Fatalf("read %d programs, want 1319", len(programs))
	}
	return programs
}

func TestEveryPALProgramGivesItsTarget(t *testing.T) {
	programs, s := palPrograms(t), start(t, Options{})
	rule := answer.Kind{Type: answer.Numbers, Tolerance: answer.Tolerance{Absolute: 1e-3, Relative: 1e-9}}.Rule(nil)
	var group errgroup.Group
	group.SetLimit(4 * cap(s.slots))
	for i, p := range programs {
		group.Go(func() error {
			text, err := s.Run(t.Context(), Program{Source: p.Code, Result: "solution()"})
			if got, _ := rule.FromValue(text); err == nil && !rule.Equal(got, p.Target.String()) {
				t.Errorf("program %d gives %q, want %s", i+1, text, p.Target)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Error(err)
	}
}

// BenchmarkRun runs one program at a time.
func BenchmarkRun(b *testing.B) {
	measure := func(b *testing.B, s *Sandbox, program func(i int) Program) {
		run := func(i int) {
			if _, err := s.Run(b.Context(), program(i)); err != nil {
				b.Fatal(err)
			}
		}
		run(0) // This may start a server.
		for i := 0; b.Loop(); i++ {
			run(i)
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "programs/s")
	}
	b.Run("pal", func(b *testing.B) {
		programs := palPrograms(b)
		measure(b, start(b, Options{}), func(i int) Program {
			return Program{Source: programs[i%len(programs)].Code, Result: "solution()"}
		})
	})
	b.Run("sympy", func(b *testing.B) {
		measure(b, start(b, Options{}), func(int) Program { return script("ans = solve_it('3*x + 1 = 7', 'x')") })
	})
}
