package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp/fit"
	"github.com/stepbeam/stepbeam/internal/run"
)

// registerShard registers --shard. An empty value, as from an unset variable, is an error and not the whole.
func registerShard(cmd *cobra.Command, s *run.Shard) {
	usage := "solve only part `I/N` of the questions, from 0/N, for merge to join; auto reads a Slurm array's variables, and auto/N its index or a Kubernetes Job's"
	cmd.Flags().Func("shard", usage, func(value string) (err error) {
		*s, err = run.ParseShard(value, os.Getenv)
		return err
	})
}

// checkShardContext refuses a shard whose context depends on its node's free memory.
// Other nodes may choose otherwise, and merge would only say so once all the work was done.
func (f *evalFlags) checkShardContext(chosen int) error {
	usual := max(fit.UsualContext, f.model.mostContext)
	if f.shard.IsZero() || f.server.given() || f.model.context != 0 || chosen == usual {
		return nil
	}
	return badinput.Errorf("this node has memory for a context of %d in place of %d, and shards merge only if theirs are the same; give every shard --context %[1]d, or give this one more memory",
		chosen, usual)
}
