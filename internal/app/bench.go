package app

import (
	"cmp"
	"context"
	"log"
	"os/exec"
	"strings"

	"github.com/stepbeam/stepbeam/internal/app/bench"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/search"
)

const benchQuestions = 4

// BenchOptions are those of [Bench].
type BenchOptions struct {
	session.Options
	Peer        Peer
	WithNoReuse bool
}

// Bench times the same searches through stepbeam, through llama.cpp's kernels, and through a peer.
func Bench(ctx context.Context, taskName string, o BenchOptions) (Output, error) {
	if err := cmp.Or(o.Check(), o.Peer.check()); err != nil {
		return nil, err
	} else if o.NoReuse || o.Given("snapshots") || o.PrintPrompts || o.JudgeModel != "" {
		return nil, badinput.Errorf("bench chooses its arms itself, and takes none of --no-reuse, --snapshots, --judge-model and --print-prompts")
	}
	o.SnapshotGiB = 0 // the warm-up computes the examples, and no write may fall into a timed round
	o.addWarmUpQuestion()
	t, data, err := o.ReadTask(ctx, taskName)
	switch langs := data.Languages(); {
	case err != nil:
		return nil, err
	case len(data.Questions) < 2:
		return nil, badinput.Errorf("bench needs at least 2 questions, since one is for warming up")
	case len(langs) > 1:
		return nil, badinput.Errorf("bench times one language at a time; choose one of %s with --lang", strings.Join(langs, ","))
	}
	setup, err := o.SetUp(ctx, t, data.Questions)
	if err != nil {
		return nil, err
	}
	defer setup.Close()
	if err := setup.StartSandbox(ctx); err != nil {
		return nil, err
	}

	var problems []search.Problem
	for _, q := range data.Questions {
		problems = append(problems, setup.Prompter.Problem(q))
	}
	last := len(problems) - 1
	b := bench.Bench{WarmUp: problems[last], Problems: problems[:last], Log: log.Printf}
	if b.Weights, err = multiplyAdds(setup.Generator.Path); err != nil {
		return nil, err
	} else if err := o.addArms(ctx, &b, *setup); err != nil {
		return nil, err
	}
	result, err := b.Run(ctx)
	if err != nil {
		return nil, err
	}
	result.Model = setup.Generator.Name
	return show(result, result.Text()), nil
}

func (o *BenchOptions) addWarmUpQuestion() {
	if o.Limit == 0 && o.Subset == 0 {
		o.Limit = benchQuestions
	}
	for _, count := range []*int{&o.Limit, &o.Subset} {
		if *count > 0 {
			*count = max(*count, *count+1) // the largest int stays itself
		}
	}
}

func (o BenchOptions) addArms(ctx context.Context, b *bench.Bench, ours session.Setup) error {
	b.Stepbeam, b.Parallel = localArm(ours), ours.QuestionsInFlight()
	stock := ours
	if ours.ChosenKernels() != kernels.Off {
		// The stock arm is placed anew, so that it gets every default that --kernels llama has.
		stock.Kernels = kernels.Off
		if err := stock.Place(ctx); err != nil {
			return err
		}
		b.Stock = localArm(stock)
	}
	b.Peers = o.Peer.settings(&stock)
	if o.WithNoReuse {
		ours.Generator.Options.NoReuse = true
		b.NoReuse = localArm(ours)
	}
	return nil
}

func localArm(setup session.Setup) bench.Opener {
	return func(context.Context) (bench.Arm, error) {
		s, err := setup.Load()
		if err != nil {
			return bench.Arm{}, err
		}
		arm := bench.Arm{Solver: s.Solver, Parallel: setup.QuestionsInFlight(), Close: s.Close, Kernels: s.Info.Kernels}
		if s.Info.Kernels != kernels.Off {
			arm.Peak = func() float64 { return kernels.Peak(s.Info.Kernels, s.Info.Threads) }
		}
		return arm, nil
	}
}

func multiplyAdds(path string) (bench.MultiplyAdds, error) {
	shape, err := llamacpp.ReadShape(path)
	weights := bench.MultiplyAdds{Logits: shape.Output.MultiplyAdds}
	for _, layer := range shape.Layers {
		weights.Row += layer.MultiplyAdds
	}
	return weights, err
}

// A Peer says which llama-server a benchmark starts, and how.
type Peer struct {
	Path              string
	Flags             []string
	Servers, Parallel int
	Screen            bool
}

func (p Peer) check() error {
	switch {
	case p.Servers != 1 && p.Servers != 2:
		return badinput.Errorf("--peer-servers must be 1 or 2, not %d", p.Servers)
	case p.Parallel < 1 || p.Parallel > session.MaxParallel:
		return badinput.Errorf("--peer-parallel must be from 1 to %d, not %d", session.MaxParallel, p.Parallel)
	case p.Flags == nil && (p.Servers > 1 || p.Parallel > 1):
		return badinput.Errorf("--peer-servers and --peer-parallel go with --peer-flags")
	case p.Path == "" && p.Flags != nil:
		return badinput.Errorf("--peer-flags needs --peer PATH")
	case p.Path == "" && p.Screen:
		return badinput.Errorf("--screen needs --peer PATH")
	}
	if _, err := exec.LookPath(p.Path); p.Path != "" && err != nil {
		return badinput.Errorf("--peer must name a llama-server, such as \"make peer\" builds: %w", err)
	}
	return nil
}

// settings returns the peers to choose from: none without --peer.
func (p Peer) settings(like *session.Setup) []bench.Peer {
	if p.Path == "" {
		return nil
	}
	o, parallel := like.Generator.Options, like.QuestionsInFlight()
	server := bench.LlamaServer{
		Path: p.Path, Model: like.Generator.Path, Solver: like.Solver(),
		Context: o.Context, Threads: cmp.Or(o.Threads, llamacpp.DefaultThreads()), GPULayers: *o.GPULayers, KVType: o.KVType,
	}
	var peers []bench.Peer
	if p.Screen {
		peers = server.Candidates(parallel)
	} else if p.Flags == nil {
		peers = server.Candidates(parallel)[:1]
	}
	for _, flags := range p.Flags {
		peers = append(peers, server.Peer(flags, p.Servers, p.Parallel))
	}
	return peers
}
