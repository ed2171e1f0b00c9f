package run

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/search"
)

// A run's hidden states are only a cache. A file that is missing, damaged or of another version is computed again.
const (
	statesFolder  = "states"
	statesVersion = 1
)

// storedStates are those of one question. A hash of a chain's text so far names a step,
// so that no other chain can be given it. The values are bfloat16, which halves the file.
type storedStates struct {
	Version int
	Model   string
	Steps   map[stepKey][]uint16
}

// soundFor also wants one width, and numbers only, since gob has no checksum.
func (s storedStates) soundFor(model string) bool {
	const exponent = 0x7f80
	width := 0
	for _, values := range s.Steps {
		width = cmp.Or(width, len(values))
		if width == 0 || len(values) != width || slices.ContainsFunc(values, func(v uint16) bool { return v&exponent == exponent }) {
			return false
		}
	}
	return s.Version == statesVersion && s.Model == model
}

type stepKey [sha256.Size]byte

func eachStep(chains []search.Chain, visit func(stepKey, *search.Step)) {
	for _, c := range chains {
		text := sha256.New()
		fmt.Fprintf(text, "%d %q ", c.Start, c.Prelude)
		for t := range c.Steps {
			text.Write([]byte(c.Steps[t].Text))
			visit(stepKey(text.Sum(nil)), &c.Steps[t])
		}
	}
}

func (r *Run) statesFile(result Result) string {
	return r.file(filepath.Join(statesFolder, strings.TrimSuffix(filepath.Base(result.Trace), ".json.zst")+".gob"))
}

// WriteStates keeps the states that a result's chains have, if any.
func (r *Run) WriteStates(result Result, chains []search.Chain) error {
	stored := storedStates{statesVersion, r.manifest.ModelSHA256, map[stepKey][]uint16{}}
	eachStep(chains, func(key stepKey, step *search.Step) {
		if step.State != nil {
			stored.Steps[key] = make([]uint16, len(step.State))
		}
		for i, value := range step.State {
			stored.Steps[key][i] = uint16((math.Float32bits(value) + 1<<15) >> 16)
		}
	})
	if len(stored.Steps) == 0 {
		return nil
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(stored); err != nil {
		return err
	}
	return r.storeStates(result, data.Bytes())
}

// copyStates spares a run that is made from another's traces from reading their chains again.
func (r *Run) copyStates(from *Run, result Result) error {
	data, err := os.ReadFile(from.statesFile(result))
	if errors.Is(err, fs.ErrNotExist) { // most runs have none
		return nil
	} else if err != nil {
		return err
	}
	return r.storeStates(result, data)
}

func (r *Run) storeStates(result Result, data []byte) error {
	if err := os.MkdirAll(r.file(statesFolder), 0o777); err != nil {
		return err
	}
	return replaceFile(r.statesFile(result), data)
}

// FillStates gives a result's chains the states that were kept of them.
func (r *Run) FillStates(result Result, chains []search.Chain) {
	var stored storedStates
	data, err := os.ReadFile(r.statesFile(result))
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) != nil || !stored.soundFor(r.manifest.ModelSHA256) {
		return
	}
	eachStep(chains, func(key stepKey, step *search.Step) {
		if values, ok := stored.Steps[key]; ok {
			step.State = make(engine.State, len(values))
			for i, value := range values {
				step.State[i] = math.Float32frombits(uint32(value) << 16)
			}
		}
	})
}
