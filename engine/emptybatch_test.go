package engine

import (
	"errors"
	"testing"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/kvcache"
)

func TestAnEmptyBatchIsAnError(t *testing.T) {
	s := newScheduler(&backend.Backend{Context: evenLogits{}, Capacity: kvcache.Size{Cells: 8, Sequences: 2}}, nil)
	if err := s.decode(batch{}); !errors.Is(err, errEmptyBatch) {
		t.Errorf("got %v", err)
	}
}
