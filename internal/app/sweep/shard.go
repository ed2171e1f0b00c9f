package sweep

import (
	"errors"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
)

// checkShardable refuses a budget in a shard. Its size comes from measured costs,
// which vary between nodes, so the shards could come to different experiments.
func (f file) checkShardable(c *experiment, budgetLine int) error {
	if !c.budgeted() || c.Experiment.Shard.IsZero() {
		return nil
	}
	return f.errorf(budgetLine, "a budget cannot be sharded, since each shard might choose other %s; run the sweep without --shard on a --subset, and set the %[1]s that it chooses in place of the budget",
		sizeFlag(c.Experiment.Method))
}

// checkShard keeps a folder to one shard, or to none.
func (f *folder) checkShard(e run.Experiment) error {
	for _, r := range f.runs {
		if r.experiment.Shard != e.Shard {
			return badinput.Errorf("%s is %s, and this sweep is %s; give each shard its own --out", r.dir, r.experiment.Extent(), e.Extent())
		}
	}
	return nil
}

// declareShards stores every experiment's settings before any runs. Otherwise
// a merge could not miss an experiment that none of the shards had reached.
func (p *plan) declareShards() error {
	for _, c := range p.experiments {
		if c.Experiment.Shard.IsZero() {
			continue
		}
		stored, err := p.folder.claim(c)
		if err != nil {
			return err
		}
		dir, err := run.Open(stored.dir, c.Experiment)
		if err != nil {
			return err
		}
		if err := errors.Join(dir.Declare(c.dirName()), dir.Close()); err != nil {
			return err
		}
	}
	return nil
}
