package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	preset "github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// searchFlags are those of every command that solves questions.
type searchFlags struct {
	styleFlags
	model              modelFlags
	server             serverFlag
	judgeModel, preset string
	verdict            task.Verdict
	think              task.Think
	chat, printPrompts bool
	experts            string
	shots              int
	given              func(flag string) bool

	settings     search.Settings
	settingFlags *pflag.FlagSet

	// What the command makes of the flags, beyond giving them to one method.
	usedByCommand     []string
	forSeveralMethods bool // so one that contradicts a method may be meant for another
	forRequests       bool // they are defaults, and a request may choose another method
}

func (f *searchFlags) register(cmd *cobra.Command) {
	f.styleFlags.register(cmd, "")
	f.model.register(cmd)
	flags := cmd.Flags()
	flags.SortFlags, f.given = false, flags.Changed
	flags.StringVar(&f.judgeModel, "judge-model", "", "beam: another model to judge the steps, named like --model")
	flags.StringVar((*string)(&f.verdict), "verdict", string(task.LongVerdict), "beam: the judge's question: long (four lines) or short (one, and fewer tokens)")
	flags.BoolVar(&f.chat, "chat", false, "write the prompts in each model's own chat template (default: for the cross-lingual methods, where it has one)")
	flags.StringVar((*string)(&f.think), "think", string(task.ThinkOff), "a thinking model's thoughts: off, or search to make them steps like any others, which implies --chat and --style cot")
	flags.StringVar(&f.experts, "experts", "", "clp, clsp, cross-tot, cross-beam: the `LANGUAGES` to reason in, as in de,zh or native,en, or a count, as in 4:most or 4:least")
	flags.IntVar(&f.shots, "shots", 0, "cross-lingual methods: examples in the prompt, up to 3")
	flags.BoolVar(&f.printPrompts, "print-prompts", false, "show what the model would see, and stop")
	flags.StringVar(&f.preset, "preset", "", "llama-2 or codex, the paper's settings for the task; frugal, which needs no judge;\nor long, for thousands of tokens of reasoning. Other flags override it")
	f.settings = search.DefaultSettings()
	f.settingFlags = settingFlags(&f.settings)
	flags.AddFlagSet(f.settingFlags)
}

func settingFlags(s *search.Settings) *pflag.FlagSet {
	flags := pflag.NewFlagSet("settings", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.StringVar((*string)(&s.Method), "method", string(s.Method), "beam, frugal, self-consistency, greedy or direct; across languages,\nnative-cot, en-cot, translate-en, clp, clsp, cross-tot or cross-beam")
	flags.Uint64Var(&s.Seed, "seed", s.Seed, "seed of every random draw")
	flags.Float64Var(&s.Temperature, "temperature", s.Temperature, "sampling temperature")
	flags.IntVar(&s.TopK, "top-k", s.TopK, "sample among this many tokens; 0 for all")
	flags.Float64Var(&s.TopP, "top-p", s.TopP, "sample among the likeliest tokens that hold this much probability")
	flags.BoolVar(&s.RawProbability, "raw-probability", s.RawProbability, "take P from the model's own distribution, not the sampled one")
	flags.IntVar(&s.MaxTokens, "max-tokens", s.MaxTokens, "most tokens in a chain")
	flags.StringVar((*string)(&s.Step), "step", string(s.Step), "a step of prose: a line or a paragraph; neither splits display maths")
	flags.IntVar(&s.Samples, "samples", s.Samples, "self-consistency, frugal: most chains that vote")
	flags.Float64Var(&s.Margin, "margin", s.Margin, "frugal: the lead that ends a vote, where a chain counts for its score squared")
	flags.IntVar(&s.Beams, "beams", s.Beams, "beam: chains kept at each step")
	flags.IntVar(&s.Rollouts, "rollouts", s.Rollouts, "beam: next steps sampled for each chain")
	flags.Float64Var(&s.JudgeWeight, "judge-weight", s.JudgeWeight, "beam: weight of C against P, from 0 to 1")
	flags.BoolVar(&s.LazyJudge, "lazy-judge", s.LazyJudge, "beam: ask for no verdict that cannot change the beams")
	flags.Float64Var(&s.BeamTemperature, "beam-temperature", s.BeamTemperature,
		"beam: randomness in choosing beams (default 0; for a vote, 0.5 with programs and 0.2 with prose)")
	flags.Float64Var(&s.BeamDecay, "beam-decay", s.BeamDecay, "beam: factor on the beam temperature at each step")
	flags.Float64Var(&s.Floor, "floor", s.Floor, "beam: least score of a chain that may be drawn at random; 0 for none")
	flags.IntVar(&s.MaxSteps, "max-steps", s.MaxSteps, "beam: most steps in a search")
	flags.IntVar(&s.MaxStepTokens, "max-step-tokens", s.MaxStepTokens, "beam: most tokens in a step")
	flags.IntVar(&s.Searches, "searches", s.Searches, "beam: most independent searches")
	flags.StringVar((*string)(&s.Pick), "pick", string(s.Pick), "beam: best, vote or weighted; cross-beam votes unless told otherwise")
	flags.BoolVar(&s.FullVote, "full-vote", s.FullVote, "go on with a vote whose leader can no longer be overtaken")
	flags.Float64Var(&s.StopConfidence, "stop-confidence", s.StopConfidence, "also stop a vote, except frugal's, once its leader is this likely to win, such as 0.95")
	return flags
}

// check refuses what it can before anything is read or fetched.
func (f *searchFlags) check() error {
	if err := f.settings.Check(); err != nil {
		return err
	}
	switch {
	case f.think != task.ThinkOff && f.think != task.ThinkSearch:
		return badinput.Errorf("--think must be off or search, not %q", f.think)
	case f.thinks() && f.server.given():
		return badinput.Errorf("--think search does not work with --server: it needs the template in a local model's file")
	case f.thinks() && f.given("chat") && !f.chat:
		return badinput.Errorf("--think search needs the model's chat template, so it cannot go with --chat=false")
	}
	return cmp.Or(f.server.check(), f.model.check())
}

// thinks reports whether chains start with a thought. The method direct is the baseline without any.
func (f *searchFlags) thinks() bool {
	return f.think == task.ThinkSearch && f.settings.Method != search.Direct
}

// settle fills in the settings that depend on the task and the preset. A flag that was given prevails.
func (f *searchFlags) settle(taskName string, style search.Style) error {
	given := map[pflag.Value]string{}
	f.settingFlags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			given[flag.Value] = flag.Value.String()
		}
	})
	if f.settings.Method == search.CrossBeam && !f.given("pick") {
		f.settings.Pick = search.Vote
	}
	if f.settings.Pick != search.Best {
		f.settings.BeamTemperature = style.VotingTemperature()
	}
	if f.preset != "" {
		if err := preset.ApplyPreset(f.preset, taskName, style, &f.settings); err != nil {
			return err
		}
		f.settings.FullVote = f.settings.FullVote && !f.settingFlags.Changed("stop-confidence")
	}
	if f.preset == preset.LongPreset {
		f.model.mostContext = preset.LongContext
	}
	for value, text := range given {
		_ = value.Set(text) // it printed this text itself
	}
	return f.settings.Check()
}

// showPrompts writes prompts exactly as they are, unless a terminal would act on them.
func showPrompts(out output, prompts task.Prompts) error {
	sections := []string{"=== generator ===", prompts.Generator}
	for i, further := range prompts.Further {
		sections = append(sections, fmt.Sprintf("=== generator, prompt %d ===", i+2), further)
	}
	if prompts.Judge != "" {
		sections = append(sections, "=== judge ===", prompts.Judge)
	}
	text := strings.Join(sections, "\n") + "\n"
	if out.json || report.IsTerminal(os.Stdout) {
		return out.write(prompts, text)
	}
	_, err := fmt.Print(text)
	return err
}
