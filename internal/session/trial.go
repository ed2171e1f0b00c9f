package session

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/embedding"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/models"
)

// TrialWorker is the argument with which the program must run [RunTrial].
const TrialWorker = "try-model"

// A Trial is how a child process uses a file.
type Trial struct {
	Kernels  string // as --kernels
	Embedder bool   // embed with it, in place of scoring
	NoRepack bool
}

// hiddenGPUs keeps a trial off the GPUs. One in exclusive-process mode would refuse a
// second process, and llama.cpp opens every GPU even if it puts no layer there.
var hiddenGPUs = []string{"CUDA_VISIBLE_DEVICES=-1", "HIP_VISIBLE_DEVICES=-1", "GGML_VK_VISIBLE_DEVICES="}

// RunTrial is the child's side of [Model.TryOnce], given the arguments after [TrialWorker].
// It prints the error that it survived, if any, and returns one only if it is interrupted.
func RunTrial(ctx context.Context, trial, path string) error {
	var t Trial
	if err := json.Unmarshal([]byte(trial), &t); err != nil {
		return err
	}
	use := t.decode
	if t.Embedder {
		use = embedOnce
	}
	if err := use(ctx, path); err != nil {
		fmt.Print(err)
	}
	return ctx.Err()
}

func (t Trial) decode(ctx context.Context, path string) error {
	// One thread does for a few tokens, and never exceeds the user's --threads.
	model, err := llama.Open(path, llama.Options{Context: 256, Threads: 1, GPULayers: new(0), Kernels: t.Kernels, NoRepack: t.NoRepack})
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

// TryOnce loads and runs a file in a child process, since llama.cpp aborts on
// some malformed ones. The store remembers the trials that passed.
// It warns at every start of what llama.cpp must guess about the file.
func (m Model) TryOnce(ctx context.Context, t Trial) error {
	if err := llamacpp.CheckLibrary(); err != nil { // from the child, it would pass for a fault of the file
		return err
	}
	warnings, err := llamacpp.TokenizerWarnings(m.Path)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		log.Printf("warning: %s: %s", m.Name, warning)
	}
	if besideGPU() {
		// Seeing no GPU, the child would copy weights that may fit only on the card, for kernels that the run never uses.
		t.Kernels, t.NoRepack = kernels.Off, true
	}
	passed := filepath.Join(m.Store.Dir(), "tried", t.key(m.Model))
	if _, err := os.Stat(passed); err == nil && m.Store.Dir() != "" {
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := t.diagnose(ctx, self, m.Path); isLoadFailure(err) {
		return m.ExplainLoadFailure(err)
	} else if err != nil {
		return err
	}
	// Without a writable store, the file is simply tried each time.
	if m.Store.Dir() != "" && os.MkdirAll(filepath.Dir(passed), 0o777) == nil {
		_ = os.WriteFile(passed, nil, 0o666)
	}
	return nil
}

func besideGPU() bool {
	return slices.ContainsFunc(llama.Devices(), func(d llama.Device) bool { return d.GPU })
}

// key names all that a pass depends on, since one store may serve several machines and builds.
func (t Trial) key(model models.Model) string {
	build, _ := debug.ReadBuildInfo()          // it names the folder of llama.cpp's libraries
	cpuInfo, _ := os.ReadFile("/proc/cpuinfo") // elsewhere, the features in use must do
	cpu := regexp.MustCompile(`(?m)^(flags|Features).*`).Find(cpuInfo)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, model.SHA256, t, Version(), build, llama.CPUFeatures(), cpu)))
}

// diagnose runs the trial, and after a crash finds out whether our kernels caused it.
func (t Trial) diagnose(ctx context.Context, program, path string) error {
	err := t.run(ctx, program, path)
	if _, crashed := errors.AsType[crash](err); !crashed || t.Embedder || t.Kernels == kernels.Off {
		return err
	}
	t.Kernels = kernels.Off
	if err := t.run(ctx, program, path); err != nil {
		return err
	}
	return fmt.Errorf("stepbeam's kernels crash on %s, which llama.cpp's own can run on this CPU; use --kernels %s", path, kernels.Off)
}

func (t Trial) run(ctx context.Context, program, path string) error {
	trial, _ := json.Marshal(t) // it holds only text and switches
	child := exec.CommandContext(ctx, program, TrialWorker, string(trial), path)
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
