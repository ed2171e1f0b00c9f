package session

import (
	"cmp"
	"log"
	"slices"
	"sync"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp/fit"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

const (
	maxSnapshotGiB = 1 << 20
	maxRepeats     = 100
)

// Check refuses what it can before anything is read or fetched.
func (o *Options) Check() error {
	if err := cmp.Or(o.Settings.Check(), o.openScorer(), o.wording().CheckVerdict()); err != nil {
		return err
	}
	for _, option := range ownOptions {
		if o.UsesServer() && option.NotWithServer != "" && o.Given(option.Name) {
			return badinput.Option(option.Name, "does not work with --server: %s", option.NotWithServer)
		}
	}
	switch {
	case o.Think != task.ThinkOff && o.Think != task.ThinkSearch:
		return badinput.Option("think", "must be off or search, not %q", o.Think)
	case o.Thinks() && o.UsesServer():
		return badinput.Option("think", "search does not work with --server: "+needsTemplate)
	case o.Thinks() && o.Given("chat") && !o.Chat:
		return badinput.Option("think", "search needs the model's chat template, so it cannot go with --chat=false")
	case o.SnapshotGiB < 0 || o.SnapshotGiB > maxSnapshotGiB:
		return badinput.Option("snapshots", "must be from 0 to %d GiB, not %d", maxSnapshotGiB, o.SnapshotGiB)
	case o.Parallel < 0 || o.Parallel > MaxParallel:
		return badinput.Option("parallel", "must be from 1 to %d, not %d", MaxParallel, o.Parallel)
	case o.Repeats < 1 || o.Repeats > maxRepeats:
		return badinput.Option("repeats", "must be from 1 to %d, not %d", maxRepeats, o.Repeats)
	case o.VerdictQuestion != "" && o.Given("verdict"):
		return badinput.Option("verdict-question", "takes the place of --verdict, so give only one")
	case o.Embedder != "" && !o.Roscoe:
		return badinput.Option("embedder", "needs --roscoe")
	case o.Parallel > 1 && o.Deterministic:
		noteOnce("--deterministic solves one question at a time, so --parallel has no effect")
	}
	return o.engineOptions().Check()
}

// checkHonoured refuses a given option that the method's result would contradict, and warns of one that it does not use.
func (s *Setup) checkHonoured() error {
	typed := func(setting string) bool {
		flag := search.Setting{Name: setting}.Flag()
		return s.Given(flag) && !slices.Contains(s.AlsoUsed, flag)
	}
	plan, unused, unjudged := s.Prompter.Plan, "on the method "+string(s.Method), "on the method "+string(s.Method)
	if scorer := s.scorerInEffect(); scorer.Scorer != nil && s.chosen.Scorer != nil {
		unjudged = "with the scorer " + scorer.Name
	}
	worded, runsProgram := s.UsesJudge() && !s.chosen.IsRewardModel(), s.scorerInEffect().IsProgram()
	weighed := s.Method.Guided() || s.UsesJudge() || runsProgram // the others give a whole chain a score in place of E
	objections := s.Objections(s.Prompter.Style, plan.Method(), typed)
	for _, other := range []struct {
		flag, where string
		used        bool
	}{
		{"scorer", unused, s.Method.Traits().Scorer != nil}, {"judge-model", unjudged, s.UsesJudge()},
		{"verdict", unjudged, worded}, {"verdict-question", unjudged, worded}, {"verdict-labels", unjudged, worded},
		{"judge-weight", unjudged, weighed || !s.Method.Uses("judge_weight")},
		{"scorer-program", unjudged, runsProgram}, {"scorer-timeout", unjudged, runsProgram},
		{"experts", unused, plan.Experts() != ""}, {"shots", unused, plan.Active()}, {"think", unused, s.Thinks() || s.Think == task.ThinkOff},
	} {
		if typed(other.flag) && !other.used {
			objections = append(objections, search.Objection{Setting: other.flag, Reason: "has no effect " + other.where})
		}
	}
	for _, o := range objections {
		if o.Contradicts && !s.SeveralMethods {
			return badinput.Errorf("%w; leave it out, or choose another --method", o)
		}
		if s.ForRequests {
			o.Reason += ", so it serves only requests that choose otherwise"
		}
		noteOnce("warning: " + o.Error())
	}
	return nil
}

// CheckShardContext refuses a shard whose context depends on its node's free memory.
// Other nodes may choose otherwise, and merge would only say so once all the work was done.
func (o *Options) CheckShardContext(chosen int) error {
	usual := max(fit.UsualContext, o.MostContext)
	if o.Shard.IsZero() || o.UsesServer() || o.Context != 0 || chosen == usual {
		return nil
	}
	return badinput.Errorf("this node has memory for a context of %d in place of %d, and shards merge only if theirs are the same; give every shard --context %[1]d, or give this one more memory",
		chosen, usual)
}

// noted spares a sweep the same line for each of its experiments.
var noted sync.Map

func noteOnce(line string) {
	if _, before := noted.LoadOrStore(line, true); !before {
		log.Print(line)
	}
}
