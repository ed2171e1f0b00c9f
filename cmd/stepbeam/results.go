package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/app"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/search"
)

// These commands work on results that exist.

func reportCommand() *cobra.Command {
	var o app.ReportOptions
	c := describe(about{
		usage: "report DIR...", short: "Compare runs: accuracy against cost, paired differences, and their searches",
		long:     "A DIR is a run's directory, or a folder that holds runs. No run is changed.",
		examples: [2]string{"stepbeam report runs/greedy runs/beam", "stepbeam report runs --baseline self-consistency --html report.html --csv table.csv"},
	})
	flags := c.Flags()
	takeCSV := c.takesOptionalFile("csv", ".csv", "write a row for each run as CSV", &o.CSV, &o.CSVFile)
	takeLaTeX := c.takesOptionalFile("latex", ".tex", "write the table in LaTeX", &o.LaTeX, &o.LaTeXFile)
	flags.StringVar(&o.HTML, "html", "", "also write a page with plots and every search to this `FILE`")
	flags.StringVar(&o.Plots, "plots", "", "also save each plot in this `FOLDER`, as SVG, PNG and PDF")
	flags.StringVar((*string)(&o.Cost), "cost", string(compare.ComputedTokens), "the cost's `AXIS`: paper (generated and judged tokens), computed (tokens) or seconds")
	flags.StringVar(&o.Baseline, "baseline", "", "compare with this `RUN`: its directory, method, name or number (default: the plainest method)")
	flags.BoolVar(&o.Curve, "curve", false, "replay smaller votes and other picks from each run of self-consistency with --full-vote")
	var shared session.Options
	c.takes(&shared, "unsafe-no-sandbox")
	return c.shows(func(ctx context.Context, paths []string) (app.Output, error) {
		takeCSV(paths)
		takeLaTeX(paths)
		paths = slices.DeleteFunc(paths, func(path string) bool { return path != "" && (path == o.CSVFile || path == o.LaTeXFile) })
		o.JSON, _ = flags.GetBool("json")
		o.Unconfined = shared.Unconfined
		return app.Report(ctx, paths, o)
	})
}

func showCommand() *cobra.Command {
	c := describe(about{
		usage: "show RUN [ID]", short: "Print a question's chains, scores and verdict, or list the wrong answers",
		examples: [2]string{"stepbeam show runs/beam", "stepbeam show runs/beam 17"},
	})
	return c.shows(func(_ context.Context, args []string) (app.Output, error) {
		return app.Show(args[0], append(args, "")[1])
	})
}

func mergeCommand() *cobra.Command {
	c := describe(about{
		usage: "merge DIR... --out DIR", short: "Join the shards of a run or a sweep",
		long:     "A DIR is a shard that --shard made, or a folder that holds shards.\nGaps, conflicts and mismatched settings are refused. No shard is changed.",
		examples: [2]string{"stepbeam merge runs/a runs/b --out runs/whole", "stepbeam merge shards/table-3 --out runs/table-3"},
	})
	out := c.Flags().String("out", "", "the `DIR` of the whole run, or of the sweep's runs")
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) { return app.Merge(ctx, args, *out) })
}

func regradeCommand() *cobra.Command {
	var o app.RunOptions
	c := describe(about{
		usage: "regrade DIR --out NEW", short: "Grade a run again from its traces, with no model",
		long:     "It takes corrected golds, another pick, or another rule for answers. The run itself is not changed.",
		examples: [2]string{"stepbeam regrade runs/beam --data corrected.csv --out runs/corrected", "stepbeam regrade runs/vote --pick weighted --out runs/weighted"},
	})
	c.takesRunFiles(&o)
	c.requires("out")
	c.takes(&o.Options, "data", session.Columns, session.Answers, "pick", "unsafe-no-sandbox")
	c.rewords("data", "a `FILE` of the questions, or some of them, with corrected answers")
	c.rewords("pick", "best, vote or weighted (default: the run's)")
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) { return app.Regrade(ctx, args[0], o) })
}

func gradeCommand() *cobra.Command {
	o := session.Options{Style: search.CoT} // nothing runs as a program unless the user says that it is one
	c := describe(about{
		usage: "grade TASK FILE", short: "Grade outputs made elsewhere, with no model",
		long:     "FILE has records of output, gold and, optionally, id, options and lang; - is standard input.\nWith --style pal or pot, an output is a whole program.",
		examples: [2]string{"stepbeam grade gsm8k outputs.jsonl --style pal", "stepbeam grade custom outputs.jsonl --answer-type math"},
	})
	c.Flags().StringVar(&o.Lang, "lang", "", "the `LANGUAGE` of the questions, for records without a lang (default: that of each output's answer marker)")
	c.takes(&o, "style", session.Answers, "answer-is", "unsafe-no-sandbox")
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) {
		return app.Grade(ctx, args[0], args[1], o)
	})
}

func roscoeCommand() *cobra.Command {
	var o session.Options
	c := describe(about{
		usage: "roscoe DIR", short: "Score a run's chains by ROSCOE, with an embedding model",
		long:     "The scores are faithfulness, step and chain informativeness, and missing step.\nTheir means are printed, and each chain's go to DIR/roscoe.jsonl.",
		examples: [2]string{"stepbeam roscoe runs/greedy", "stepbeam roscoe runs/mine --data solutions.csv --embedder my-embedder.gguf"},
	})
	c.takes(&o, "embedder", "data", "threads")
	c.rewords("data", "a `FILE` of the questions, with answers of the form SOLUTION #### ANSWER (default: the run's; for mgsm, GSM8K's)")
	return c.shows(func(ctx context.Context, args []string) (app.Output, error) {
		return app.Roscoe(ctx, args[0], app.RoscoeOptions{Embedder: o.Embedder, Solutions: o.Data, Threads: o.Threads})
	})
}
