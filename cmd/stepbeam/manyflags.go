package main

import (
	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	preset "github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/search"
)

const (
	maxParallel = 256
	// So many fill a CPU's batches. Further questions gain nothing, and crowd each other out of the context.
	candidatesInFlight = 40
)

// manyFlags are those of the commands that solve a task's questions.
type manyFlags struct {
	searchFlags
	data     dataFlags
	parallel int
}

func (f *manyFlags) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.parallel, "parallel", 0, "questions in flight (default 12 for greedy and direct, 8 for frugal, 2 for self-consistency, 1 for clsp, cross-beam and --preset long, otherwise up to 4; on a GPU, as many as --context holds)")
	f.data.register(cmd)
	f.searchFlags.register(cmd)
}

func (f *manyFlags) check() error {
	if f.parallel < 0 || f.parallel > maxParallel {
		return badinput.Errorf("--parallel must be from 1 to %d, not %d", maxParallel, f.parallel)
	}
	if f.parallel > 1 && f.model.deterministic {
		note("--deterministic solves one question at a time, so --parallel has no effect")
	}
	return f.searchFlags.check()
}

// questionsInFlight by default fills a CPU's batches without crowding the context.
func (f *manyFlags) questionsInFlight() int {
	switch {
	case f.model.deterministic:
		return 1
	case f.parallel > 0:
		return f.parallel
	case f.preset == preset.LongPreset: // one question's chains fill the context
		return 1
	case f.model.onGPUs.Cells > 0:
		return questionsOnGPU(f.settings, f.model.onGPUs)
	case f.settings.Method == search.Greedy || f.settings.Method == search.Direct:
		return 12
	case f.settings.Method == search.Frugal:
		return 8
	case f.settings.Method == search.Beam:
		return max(1, min(4, candidatesInFlight/(f.settings.Beams*f.settings.Rollouts)))
	case f.settings.Method == search.CLSP || f.settings.Method == search.CrossBeam:
		return 1
	case f.settings.Method.CrossLingual():
		return 4
	}
	return 2
}
