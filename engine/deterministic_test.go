package engine_test

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// The fake's logits depend on each batch's size and on the cells in use, so equal results mean equal batches.
func TestADeterministicQuestionIsAsIfAlone(t *testing.T) {
	testkit.SeedProperties(t, 150)
	rapid.Check(t, func(t *rapid.T) {
		forest := rapid.SliceOfN(trees, 2, 4).Draw(t, "forest")
		o := options{
			Pieces: []string{"ab", "ba", "\n ", "\n\n", " a"}, TrainedLength: positions, Jitter: true, Deterministic: true,
			Cells: rapid.IntRange(positions, 4*positions).Draw(t, "cells"), Sequences: rapid.IntRange(1, 12).Draw(t, "sequences"),
			BatchRows: rapid.IntRange(1, 32).Draw(t, "batch rows"), Recurrent: rapid.Bool().Draw(t, "recurrent"),
			NoReuse: rapid.IntRange(0, 5).Draw(t, "no reuse") == 5,
		}
		ask := func(tr tree, m engine.Model) []any {
			_, end := engine.BeginQuestion()
			defer end()
			said, _ := tr.grow(context.Background(), m)
			return said
		}
		shared, got := fake(t, o), make([][]any, len(forest))
		var growing sync.WaitGroup
		for i, tr := range forest {
			growing.Go(func() { got[i] = ask(tr, shared) })
		}
		growing.Wait()
		for i, tr := range forest {
			if want := ask(tr, fake(t, o)); !reflect.DeepEqual(got[i], want) {
				t.Fatalf("question %d:\ngot   %+v\nalone %+v", i, got[i], want)
			}
		}
	})
}

func TestWithoutDeterminismEarlierWorkShows(t *testing.T) {
	request := engine.ScoreRequest{Prompt: withPreamble("examples", "?"), Labels: []string{"a"}}
	for _, deterministic := range []bool{false, true} {
		f := fake(t, options{Jitter: true, Deterministic: deterministic})
		first, second := score(t, f, request), score(t, f, request)
		if (first.LogProbs[0] == second.LogProbs[0]) != deterministic || first.Usage.PreambleComputed != 8 || second.Usage.Computed != 1 {
			t.Errorf("deterministic %v: got %+v and then %+v", deterministic, first, second)
		}
	}
}

func TestAQuestionCanGiveUpWaitingForAnother(t *testing.T) {
	f := fake(t, options{Deterministic: true})
	requests := []engine.ScoreRequest{{Prompt: engine.Text("?"), Labels: []string{"a"}}}
	_, end := engine.BeginQuestion()
	defer end()
	if _, err := f.Score(t.Context(), requests); err != nil {
		t.Fatal(err)
	}
	waiter, cancel := context.WithCancel(t.Context())
	waited := make(chan error)
	go func() {
		_, err := f.Score(waiter, requests)
		waited <- err
	}()
	go cancel()
	if err := <-waited; !errors.Is(err, context.Canceled) || f.Rows() != 1 {
		t.Errorf("got %v after %d rows", err, f.Rows())
	}
}

func TestAScopeCarriesItsQuestionUntilThatEnds(t *testing.T) {
	f := fake(t, options{Deterministic: true})
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	computed := func(scope *engine.Scope) (rows int) {
		var elsewhere sync.WaitGroup
		elsewhere.Go(func() {
			results, err := f.Score(ctx, []engine.ScoreRequest{{Prompt: engine.Text("abc"), Scope: scope, Labels: []string{"a"}}})
			if err == nil {
				rows = results[0].Usage.Computed
			}
		})
		elsewhere.Wait()
		return rows
	}
	question, end := engine.BeginQuestion()
	scope := question.Adopt(new(engine.Scope))
	within := []int{computed(scope), computed(scope)}
	end()
	testkit.Equal(t, append(within, computed(scope), computed(nil)), []int{3, 1, 3, 3})
}
