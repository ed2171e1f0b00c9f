// Package testmodel provides models for tests: real small ones, and tiny ones
// with random weights.
package testmodel

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit/splittest"
	"github.com/stepbeam/stepbeam/models"
	"github.com/stepbeam/stepbeam/models/convert"
)

// SmolLM2 returns the path of smollm2-135m at the given quantization. The first
// call on a machine downloads 270 MB into the default store. Where the
// environment forbids that, it skips the test.
func SmolLM2(tb testing.TB, quant string) string {
	tb.Helper()
	return pull(tb, "smollm2-135m:"+quant)
}

// MiniLM is like [SmolLM2] for all-MiniLM-L6-v2, a download of 90 MB.
func MiniLM(tb testing.TB) string {
	tb.Helper()
	return pull(tb, "all-MiniLM-L6-v2")
}

// Stored returns the path of a model that is too large to fetch for a test, and
// skips the test unless it is in the default store.
func Stored(tb testing.TB, name string) string {
	tb.Helper()
	store, err := models.Open(options())
	check(tb, err)
	model, err := store.Find(tb.Context(), name)
	if err != nil {
		tb.Skip(err) // it gives the command that pulls the model
	}
	return model.Path
}

// options leave out the developer's token and the stores of other tools, so that no test reads them.
func options() models.Options {
	return models.Options{Dir: os.Getenv("STEPBEAM_HOME"), Endpoint: os.Getenv("HF_ENDPOINT"), Offline: install.Offline()}
}

func pull(tb testing.TB, name string) string {
	tb.Helper()
	opts := options()
	store, err := models.Open(opts)
	check(tb, err)
	if _, err := store.Find(tb.Context(), name); err != nil && opts.Offline {
		tb.Skipf("offline, and %v", err)
	}
	model, err := store.Pull(tb.Context(), name)
	check(tb, err)
	return model.Path
}

// Llama2 returns the path of [Llama2Checkpoint] converted to an F16 GGUF.
func Llama2(tb testing.TB) string {
	tb.Helper()
	return Converted(tb, Llama2Checkpoint(tb))
}

// Converted returns the path of a checkpoint converted to an F16 GGUF.
func Converted(tb testing.TB, folder string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "model.gguf")
	check(tb, convert.Convert(tb.Context(), folder, path, convert.Options{Quant: "f16"}))
	return path
}

// Split writes a converted GGUF again in count parts, and returns their paths: STEM-00001-of-0000N.gguf and so on.
func Split(tb testing.TB, path, stem string, count int) []string {
	tb.Helper()
	parts := ggufsplit.Paths(stem, count)
	check(tb, splittest.Write(path, parts))
	return parts
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
