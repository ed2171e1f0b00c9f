package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp/embedding"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/models"
)

const (
	englishEmbedder      = "all-MiniLM-L6-v2"
	multilingualEmbedder = "paraphrase-multilingual-MiniLM-L12-v2"
)

// roscoeFlags say how a run's chains are scored.
type roscoeFlags struct {
	embedder  string
	solutions string // a file; only the roscoe command has a flag for it
}

func roscoeCommand() *cobra.Command {
	var (
		flags   roscoeFlags
		out     output
		threads int
	)
	cmd := &cobra.Command{
		Use:   "roscoe DIR",
		Short: "Score a run's chains by ROSCOE, with an embedding model",
		Long: "Score a run's chains by ROSCOE: faithfulness, step and chain informativeness, and missing step.\n" +
			"The means are printed, and each chain's scores go to DIR/roscoe.jsonl.",
		Example: "  stepbeam roscoe runs/greedy\n  stepbeam roscoe runs/mine --data solutions.csv --embedder my-embedder.gguf",
		Args:    asInUsage,
	}
	flags.register(cmd)
	out.register(cmd)
	cmd.Flags().StringVar(&flags.solutions, "data", "", "a `FILE` of the questions, with answers of the form SOLUTION #### ANSWER (default: the run's; for mgsm, GSM8K's)")
	cmd.Flags().IntVar(&threads, "threads", 0, "CPU threads (default: one on each physical core)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := (llama.Options{Threads: threads}).Check(); err != nil {
			return err
		}
		r, err := run.Read(args[0])
		if err != nil {
			return err
		}
		if done, all := len(r.Results), r.Experiment().Questions; done == 0 {
			return badinput.Errorf("%s has no results yet", args[0])
		} else if done < all {
			note("warning: %s is %s, so only %d of its %d questions are scored", args[0], r.Shortfall(), done, all)
		}
		summary, _, err := flags.score(cmd.Context(), r, threads)
		if err != nil {
			return err
		}
		return out.write(summary, report.Roscoe(summary))
	}
	return cmd
}

func (f *roscoeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.embedder, "embedder", "",
		fmt.Sprintf("the embedding `MODEL` for ROSCOE (default: %s if all is in English, else %s)", englishEmbedder, multilingualEmbedder))
}

// prepare returns the embedder, fetched and tried, for an experiment.
// Called before a long run too, it lets a wrong name or a missing network show at once.
func (f *roscoeFlags) prepare(ctx context.Context, e run.Experiment) (models.Model, error) {
	name := f.embedder
	if name == "" && e.InEnglish() {
		name = englishEmbedder
	} else if name == "" {
		name = multilingualEmbedder
	}
	file, err := pullModel(ctx, name)
	if err != nil {
		return models.Model{}, err
	}
	return file.Model, tryOnce(ctx, file.store, file.Model, trial{embedder: true})
}

// score scores a run's chains, in the order of its results, and stores the scores in the run if it can.
func (f *roscoeFlags) score(ctx context.Context, r *run.Run, threads int) (run.RoscoeSummary, []run.RoscoeResult, error) {
	references, err := f.references(ctx, r)
	if err != nil {
		return run.RoscoeSummary{}, nil, err
	}
	file, err := f.prepare(ctx, r.Experiment())
	if err != nil {
		return run.RoscoeSummary{}, nil, err
	}
	model, err := embedding.Open(file.Path, threads)
	if err != nil {
		return run.RoscoeSummary{}, nil, err
	}
	defer model.Close()
	shown := time.Now()
	model.Progress = func(done, total int) {
		if time.Since(shown) > 10*time.Second {
			shown = time.Now()
			note("embedded %d of %d texts", done, total)
		}
	}
	summary, scored, err := r.Roscoe(ctx, model, run.EmbedderID{Embedder: file.Name, EmbedderSHA256: file.SHA256}, references)
	if err != nil {
		return run.RoscoeSummary{}, nil, err
	}
	if err := r.WriteRoscoe(scored); err != nil {
		note("warning: each chain's scores are not stored: %v", err)
	}
	return summary, scored, nil
}

// references returns a worked solution, or "", for each result, and says why if some are lacking.
// Only a file that the user named must be readable.
func (f *roscoeFlags) references(ctx context.Context, r *run.Run) ([]string, error) {
	read, match, source, matchedBy := f.readOwn, r.SolutionsByText, "the data", "their text"
	if r.Experiment().Task == "mgsm" {
		read, match, source, matchedBy = f.readGSM8K, r.SolutionsByRecord, "GSM8K", "their number and answer"
	}
	questions, err := read(ctx, r)
	if err != nil && (f.solutions != "" || ctx.Err() != nil) {
		return nil, err
	}
	references, lacking := match(questions), 0
	for _, reference := range references {
		if reference == "" {
			lacking++
		}
	}
	switch without := fmt.Sprintf("no missing step for %d of %d chains", lacking, len(references)); {
	case lacking == 0:
	case err != nil:
		note("warning: %s, since their solutions cannot be read (roscoe --data names a file of them): %v", without, err)
	case !slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Solution != "" }):
		note("%s: %s has no answers of the form SOLUTION #### ANSWER", without, source)
	default:
		note("%s: %s has no solution to their questions, which are matched by %s", without, source, matchedBy)
	}
	return references, nil
}

// readGSM8K reads the problems that MGSM translates.
func (f *roscoeFlags) readGSM8K(ctx context.Context, _ *run.Run) ([]dataset.Question, error) {
	t, err := task.Load("gsm8k")
	if err != nil {
		return nil, err
	}
	data, err := (&fileFlags{path: f.solutions}).read(ctx, t)
	return data.Questions, err
}

// readOwn reads --data, or else what it can of the run's own files, which may have moved between its starts.
func (f *roscoeFlags) readOwn(ctx context.Context, r *run.Run) (questions []dataset.Question, err error) {
	t := taskOf(r, r.Experiment().Answer)
	if f.solutions != "" {
		data, err := (&fileFlags{path: f.solutions}).read(ctx, t)
		return data.Questions, err
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(r.Inputs()))) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			continue // the files that were read in it are listed too
		}
		data, unreadable := dataset.Read(path, t.Data.Spec)
		questions, err = append(questions, data.Questions...), errors.Join(err, unreadable)
	}
	return questions, err
}
