package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// styleFlags say how solutions are written, and how programs run.
type styleFlags struct {
	style      search.Style
	unconfined bool
}

func (f *styleFlags) register(cmd *cobra.Command, usual search.Style) {
	cmd.Flags().StringVar((*string)(&f.style), "style", string(usual), "pal (a Python function), pot (a Python script) or cot (prose)")
	registerUnconfined(cmd, &f.unconfined)
}

func registerUnconfined(cmd *cobra.Command, unconfined *bool) {
	cmd.Flags().BoolVar(unconfined, "unsafe-no-sandbox", false, "run model-written programs, and compare maths, with all your rights")
}

func (f *searchFlags) startSandbox(ctx context.Context, from setup) error {
	if f.settings.Method == search.Direct {
		return from.poser.StartComparing(ctx, f.unconfined)
	}
	return from.poser.Start(ctx, f.unconfined)
}

// checkPackages refuses to go on if a started sandbox could not run programs like the prompt's examples.
func (f *searchFlags) checkPackages(from setup) error {
	if f.settings.Method == search.Direct || from.poser.Style == search.CoT {
		return nil
	}
	return from.poser.Sandbox().CheckPackagesFor(from.poser.Prompts(f.settings.Method, dataset.Question{}).Generator)
}
