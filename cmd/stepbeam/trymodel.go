package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/embedding"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/models"
)

// A trial is how a child process uses a file.
type trial struct {
	kernels  string // as --kernels
	embedder bool   // embed with it, in place of scoring
	noRepack bool
}

// hiddenGPUs keeps a trial off the GPUs. One in exclusive-process mode would refuse a
// second process, and llama.cpp opens every GPU even if it puts no layer there.
var hiddenGPUs = []string{"CUDA_VISIBLE_DEVICES=-1", "HIP_VISIBLE_DEVICES=-1", "GGML_VK_VISIBLE_DEVICES="}

// tryModelCommand is the child's side of tryOnce. It exits with 0 unless it crashes
// or is interrupted, and prints the error that it survived, if any.
func tryModelCommand() *cobra.Command {
	var t trial
	cmd := &cobra.Command{
		Use:    "try-model FILE",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			use := t.decode
			if t.embedder {
				use = embedOnce
			}
			if err := use(cmd.Context(), args[0]); err != nil {
				fmt.Print(err)
			}
			return cmd.Context().Err()
		},
	}
	cmd.Flags().StringVar(&t.kernels, "kernels", "", "the kernels to score with")
	cmd.Flags().BoolVar(&t.embedder, "embedder", false, "embed with it, in place of scoring")
	cmd.Flags().BoolVar(&t.noRepack, "no-repack", false, "leave the weights in the file")
	return cmd
}

func (t trial) decode(ctx context.Context, path string) error {
	// One thread does for a few tokens, and never exceeds the user's --threads.
	model, err := llama.Open(path, llama.Options{Context: 256, Threads: 1, GPULayers: new(0), Kernels: t.kernels, NoRepack: t.noRepack})
	if err != nil {
		return err
	}
	defer model.Close()
	// Kernels differ by the size of a batch. The prompt fills AMX's tile of 16 rows, and the label's later tokens come alone.
	prompt := engine.Text(strings.Repeat("1 + 1\n", 6))
	_, err = model.Score(ctx, []engine.ScoreRequest{{Prompt: prompt, Labels: []string{"A B"}}})
	return err
}

func embedOnce(ctx context.Context, path string) error {
	model, err := embedding.Open(path, 1)
	if err != nil {
		return err
	}
	defer model.Close()
	_, _, err = model.Embed(ctx, []string{"1 + 1", "It is two."})
	return err
}

// tryOnce loads and runs a file in a child process, since llama.cpp aborts on
// some malformed ones. The store remembers the trials that passed.
// It warns at every start of what llama.cpp must guess about the file.
func tryOnce(ctx context.Context, store *models.Store, model models.Model, t trial) error {
	if err := llamacpp.CheckLibrary(); err != nil { // from the child, it would pass for a fault of the file
		return err
	}
	warnings, err := llamacpp.TokenizerWarnings(model.Path)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		warn([]string{model.Name + ": " + warning})
	}
	if besideGPU() {
		// Seeing no GPU, the child would copy weights that may fit only on the card, for kernels that the run never uses.
		t.kernels, t.noRepack = kernels.Off, true
	}
	passed := filepath.Join(store.Dir(), "tried", t.key(model))
	if _, err := os.Stat(passed); err == nil && store.Dir() != "" {
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := t.diagnose(ctx, self, model.Path); isLoadFailure(err) {
		return model.ExplainLoadFailure(err)
	} else if err != nil {
		return err
	}
	// Without a writable store, the file is simply tried each time.
	if store.Dir() != "" && os.MkdirAll(filepath.Dir(passed), 0o777) == nil {
		_ = os.WriteFile(passed, nil, 0o666)
	}
	return nil
}

func besideGPU() bool {
	return slices.ContainsFunc(llama.Devices(), func(d llama.Device) bool { return d.GPU })
}

// key names all that a pass depends on, since one store may serve several machines and builds.
func (t trial) key(model models.Model) string {
	build, _ := debug.ReadBuildInfo()          // it names the folder of llama.cpp's libraries
	cpuInfo, _ := os.ReadFile("/proc/cpuinfo") // elsewhere, the features in use must do
	cpu := regexp.MustCompile(`(?m)^(flags|Features).*`).Find(cpuInfo)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, model.SHA256, t, fullVersion(), build, llama.CPUFeatures(), cpu)))
}

// diagnose runs the trial, and after a crash finds out whether our kernels caused it.
func (t trial) diagnose(ctx context.Context, program, path string) error {
	err := t.run(ctx, program, path)
	if _, crashed := errors.AsType[crash](err); !crashed || t.embedder || t.kernels == kernels.Off {
		return err
	}
	t.kernels = kernels.Off
	if err := t.run(ctx, program, path); err != nil {
		return err
	}
	return fmt.Errorf("stepbeam's kernels crash on %s, which llama.cpp's own can run on this CPU; use --kernels %s", path, kernels.Off)
}

func (t trial) run(ctx context.Context, program, path string) error {
	child := exec.CommandContext(ctx, program, "try-model",
		"--kernels="+t.kernels, fmt.Sprint("--embedder=", t.embedder), fmt.Sprint("--no-repack=", t.noRepack), "--", path)
	child.Env = append(os.Environ(), hiddenGPUs...)
	refusal, err := child.Output()
	switch death, died := errors.AsType[*exec.ExitError](err); {
	case ctx.Err() != nil:
		return ctx.Err()
	case died:
		return explainDeath(path, death)
	case err == nil && len(refusal) > 0:
		return explainRefusal(path, string(refusal))
	}
	return err
}
