package llama

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/backend/snapshot"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

// Llama-2 13B needs about 2.2 GB for one task's two preambles, so this holds three tasks'.
const defaultSnapshotBytes = 8 << 30

// Snapshots keeps the KV cells of preambles on disk, so that a later process
// need not compute them. The zero value keeps none.
//
// Models and processes may share a folder. A damaged snapshot is computed again
// and replaced, and a folder that cannot be written fails no request.
type Snapshots struct {
	Dir string // created when first needed
	// ModelSHA256 is the hash of the GGUF, in hexadecimal, and is required with
	// Dir. It is taken on trust: nothing else tells two models of one shape apart.
	ModelSHA256 string
	MaxBytes    int64 // of all the snapshots in Dir, of which the least recently used go first; 0 for 8 GiB
}

func (s Snapshots) check() error {
	if s.MaxBytes < 0 {
		return badinput.Errorf("the size limit of snapshots must not be negative, but is %d", s.MaxBytes)
	}
	if hash, err := hex.DecodeString(s.ModelSHA256); s.Dir != "" && (err != nil || len(hash) != sha256.Size) {
		return badinput.Errorf("snapshots need the model's SHA-256 as 64 hexadecimal digits, not %q", s.ModelSHA256)
	}
	return nil
}

// store returns the snapshots of a context that was made with these options, or nil if they are off.
func (s Snapshots) store(kv *llamacpp.Context, info Info, options llamacpp.ContextOptions) backend.Snapshots {
	if s.Dir == "" {
		return nil
	}
	return snapshot.New(kv, snapshot.Options{
		Dir: s.Dir, MaxBytes: cmp.Or(s.MaxBytes, defaultSnapshotBytes), Identity: s.identity(info, options),
	})
}

// identity describes what decides a cell's contents, besides the tokens. Every
// option of a context counts, unless it is known not to.
func (s Snapshots) identity(info Info, options llamacpp.ContextOptions) string {
	options.Cells, options.Threads, options.Hidden = 0, 0, false
	var gpus []string
	for _, device := range Devices() {
		if device.GPU && info.GPULayers != 0 {
			gpus = append(gpus, device.Name+" "+device.Description)
		}
	}
	return fmt.Sprintf("model %s, build %s %q, kernels %s %d, %d layers on %q, %#v",
		strings.ToLower(s.ModelSHA256), Version(), CPUFeatures(), info.Kernels, kernels.Version, info.GPULayers, gpus, options)
}
