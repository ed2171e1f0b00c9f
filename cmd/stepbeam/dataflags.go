package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

const shuffleFlag = "shuffle-options"

// dataFlags choose a task's questions.
type dataFlags struct {
	file          fileFlags
	answers       answerFlags
	limit, subset int
	shuffle       bool     // the flag's value, and once questions are chosen whether their options were shuffled
	langs         []string // of the questions that were read
}

func (f *dataFlags) register(cmd *cobra.Command) {
	f.file.register(cmd, "the `FILE` of questions, or a folder, or a name with {lang} in it (default: the task's own, fetched if it is missing)")
	registerLang(cmd, &f.file.lang)
	cmd.Flags().StringVar(&f.file.translations, "translations", "", "a `FILE` of the same questions in English, in the same layout; its name may hold {lang}")
	f.answers.register(cmd)
	cmd.Flags().IntVar(&f.limit, "limit", 0, "take the first `N` questions of each language; 0 for all")
	cmd.Flags().IntVar(&f.subset, "subset", 0, "take `N` random questions of each language, chosen by --seed; 0 for all")
	cmd.Flags().BoolVar(&f.shuffle, shuffleFlag, false, "put each question's options in an order drawn by --seed (default: as the task says)")
}

// read returns a task, and its data with only the chosen questions.
func (f *dataFlags) read(ctx context.Context, taskName string, seed uint64) (*task.Task, dataset.Dataset, error) {
	t, all, err := f.readAll(ctx, taskName)
	if err != nil {
		return nil, all, err
	}
	return t, f.choose(t, all, seed), nil
}

// readAll is the part of read that no seed affects, and the only one that prints notes.
func (f *dataFlags) readAll(ctx context.Context, taskName string) (*task.Task, dataset.Dataset, error) {
	if f.limit < 0 || f.subset < 0 {
		return nil, dataset.Dataset{}, badinput.Errorf("--limit and --subset cannot be negative")
	}
	t, err := f.answers.load(taskName)
	if err != nil {
		return nil, dataset.Dataset{}, err
	}
	data, err := f.file.read(ctx, t)
	if err != nil {
		return nil, data, err
	}
	wanted := t.Data.ShuffleOptions
	if f.answers.given(shuffleFlag) {
		wanted = f.shuffle
	}
	remarks, err := t.SettleShuffling(data, wanted)
	notes(remarks)
	return t, data, err
}

// choose leaves the questions that readAll returned as they are, for another seed to choose from.
func (f *dataFlags) choose(t *task.Task, data dataset.Dataset, seed uint64) dataset.Dataset {
	f.langs, f.shuffle = data.Languages(), t.Data.ShuffleOptions
	if data.Questions = data.Select(f.subset, f.limit, seed); f.shuffle {
		data.Questions = t.Shuffled(data.Questions, seed)
	}
	return data
}

// languages returns the --lang that names what read has read, as in "de,zh", or "" for data without
// languages. It spells "all" out, so every way to ask for the same questions gives the same value.
func (f *dataFlags) languages() string { return strings.Join(f.langs, ",") }
