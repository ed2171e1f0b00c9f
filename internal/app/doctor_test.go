package app

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/sandbox"
	"github.com/stepbeam/stepbeam/models"
)

func examine(t *testing.T) Findings {
	t.Helper()
	store, err := models.Open(models.Options{Dir: t.TempDir(), Offline: true})
	if err != nil {
		t.Fatal(err)
	}
	return examineInstallation(t.Context(), store)
}

func TestMissingPackagesAreOnlyAWarning(t *testing.T) {
	empty := t.TempDir()
	t.Setenv("STEPBEAM_PYTHON_PACKAGES", empty)
	f := examine(t)
	want := "programs cannot use sympy or dateutil; run make python-packages, which installs into " + empty
	if !f.Sandbox.Confined || len(f.Faults) > 0 || !slices.Contains(f.Warnings, want) ||
		!strings.Contains(f.String(), "Warning    the answer type math needs ") {
		t.Errorf("got:\n%s", f)
	}
}

func TestMissingPythonIsAFaultWithItsFix(t *testing.T) {
	t.Setenv("STEPBEAM_PYTHON", filepath.Join(t.TempDir(), "python3"))
	f := examine(t)
	if len(f.Faults) != 1 || !strings.Contains(f.Faults[0], "set STEPBEAM_PYTHON") ||
		!strings.Contains(f.String(), "Sandbox    not available\n") {
		t.Errorf("got:\n%s", f)
	}
}

func TestTable(t *testing.T) {
	got := Findings{
		LlamaVersion: "b1", CPUFeatures: []string{"AVX", "AVX2"}, Kernels: "avx2",
		Devices: []llama.Device{{Name: "CPU", Description: "Some CPU", Total: 16e9}},
		Sandbox: sandbox.Info{Version: "3.12.1", Confined: true, LandlockABI: 4},
		Store:   "store", Models: []string{"tiny"}, Warnings: []string{"slow"}, Faults: []string{"broken"},
	}.String()
	const want = `llama.cpp  b1
CPU        AVX AVX2
Kernels    avx2
Device     CPU: Some CPU, 16.0 GB
Sandbox    Python 3.12.1 under Landlock ABI 4, seccomp and rlimits
Store      store
Model      tiny
Warning    slow
Fault      broken
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
