package engine

import (
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// Sorting a whole vocabulary for each row would take longer than decoding it.
func TestADrawAmongAllTokensSortsNone(t *testing.T) {
	var order []token
	for _, c := range newPrediction([]float32{1, 3, 0, 2}, nil).choices(Sampling{Temperature: 1, TopP: 1}, nil) {
		order = append(order, c.token)
	}
	testkit.Equal(t, order, []token{0, 1, 2, 3})
}

type evenLogits struct{ backend.Context }

func (evenLogits) Logits(int) []float32 { return slices.Repeat([]float32{0}, 4) }

func TestAPanicOnAnyThreadOfPredictIsItsError(t *testing.T) {
	s := scheduler{Backend: &backend.Backend{
		Context: evenLogits{}, BatchRows: 3, Threads: 3, LogSum: func([]float32) (float32, float64) { panic("out of order") },
	}}
	_, err := s.predict([]waiter{{new(job), 0}, {new(job), 1}, {new(job), 2}})
	if err == nil || !strings.Contains(err.Error(), "out of order") {
		t.Errorf("got %v", err)
	}
}
