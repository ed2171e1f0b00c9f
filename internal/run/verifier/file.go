package verifier

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// version is that of the file and of the features. Raise it when either changes, and keep a fixture of every version in testdata.
const (
	format  = "stepbeam verifier"
	version = 1
)

// FileStart is how every verifier's file starts.
const FileStart = `{"format":"` + format + `",`

const (
	maxFileBytes  = 64 << 20 // one for a model of 70B takes about 2 MiB
	mostSharpness = 20
)

// weights are float32s, which JSON holds in base64, least significant byte first.
type weights []float32

func (w weights) MarshalJSON() ([]byte, error) {
	data, err := binary.Append(nil, binary.LittleEndian, []float32(w))
	if err != nil {
		return nil, err
	}
	return json.Marshal(data)
}

func (w *weights) UnmarshalJSON(text []byte) error {
	var data []byte
	if err := json.Unmarshal(text, &data); err != nil {
		return err
	}
	*w = make(weights, len(data)/4)
	_, err := binary.Decode(data, binary.LittleEndian, []float32(*w))
	return err
}

// Read returns a file's verifier, and its SHA-256.
func Read(path string) (_ *Verifier, hash string, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, "", badinput.Errorf("%w", err)
	}
	defer file.Close()
	data, err := records.ReadAll(path, file, maxFileBytes)
	if err != nil {
		return nil, "", err
	}
	text, err := records.Decode(path, data)
	var v Verifier
	if err == nil {
		err = json.Unmarshal(text, &v)
	}
	switch {
	case v.Format == format && v.Version > version:
		return nil, "", badinput.Errorf("%s is a verifier of version %d, and this stepbeam reads up to %d; use a newer one", path, v.Version, version)
	case v.Format != format && !bytes.HasPrefix(text, []byte(FileStart)):
		return nil, "", badinput.Errorf("%s is not a verifier, as stepbeam train writes them", path)
	case err == nil:
		err = v.check()
	}
	if err != nil {
		return nil, "", badinput.Errorf("%s is a damaged verifier: %w", path, err)
	}
	return &v, fmt.Sprintf("%x", sha256.Sum256(data)), nil
}

func (v *Verifier) check() error {
	unbounded := func(w float32) bool { return !(math.Abs(float64(w)) < 1e12) } // or NaN
	for _, h := range v.allHeads() {
		if len(h.Step.Weights) != v.Width || len(h.Chain.Weights) != 2*v.Width+signals ||
			slices.ContainsFunc(slices.Concat(h.Step.Weights, h.Chain.Weights), unbounded) {
			return errors.New("a head has the wrong number of weights, or one that is out of range")
		}
	}
	switch {
	case slices.ContainsFunc(slices.Collect(maps.Values(v.Questions)), func(fold int) bool { return fold < 0 || fold >= len(v.Folds) }):
		return errors.New("a question is in a fold that it lacks")
	case v.Version < 1 || v.Width < 2 || v.ModelSHA256 == "" || len(v.Questions) == 0 || v.Sharpness < 0 || v.Sharpness > mostSharpness:
		return errors.New("its version, width, model, questions or sharpness is missing or out of range")
	}
	return nil
}
