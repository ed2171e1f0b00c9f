package session

import (
	"context"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// IsRewardModel reports whether its judge is asked in a format of its own, and not by the verdict's wording.
func (s NamedScorer) IsRewardModel() bool { return s.format != nil }

// openRewardModel takes [search.Verdict], which asks by whatever prompt and labels a problem has.
func openRewardModel(o *Options, s *NamedScorer) error {
	if o.UsesServer() {
		return badinput.Option("scorer", "%s does not work with --server: it needs a local --judge-model", s.Name)
	} else if o.JudgeModel == "" {
		return badinput.Option("scorer", "%s needs --judge-model, to name the reward model", s.Name)
	}
	s.Scorer = search.Verdict{}
	return nil
}

func mathShepherdFormat(Model) (*task.RewardFormat, error) { return task.MathShepherd(), nil }

func rlhflowFormat(judge Model) (*task.RewardFormat, error) {
	template, err := judge.ChatTemplate(true)
	if err != nil {
		return nil, err
	} else if template == nil {
		return nil, badinput.Errorf("%s has no chat template, which --scorer rlhflow needs", judge.Name)
	}
	return task.RLHFlow(template)
}

// useRewardModel words the judge's prompts for a reward model, if one will be asked.
func (s *Setup) useRewardModel(ctx context.Context) error {
	if asked := s.UsesJudge() || s.ForRequests || slices.Contains(s.AlsoUsed, "scorer"); !asked || !s.chosen.IsRewardModel() {
		return nil
	}
	judge, err := s.PullJudge(ctx)
	if err != nil {
		return err
	}
	if s.reward, err = s.chosen.format(judge); err != nil {
		return badinput.Blame("judge-model", err)
	}
	s.Prompter.AskRewardModel(s.reward)
	return nil
}
