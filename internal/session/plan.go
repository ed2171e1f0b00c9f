package session

import (
	"context"
	"fmt"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// Plan returns the evaluation that the setup comes to, on a task's chosen questions.
func (s *Setup) Plan(t *task.Task, data dataset.Dataset) run.Plan {
	p := run.NewPlan(t, s.Prompter, s.Settings, s.UsesJudge(), s.Selection, data, s.Repeats)
	e := &p.Experiment
	if scorer := s.scorerInEffect(); scorer.Name != ownScorer(s.Method).Name || scorer.SHA256 != "" {
		e.Scorer, e.ScorerSHA256 = scorer.Name, scorer.SHA256
	}
	e.ModelSHA256, e.JudgeModelSHA256, e.Context = s.Generator.SHA256, s.Judge.SHA256, s.Generator.Options.Context
	e.QuantizedKV, e.NoReuse, e.Deterministic = s.KVType == "q8_0", s.NoReuse, s.Deterministic
	e.Chat, e.Thinking, e.Shard = s.Chat, s.Thinks(), s.Shard
	if s.server != nil {
		e.ServerModel, e.Context = s.Identity()
	}
	return p
}

// Evaluation starts the setup, as [run.Evaluate] asks once it has found questions to solve.
func (s *Setup) Evaluation(ctx context.Context) (run.Evaluation, error) {
	session, err := s.Start(ctx)
	if err != nil {
		return run.Evaluation{}, err
	}
	e := run.Environment{Parallel: s.QuestionsInFlight()}
	if s.server != nil {
		e.Server, e.Model, e.Llama = s.Server, s.server.Info().Model, s.server.Info().Build
		if e.ServerReflexes, err = run.MeasureReflexes(ctx, s.server); err != nil {
			return run.Evaluation{}, fmt.Errorf("--server: %w", err)
		}
	} else {
		local := session.Info
		e.Model, e.JudgeModel, e.Llama, e.CPUFeatures = s.Generator.Name, s.Judge.Name, llama.Version(), llama.CPUFeatures()
		e.Kernels, e.Threads, e.GPULayers, e.FlashAttention, e.Memory = local.Kernels, local.Threads, local.GPULayers, local.FlashAttention, local.Memory
		for _, device := range llama.Devices() {
			e.Devices = append(e.Devices, device.Description)
		}
	}
	return run.Evaluation{Prompter: s.Prompter, Solver: session.Solver, Environment: e, LoadTime: session.LoadTime, Close: session.Close}, nil
}
