package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/sandbox"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/models"
)

// Findings describe an installation.
type Findings struct {
	LlamaVersion string         `json:"llama_version"`
	CPUFeatures  []string       `json:"cpu_features"` // those that llama.cpp uses
	Kernels      string         `json:"kernels"`      // those that run by default
	Devices      []llama.Device `json:"devices"`
	Sandbox      sandbox.Info   `json:"sandbox"`
	Store        string         `json:"store"`
	Models       []string       `json:"models"`
	Faults       []string       `json:"faults"`   // these stop some command from working
	Warnings     []string       `json:"warnings"` // these only make it slower or less able
}

// Doctor looks at llama.cpp, the sandbox and the store, and says what to do about each fault.
func Doctor(ctx context.Context) (Output, error) {
	store, err := session.OpenStore()
	if err != nil {
		return nil, err
	}
	findings := examineInstallation(ctx, store)
	if len(findings.Faults) > 0 {
		err = errors.New("doctor found a fault")
	}
	return show(findings, findings.String()), err
}

func examineInstallation(ctx context.Context, store *models.Store) Findings {
	f := Findings{
		LlamaVersion: llama.Version(), CPUFeatures: llama.CPUFeatures(), Devices: llama.Devices(), Store: store.Dir(),
		Models: []string{}, Faults: []string{}, Warnings: []string{},
	}
	f.fault(llamacpp.CheckLibrary())
	f.Kernels, _ = llama.ChooseKernels(kernels.Auto) // which is always a choice
	switch {
	case len(f.Devices) == 0:
		f.Faults = append(f.Faults, "llama.cpp has no backend; run make without LLAMA_PREFIX")
	case cpu.X86.HasAVX2 && !slices.Contains(f.CPUFeatures, "AVX2"):
		f.Warnings = append(f.Warnings, "this CPU has AVX2 and llama.cpp does not use it, which is several times slower; run make without LLAMA_PREFIX")
	case cpu.X86.HasAVX2 && len(kernels.Names()) == 0:
		f.Warnings = append(f.Warnings, "stepbeam's kernels are off, since this llama.cpp came without a ggml-backend-impl.h that they fit; run make without LLAMA_PREFIX")
	}

	box, err := sandbox.Start(ctx, sandbox.Options{})
	if f.fault(err); err == nil {
		f.Sandbox = box.Info()
		if err := box.CheckMath(); err != nil {
			f.Warnings = append(f.Warnings, err.Error())
		}
		f.fault(box.Close())
	}
	if len(f.Sandbox.Missing) > 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("programs cannot use %s; run make python-packages, which installs into %s",
			strings.Join(f.Sandbox.Missing, " or "), f.Sandbox.Packages))
	}

	stored, err := store.List()
	f.fault(err)
	for _, model := range stored {
		f.Models = append(f.Models, model.Name)
	}
	if f.Store == "" {
		f.Warnings = append(f.Warnings, "there is no folder to keep models in; set STEPBEAM_HOME")
	}
	return f
}

func (f *Findings) fault(err error) {
	if err != nil {
		f.Faults = append(f.Faults, err.Error())
	}
}

// String shows the findings as a table.
func (f Findings) String() string {
	var out strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&out, "%-10s %s\n", name, fmt.Sprintf(format, args...))
	}
	row("llama.cpp", "%s", f.LlamaVersion)
	row("CPU", "%s", strings.Join(f.CPUFeatures, " "))
	row("Kernels", "%s", f.Kernels)
	for _, d := range f.Devices {
		row("Device", "%s: %s, %.1f GB", d.Name, d.Description, float64(d.Total)/1e9)
	}
	if f.Sandbox.Confined {
		row("Sandbox", "Python %s under Landlock ABI %d, seccomp and rlimits", f.Sandbox.Version, f.Sandbox.LandlockABI)
	} else {
		row("Sandbox", "not available")
	}
	row("Store", "%s", f.Store)
	for _, name := range f.Models {
		row("Model", "%s", name)
	}
	for _, warning := range f.Warnings {
		row("Warning", "%s", warning)
	}
	for _, fault := range f.Faults {
		row("Fault", "%s", fault)
	}
	return out.String()
}
