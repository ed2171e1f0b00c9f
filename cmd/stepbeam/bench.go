package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/app/bench"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/search"
)

const benchQuestions = 4

type benchFlags struct {
	manyFlags
	out                      output
	peer                     peerFlags
	withNoReuse, skipNoReuse bool
}

func benchCommand() *cobra.Command {
	var flags benchFlags
	cmd := &cobra.Command{
		Use:   "bench [TASK]",
		Short: "Time the same searches through stepbeam, --kernels llama and llama-server",
		Long: "Time the same searches through stepbeam, through --kernels llama and, with --peer, through llama-server\n" +
			"at its best known setting. It takes 4 questions of gsm8k unless told otherwise, and one more to warm up.",
		Example: "  stepbeam bench --model smollm2-360m --peer ./llama-server",
		Args:    asInUsage,
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd.Context(), append(args, "gsm8k")[0])
		},
	}
	flags.out.register(cmd)
	flags.peer.register(cmd)
	cmd.Flags().BoolVar(&flags.withNoReuse, "with-no-reuse", false, "add the slow --no-reuse arm, on the first question")
	cmd.Flags().BoolVar(&flags.skipNoReuse, "skip-no-reuse", false, "leave that arm out, as is the default")
	flags.register(cmd)
	cmd.Flags().Lookup("limit").Usage = "time the first `N` questions (default 4)"
	for _, name := range []string{"no-reuse", "snapshots", "print-prompts", "judge-model", "skip-no-reuse"} {
		_ = cmd.Flags().MarkHidden(name) // it fails only for an unknown flag
	}
	return cmd
}

func (f *benchFlags) run(ctx context.Context, taskName string) error {
	if err := cmp.Or(f.check(), f.peer.check()); err != nil {
		return err
	}
	if f.model.noReuse || f.model.given("snapshots") || f.printPrompts || f.judgeModel != "" {
		return badinput.Errorf("bench chooses its arms itself, and takes none of --no-reuse, --snapshots, --judge-model and --print-prompts")
	}
	f.model.snapshotGiB = 0 // the warm-up computes the examples, and no write may fall into a timed round
	f.addWarmUpQuestion()
	t, data, err := f.data.read(ctx, taskName, f.settings.Seed)
	if err != nil {
		return err
	}
	if len(data.Questions) < 2 {
		return badinput.Errorf("bench needs at least 2 questions, since one is for warming up")
	}
	if len(f.data.langs) > 1 {
		return badinput.Errorf("bench times one language at a time; choose one of %s with --lang", f.data.languages())
	}
	s, err := f.setUp(ctx, t, data.Questions)
	if err != nil {
		return err
	}
	defer s.poser.Close()
	if err := f.startSandbox(ctx, s); err != nil {
		return err
	}

	var problems []search.Problem
	for _, q := range data.Questions {
		problems = append(problems, s.poser.Problem(q))
	}
	last := len(problems) - 1
	b := bench.Bench{WarmUp: problems[last], Problems: problems[:last], Log: note}
	if b.Weights, err = multiplyAdds(s.generator.Path); err != nil {
		return err
	}
	if err := f.addArms(ctx, &b, s); err != nil {
		return err
	}
	result, err := b.Run(ctx)
	if err != nil {
		return err
	}
	result.Model = s.generator.Name
	return f.out.write(result, result.Text())
}

func (f *benchFlags) addWarmUpQuestion() {
	if f.data.limit == 0 && f.data.subset == 0 {
		f.data.limit = benchQuestions
	}
	for _, count := range []*int{&f.data.limit, &f.data.subset} {
		if *count > 0 {
			*count = max(*count, *count+1) // the largest int stays itself
		}
	}
}

func (f *benchFlags) addArms(ctx context.Context, b *bench.Bench, ours setup) error {
	b.Stepbeam, b.Parallel = f.localArm(ours), f.questionsInFlight()
	stockFlags, stock := f.manyFlags, ours
	if f.model.chosenKernels() != kernels.Off {
		// The stock arm is placed anew, so that it gets every default that --kernels llama has.
		stockFlags.model.kernels = kernels.Off
		caches := 1
		if f.settings.Method.Guided() {
			caches = 2
		}
		if err := stockFlags.model.place(ctx, caches, &stock.generator); err != nil {
			return err
		}
		b.Stock = stockFlags.localArm(stock)
	}
	b.Peers = f.peer.settings(stock.generator, f.settings, stockFlags.questionsInFlight())
	if f.withNoReuse && !f.skipNoReuse {
		ours.generator.options.NoReuse = true
		b.NoReuse = f.localArm(ours)
	}
	return nil
}

func (f *manyFlags) localArm(from setup) bench.Opener {
	return func(context.Context) (bench.Arm, error) {
		s := &session{Solver: search.Solver{Settings: f.settings}}
		if err := s.load(from, nil); err != nil {
			s.close()
			return bench.Arm{}, err
		}
		arm := bench.Arm{Solver: s.Solver, Parallel: f.questionsInFlight(), Close: s.close, Kernels: s.info.Kernels}
		if s.info.Kernels != kernels.Off {
			arm.Peak = func() float64 { return kernels.Peak(s.info.Kernels, s.info.Threads) }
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
