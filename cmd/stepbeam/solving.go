package main

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/app"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run/verifier"
	"github.com/stepbeam/stepbeam/internal/session"
)

// These commands run a model.

func compareCommand() *cobra.Command {
	o, c := app.CompareDefaults(), describe(about{
		usage: "compare TASK --out DIR", short: "Find out, within a time, whether search is worth its cost on your questions",
		long: "It runs greedy, a vote and a search on the same questions, and ends with a recommendation and a page.\n" +
			"TASK is custom for your own file. The same command with a larger --budget goes on.",
		examples: [2]string{"stepbeam compare custom --data questions.xlsx --budget 30m --out runs/mine", "stepbeam compare gsm8k --model my.gguf --budget 8h --out runs/gsm8k"},
	})
	c.Flags().StringVar(&o.Out, "out", "", "the `DIR` for the three runs and the page")
	c.Flags().DurationVar(&o.Budget, "budget", o.Budget, "the `TIME` for all starts in that folder together, as in 45m or 2h")
	c.takesAllBut(&o.Options, []string{"print-prompts", "full-vote", "stop-confidence"}, slices.Concat(choosingQuestions, solving, []string{"parallel"})...)
	c.rewords("method", "the search")
	c.rewords("samples", "chains in the vote")
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) { return app.Compare(ctx, args[0], o) })
}

func askCommand() *cobra.Command {
	o, c := app.AskOptions{Options: session.Defaults()}, describe(about{
		usage: "ask QUESTION", short: "Solve one question and show each step",
		long:     "Each step is shown with the generator's probability P and the judge's confidence C.\nThe question - is read from standard input.",
		examples: [2]string{`stepbeam ask "A pen costs 3 dollars. What do 12 pens cost?"`, `stepbeam ask "Which is a mammal?" --option trout --option otter --method greedy`},
	})
	c.takesTask(&o.Task, "the `TASK` or task file whose prompts to use (default gsm8k; with --lang, mgsm; with --option or --answer-type, custom)")
	c.Flags().StringArrayVar(&o.Choices, "option", nil, "an `ANSWER` to choose from; repeat the flag for each")
	c.Flags().StringVar(&o.Lang, "lang", "", "the question's `LANGUAGE`, such as de")
	c.takes(&o.Options, append([]string{session.Answers}, solving...)...)
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) { return app.Ask(ctx, args[0], o) })
}

func evalCommand() *cobra.Command {
	o, c := app.RunOptions{Options: session.Defaults()}, describe(about{
		usage: "eval TASK --out DIR", short: "Run a method on a task, and report accuracy and cost",
		long: "Each question is stored as it finishes, and the same command again resumes.\nA larger --limit, --samples or --repeats, or rows added to the file, grows the run.",
		examples: [2]string{
			"stepbeam eval gsm8k --limit 20 --method greedy --out runs/greedy",
			"stepbeam eval custom --data questions.xlsx --out runs/mine --csv results.csv",
		},
	})
	c.takesRunFiles(&o)
	c.takesShard(&o.Shard)
	c.takes(&o.Options, evaluating...)
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) { return app.Eval(ctx, args[0], o) })
}

func sweepCommand() *cobra.Command {
	o, c := app.SweepOptions{Options: session.Defaults()}, describe(about{
		usage: "sweep FILE --out DIR", short: "Run a grid of evaluations, or methods at equal budgets, from a YAML file",
		long: "Every cell of the file's grids is a run of its own under --out, and each model is loaded once.\n" +
			"The file's keys are eval's flags, and a list is an axis. The same command again resumes.\n" +
			"Any of eval's settings given here replaces the file's in every cell.",
		examples: [2]string{
			"stepbeam sweep examples/guided-search/table-3.yaml --out runs/table-3 --dry-run",
			"stepbeam sweep examples/guided-search/table-3.yaml --out runs/try --task gsm8k --model smollm2-135m --limit 2",
		},
	})
	flags := c.Flags()
	flags.StringVar(&o.Out, "out", "", "the `DIR` that holds a run directory for each cell")
	flags.BoolVar(&o.DryRun, "dry-run", false, "list the cells and estimate the time; write nothing under --out")
	flags.IntVar(&o.Probe, "probe", 2, "with --dry-run, time at least `N` questions of each cell that is unlike those timed so far; 0 loads no model")
	c.takesTask(&o.Task, "run this `TASK` in place of the file's")
	c.takesShard(&o.Shard)
	c.takes(&o.Options, evaluating...)
	for _, option := range session.AllOptions() { // the help lists only the usual overrides
		if !slices.Contains([]string{"limit", "subset", "model", "threads", "unsafe-no-sandbox"}, option.Name) {
			c.hides(option.Name)
		}
	}
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) {
		if flags.Changed("probe") && !o.DryRun {
			return nil, badinput.Errorf("--probe needs --dry-run")
		}
		return app.Sweep(ctx, args[0], o)
	})
}

func judgeCommand() *cobra.Command {
	o, c := app.JudgeDefaults(), describe(about{
		usage: "judge [TASK]", short: "Measure how well a model tells right chains from wrong ones",
		long: "Sample chains, have the scorer rate each step, and report how well P, C and E tell the chains\n" +
			"with a right answer from the others. With --from, the chains are those of a run.",
		examples: [2]string{"stepbeam judge gsm8k --style cot --out runs/pool", "stepbeam judge --from runs/pool --verdict short --judge-model other.gguf"},
	})
	c.Flags().StringVar(&o.From, "from", "", "judge the chains of the run in this `DIR`, and sample none")
	c.takesRunFiles(&o.RunOptions)
	c.takesAllBut(&o.Options, []string{"roscoe", "embedder"}, evaluating...)
	c.rewords("out", "keep the sampled chains as a run in this `DIR`")
	c.rewords("csv", "also write a row for each chain to this `FILE`")
	c.rewords("samples", "chains for each question")
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) {
		return app.Judge(ctx, cmp.Or(args...), o)
	})
}

func trainCommand() *cobra.Command {
	o, c := app.TrainOptions{Options: session.Defaults()}, describe(about{
		usage: "train RUN... --out FILE", short: "Fit a verifier to the model's hidden states, for --scorer FILE",
		long:     "A RUN holds sampled chains for answered questions, as from eval --method self-consistency --full-vote.\nA few hundred questions do well.",
		examples: [2]string{"stepbeam train runs/pool --out verifier.json", "stepbeam eval gsm8k --style cot --method weighted-vote --scorer verifier.json --out runs/weighted"},
	})
	c.Flags().StringVar(&o.Out, "out", "", "the verifier's `FILE`")
	c.Flags().Float64Var(&o.L2, "l2", verifier.DefaultL2, "the penalty on the squared weights")
	c.Flags().StringVar(&o.Task, "task", "", "the runs' `TASK` file, if it is not built in and their chains must be read again")
	c.takesAllBut(&o.Options, []string{"no-reuse", "deterministic"}, session.Models)
	c.rewords("model", "the runs' `MODEL`, if it has moved")
	c.Flags().Lookup("model").DefValue = ""
	c.hides("server")
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) { return app.Train(ctx, args, o) })
}

func benchCommand() *cobra.Command {
	o, c := app.BenchOptions{Options: session.Defaults()}, describe(about{
		usage: "bench [TASK]", short: "Time the same searches through stepbeam, --kernels llama and llama-server",
		long:     "It takes 4 questions of gsm8k unless told otherwise, and one more to warm up.\nllama-server gets its best known setting.",
		examples: [2]string{"stepbeam bench --model smollm2-360m", "stepbeam bench --model smollm2-360m --peer ./llama-server --screen"},
	})
	flags := c.Flags()
	flags.StringVar(&o.Peer.Path, "peer", "", "the `PATH` of the llama-server to compare with")
	flags.BoolVar(&o.Peer.Screen, "screen", false, "try six settings of llama-server and time the fastest, instead of the best known one")
	flags.StringArrayVar(&o.Peer.Flags, "peer-flags", nil, "give llama-server these `FLAGS` instead of a built-in setting; repeat it to screen several")
	flags.IntVar(&o.Peer.Servers, "peer-servers", 1, "with --peer-flags: 2 gives the judge a server of its own")
	flags.IntVar(&o.Peer.Parallel, "peer-parallel", 1, "with --peer-flags: the peer's questions in flight")
	flags.BoolVar(&o.WithNoReuse, "with-no-reuse", false, "add the slow --no-reuse arm, on the first question")
	skip := flags.Bool("skip-no-reuse", false, "leave that arm out even so")
	c.takesAllBut(&o.Options, []string{"server"}, slices.Concat(choosingQuestions, solving, []string{"parallel"})...)
	c.rewords("limit", "time the first `N` questions (default 4)")
	c.hides("no-reuse", "snapshots", "print-prompts", "judge-model", "skip-no-reuse")
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) {
		o.WithNoReuse = o.WithNoReuse && !*skip
		return app.Bench(ctx, append(args, "gsm8k")[0], o)
	})
}

func serveCommand() *cobra.Command {
	o, c := app.ServeOptions{Options: session.Defaults()}, describe(about{
		usage: "serve", short: "Give searched answers over OpenAI's HTTP API", long: "The search's flags are each request's defaults.",
		examples: [2]string{"stepbeam serve --beams 3", "stepbeam serve --listen 0.0.0.0:8080 --api-key-file key.txt --task gsm8k"},
	})
	flags := c.Flags()
	keep := func(in **string) func(string) error { return func(value string) error { *in = &value; return nil } }
	flags.StringVar(&o.Listen, "listen", "127.0.0.1:8080", "the `HOST:PORT` to listen on; any but loopback needs a key")
	flags.Func("api-key", "the `KEY` that clients must send; it shows in ps, unlike "+session.APIKeyVariable+", which is the default", keep(&o.Key))
	flags.Func("api-key-file", "a `FILE` that holds the key", keep(&o.KeyFile))
	flags.IntVar(&o.Requests, "parallel", 4, "requests that run at once")
	flags.IntVar(&o.Queue, "queue", 64, "further requests that may wait; any more get 429")
	flags.DurationVar(&o.Timeout, "timeout", 30*time.Minute, "the most time for a request, waiting included; 0 for no limit")
	flags.StringToIntVar(&o.Limits, "limits", nil, "the most that a request may ask for, as `FIELD=N`,... (default beams=8,rollouts=8,samples=40,searches=4,n=16,max_tokens=32768)")
	flags.StringVar(&o.Task, "task", "", "put each chat as a question of this `TASK` or task file (default: as the client wrote it)")
	c.takesAllBut(&o.Options, []string{"server"}, append([]string{session.Answers}, solving...)...)
	c.rewords("seed", "seed of a request that has none (default: a new one for each)")
	c.rewords("chat", "write a task's and the judge's prompts in the model's chat template too; false uses it for nothing")
	c.hides(app.Unserved...)
	return c.does(func(ctx context.Context, _ []string) error { return app.Serve(ctx, o) })
}

func scoreCommand() *cobra.Command {
	o, c := session.Defaults(), describe(about{
		usage: "score --label L [--label L]...", short: "Give each label's log-probability after the prompt on standard input",
		long: "The logs are natural. Prompt and labels are taken exactly as they are: a last line break or a leading space counts.",
		examples: [2]string{
			`printf 'The capital of France is' | stepbeam score --label ' Paris' --label ' Rome'`,
			`stepbeam score --label A --label B --json < prompt.txt`,
		},
	})
	labels := c.Flags().StringArray("label", nil, "a `TEXT` to score; repeat the flag for several")
	c.requires("label")
	c.takes(&o, session.Models)
	return c.shows(func(ctx context.Context, _ []string) (app.Output, error) { return app.Score(ctx, *labels, o) })
}
