package engine_test

import (
	"context"
	"reflect"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

const positions = 48

// A growth is one round of a random tree: it samples from some of the texts so far, and scores them.
type growth struct {
	Parents   []int
	Seeds     []uint64
	MaxTokens int
	Sampling  engine.Sampling
}

type tree struct {
	Preamble, Question string
	Scoped             bool
	Rounds             []growth
}

var trees = rapid.Custom(func(t *rapid.T) tree {
	growths := rapid.Custom(func(t *rapid.T) growth {
		return growth{
			Parents:   rapid.SliceOfN(rapid.IntRange(0, 99), 1, 3).Draw(t, "parents"),
			Seeds:     rapid.SliceOfN(rapid.Uint64Range(0, 5), 1, 4).Draw(t, "seeds"),
			MaxTokens: rapid.IntRange(1, 20).Draw(t, "max tokens"),
			Sampling:  rapid.SampledFrom([]engine.Sampling{{}, {Temperature: 0.3, TopK: 3}, {Temperature: 1, TopP: 0.8}}).Draw(t, "sampling"),
		}
	})
	return tree{
		Preamble: rapid.SampledFrom([]string{"", "ab ab ba\n", "ab ab ab a b a b\n"}).Draw(t, "preamble"),
		Question: rapid.StringMatching("[ab \n]{1,5}").Draw(t, "question"),
		Scoped:   rapid.Bool().Draw(t, "scoped"),
		Rounds:   rapid.SliceOfN(growths, 1, 4).Draw(t, "rounds"),
	}
})

// grow returns everything that a model said about a tree, and what that cost.
func (tr tree) grow(ctx context.Context, m engine.Model) (said []any, total engine.Usage) {
	var scope *engine.Scope
	if tr.Scoped {
		scope = new(engine.Scope)
		defer scope.Close()
	}
	count := func(u engine.Usage) {
		said = append(said, u.Prompt, u.Preamble, u.Generated)
		total.Computed, total.Reused = total.Computed+u.Computed, total.Reused+u.Reused
	}
	texts := []string{tr.Question}
	for _, g := range tr.Rounds {
		var samples []engine.SampleRequest
		var scores []engine.ScoreRequest
		for _, parent := range g.Parents {
			prompt := withPreamble(tr.Preamble, texts[parent%len(texts)])
			samples = append(samples, engine.SampleRequest{
				Prompt: prompt, Scope: scope, Seeds: g.Seeds, Sampling: g.Sampling, MaxTokens: g.MaxTokens, Stop: engine.StopAt("bb"),
			})
			scores = append(scores, engine.ScoreRequest{Prompt: prompt, Scope: scope, Labels: []string{"a", "ab", "b a"}})
		}
		sampled, err := m.Sample(ctx, samples)
		said = append(said, err)
		for i, result := range sampled {
			said = append(said, result.Rollouts, result.Err)
			count(result.Usage)
			for _, r := range result.Rollouts {
				texts = append(texts, samples[i].Prompt.Parts[1].Text+r.Text)
			}
		}
		scored, err := m.Score(ctx, scores)
		said = append(said, err)
		for _, result := range scored {
			said = append(said, result.LogProbs, result.Err)
			count(result.Usage)
		}
	}
	return said, total
}

// Concurrent random trees, in contexts tight enough to evict and preempt, must get
// exactly what a roomy naive cache gives each alone.
func TestSharingChangesNoResult(t *testing.T) {
	testkit.SeedProperties(t, 150)
	rapid.Check(t, func(rt *rapid.T) {
		forest := rapid.SliceOfN(trees, 1, 3).Draw(rt, "forest")
		base := options{Pieces: []string{"ab", "ba", "\n ", "\n\n", " a"}, TrainedLength: positions}
		roomy, naive, tight := base, base, base
		naive.NoReuse = true
		tight.Cells = rapid.IntRange(positions, 2*positions).Draw(rt, "cells")
		tight.Sequences = rapid.IntRange(1, 8).Draw(rt, "sequences")
		tight.BatchRows = rapid.IntRange(1, 32).Draw(rt, "batch rows")
		tightNaive := tight
		tightNaive.NoReuse = true
		saving := tight
		saving.SnapshotDir = t.TempDir()
		restoring := saving
		recurrent, tightRecurrent := roomy, tight
		recurrent.Recurrent, tightRecurrent.Recurrent = true, true

		oracle := fake(rt, naive)
		want := make([][]any, len(forest))
		for i, tr := range forest {
			want[i], _ = tr.grow(t.Context(), oracle)
		}
		for _, o := range []options{roomy, tight, tightNaive, saving, restoring, recurrent, tightRecurrent} {
			f := fake(rt, o)
			got, usages := make([][]any, len(forest)), make([]engine.Usage, len(forest))
			var growing sync.WaitGroup
			for i, tr := range forest {
				growing.Go(func() { got[i], usages[i] = tr.grow(t.Context(), f) })
			}
			growing.Wait()
			if !reflect.DeepEqual(got, want) {
				rt.Fatalf("with %+v:\ngot  %+v\nwant %+v", o, got, want)
			}

			var computed, reused int
			for _, usage := range usages {
				computed, reused = computed+usage.Computed, reused+usage.Reused
			}
			if computed != f.Rows() || o.Cells == 0 && computed+reused != oracle.Rows() {
				rt.Fatalf("with %+v: reported %d computed and %d reused, decoded %d, and the naive cache %d", o, computed, reused, f.Rows(), oracle.Rows())
			}
			// Only preambles may stay. Each can be cut short by a token that straddles its end.
			longest, _ := f.Tokenize(engine.Text("ab ab ba\nab ab ab a b a b\n"))
			hasPreamble := false
			for _, tr := range forest {
				hasPreamble = hasPreamble || tr.Preamble != ""
			}
			copies := 1
			if o.Recurrent { // which cannot share a preamble with its shorter form
				copies = 2
			}
			if left := held(t, f); left.Cells > copies*len(longest) || left.Sequences > copies*2 || (o.NoReuse || !hasPreamble) && left.Cells+left.Sequences > 0 {
				rt.Fatalf("with %+v: leaked %+v", o, left)
			}
			f.Close() // the next fake finds its snapshots
		}
	})
}
