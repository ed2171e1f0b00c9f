package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/app"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/session"
)

// These commands look after tasks, models, data and the installation.

func tasksCommand() *cobra.Command {
	var o session.Options
	c := describe(about{
		usage: "tasks [TASK]", short: "List the tasks, or one task's questions as they were read",
		examples: [2]string{"stepbeam tasks", "stepbeam tasks custom --data questions.csv --limit 3"},
	})
	c.takes(&o, append(slices.Clone(choosingQuestions), "seed")...)
	c.rewords("seed", "seed of --subset and --shuffle-options")
	c.AddCommand(describe(about{
		usage: "show TASK", short: "Print a task's file, to start your own from",
		examples: [2]string{"stepbeam tasks show gsm8k", "stepbeam tasks show svamp > mine.yaml"},
	}).does(func(_ context.Context, args []string) error {
		out, err := app.TaskFile(args[0])
		return errors.Join(write(out, false), err)
	}))
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) {
		if len(args) > 0 {
			return app.Questions(ctx, args[0], o)
		} else if given := o.AllGiven(); len(given) > 0 {
			return nil, badinput.Errorf("--%s needs a task, as in: stepbeam tasks custom --data questions.csv", given[0])
		}
		return app.Tasks()
	})
}

func modelsCommand() *cobra.Command {
	sub := func(usage, short, one, other string) command {
		return describe(about{usage: usage, short: short, examples: [2]string{"stepbeam models " + one, "stepbeam models " + other}})
	}
	importing := sub("import FOLDER[:QUANT]", "Convert a Llama or BERT checkpoint and store it", "import ./Llama-2-13b-hf", "import ./tuned:f16 --name mine")
	name := importing.Flags().String("name", "", "the `NAME` to store it under (default: the folder's)")
	return sub("models", "Fetch, convert, list and verify models", "pull smollm2-1.7b", "list").holds(
		importing.shows(func(ctx context.Context, args []string) (app.Output, error) {
			return app.ImportModel(ctx, args[0], *name)
		}),
		sub("pull NAME", "Download and convert whatever is missing of a model", "pull smollm2-1.7b", "pull hf:OWNER/REPO:Q4_K_M").
			shows(func(ctx context.Context, args []string) (app.Output, error) { return app.PullModel(ctx, args[0]) }),
		sub("list", "List the stored models, and those in use from the Hugging Face cache or Ollama", "list", "list --json").
			shows(func(context.Context, []string) (app.Output, error) { return app.ListModels() }),
		sub("path NAME", "Print the path of a model's GGUF", "path smollm2-1.7b", "path ollama:llama2").
			shows(func(ctx context.Context, args []string) (app.Output, error) { return app.ModelPath(ctx, args[0]) }),
		sub("verify [NAME]", "Check stored models against their SHA-256", "verify", "verify smollm2-1.7b").shows(app.VerifyModels),
	)
}

func dataCommand() *cobra.Command {
	sub := func(name, short string, pull bool) *cobra.Command {
		var o session.Options
		c := describe(about{usage: name + " [TASK]...", short: short, examples: [2]string{"stepbeam data " + name, "stepbeam data " + name + " mgsm --lang de,zh"}})
		c.takes(&o, "lang")
		return c.shows(func(ctx context.Context, args []string) (app.Output, error) {
			if len(args) == 0 && o.Lang != "" {
				return nil, badinput.Errorf("--lang needs a task, as in: stepbeam data %s mgsm --lang de", name)
			}
			return app.Data(ctx, args, o.Lang, pull)
		})
	}
	return describe(about{usage: "data", short: "Fetch and verify the benchmarks' files", examples: [2]string{"stepbeam data pull gsm8k", "stepbeam data verify"}}).holds(
		sub("pull", "Download the files that are missing (default: of every built-in task)", true),
		sub("verify", "Check files against their SHA-256 (default: all that are here)", false),
	)
}

func bundleCommand() *cobra.Command {
	const creating, installing = "stepbeam bundle create --out lab.tar.zst --model smollm2-1.7b --task gsm8k", "stepbeam bundle install lab.tar.zst ~/lab"
	var contents app.BundleContents
	create := describe(about{
		usage: "create --out FILE", short: "Pack this installation with models, datasets and task files",
		long:     "Those that are missing are fetched. The bundle's installer is written beside it.",
		examples: [2]string{creating, "stepbeam bundle create --out lab.tar.zst --model tuned.gguf --task mine.yaml --data sweep.yaml"},
	})
	flags := create.Flags()
	path := flags.String("out", "", "the bundle's `FILE`, such as lab.tar.zst")
	flags.StringArrayVar(&contents.Models, "model", nil, "a `MODEL` to include; repeat the flag for each")
	flags.StringArrayVar(&contents.Tasks, "task", nil, "a built-in `TASK` or a task file to include, with its questions; repeat the flag for each")
	flags.StringArrayVar(&contents.Files, "data", nil, "a further `FILE` or folder to include, such as questions or a sweep; repeat the flag for each")
	flags.StringVar(&contents.Lang, "lang", "", "the questions' `LANGUAGES`, as in de,zh, or all (default all)")

	return describe(about{usage: "bundle", short: "Take stepbeam, models and data to a machine without a network", examples: [2]string{creating, installing}}).holds(
		create.does(func(ctx context.Context, _ []string) error { return app.CreateBundle(ctx, *path, contents) }),
		describe(about{
			usage: "install BUNDLE DIR", short: "Verify a bundle, and install it in a new or empty folder", examples: [2]string{installing, installing + " --json"},
		}).shows(func(ctx context.Context, args []string) (app.Output, error) {
			return app.InstallBundle(ctx, args[0], args[1])
		}),
	)
}

func doctorCommand() *cobra.Command {
	return describe(about{
		usage: "doctor", short: "Check llama.cpp, the devices, the sandbox and the store", examples: [2]string{"stepbeam doctor", "stepbeam doctor --json"},
	}).shows(func(ctx context.Context, _ []string) (app.Output, error) { return app.Doctor(ctx) })
}
