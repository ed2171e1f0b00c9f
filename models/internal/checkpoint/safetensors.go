package checkpoint

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

const maxHeader = 16 << 20

var valueSizes = map[string]int64{"F32": 4, "F16": 2, "BF16": 2}

// Weights are the open safetensors files of a checkpoint.
type Weights struct {
	Tensors map[string]Tensor
	files   []*os.File
}

// Tensor is an array whose bytes are known to lie within its file.
type Tensor struct {
	Type  string // F32, F16 or BF16
	Shape []int
	file  *os.File
	start int64
}

// Shards returns the names of the safetensors files that belong in dir, which
// need not hold them yet.
func Shards(dir string) ([]string, error) {
	var index struct {
		Files map[string]string `json:"weight_map"`
	}
	err := readJSON(dir, indexFile, &index)
	if errors.Is(err, fs.ErrNotExist) {
		return []string{weightsFile}, nil
	} else if err != nil {
		return nil, err
	}
	names := slices.Compact(slices.Sorted(maps.Values(index.Files)))
	for _, name := range names {
		if filepath.Base(name) != name || filepath.Ext(name) != ".safetensors" {
			return nil, badinput.Errorf("%s names %q, which is not a safetensors file in the same folder", indexFile, name)
		}
	}
	return names, nil
}

// OpenWeights reads the header of every shard in dir.
func OpenWeights(dir string) (*Weights, error) {
	names, err := Shards(dir)
	if err != nil {
		return nil, err
	}
	w := &Weights{Tensors: map[string]Tensor{}}
	for _, name := range names {
		if err := w.addShard(dir, name); err != nil {
			w.Close()
			return nil, err
		}
	}
	return w, nil
}

// Close closes the files, after which no tensor can be read.
func (w *Weights) Close() {
	for _, file := range w.files {
		file.Close()
	}
}

// addShard reads a file that holds the length of a JSON header, that header,
// and the data to which its offsets refer.
func (w *Weights) addShard(dir, shard string) error {
	file, size, err := open(dir, shard)
	if err != nil {
		return err
	}
	w.files = append(w.files, file)

	var prefix [8]byte
	if _, err := file.ReadAt(prefix[:], 0); err != nil {
		return badinput.Errorf("%s is truncated: it has %d bytes: %w", shard, size, err)
	}
	length := binary.LittleEndian.Uint64(prefix[:])
	if length > maxHeader {
		return badinput.Errorf("%s is not a safetensors file, or its header of %d bytes is over the limit of %d", shard, length, maxHeader)
	}
	dataStart := int64(len(prefix)) + int64(length)
	if dataStart > size {
		return badinput.Errorf("%s is truncated: it has %d bytes, and its header alone needs %d", shard, size, dataStart)
	}
	header := make([]byte, length)
	if _, err := file.ReadAt(header, int64(len(prefix))); err != nil {
		return err
	}
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(header, &entries); err != nil {
		return badinput.Errorf("%s has a malformed header: %w", shard, err)
	}
	delete(entries, "__metadata__")
	delete(entries, "embeddings.position_ids") // older BERTs store 0, 1, 2, … as integers

	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if _, taken := w.Tensors[name]; taken {
			return badinput.Errorf("%s repeats the tensor %q of another shard", shard, name)
		}
		tensor, err := parseTensor(entries[name], dataStart, size)
		if err != nil {
			return badinput.Errorf("%s, tensor %q: %w", shard, name, err)
		}
		tensor.file = file
		w.Tensors[name] = tensor
	}
	return nil
}

func parseTensor(entry []byte, dataStart, fileSize int64) (Tensor, error) {
	var e struct {
		Type    string   `json:"dtype"`
		Shape   []int    `json:"shape"`
		Offsets [2]int64 `json:"data_offsets"`
	}
	if err := json.Unmarshal(entry, &e); err != nil {
		return Tensor{}, err
	}
	valueSize, ok := valueSizes[e.Type]
	if !ok {
		return Tensor{}, Unsupported("values of type %q, only F32, F16 and BF16", e.Type)
	}
	// Floating point cannot wrap, and is exact up to far beyond any file's size.
	size := float64(valueSize)
	for _, length := range e.Shape {
		if length < 0 {
			return Tensor{}, fmt.Errorf("the shape %v has a negative length", e.Shape)
		}
		size *= float64(length)
	}
	begin, end := e.Offsets[0], e.Offsets[1]
	if begin < 0 || end < begin || float64(end-begin) != size {
		return Tensor{}, fmt.Errorf("the offsets %v do not fit the shape %v of %s", e.Offsets, e.Shape, e.Type)
	}
	if end > fileSize-dataStart {
		return Tensor{}, fmt.Errorf("the file is truncated: it has %d bytes, and this tensor ends at %d", fileSize, uint64(dataStart)+uint64(end))
	}
	return Tensor{Type: e.Type, Shape: e.Shape, start: dataStart + begin}, nil
}

// TensorRowSize returns the bytes in a row: one run of the last dimension.
func (t Tensor) TensorRowSize() int {
	return t.Shape[len(t.Shape)-1] * int(valueSizes[t.Type])
}

// ReadTensorRow fills raw, which has [Tensor.TensorRowSize] bytes. It is safe for concurrent use.
func (t Tensor) ReadTensorRow(raw []byte, row int) error {
	if _, err := t.file.ReadAt(raw, t.start+int64(row)*int64(len(raw))); err != nil {
		return fmt.Errorf("reading %s: %w", t.file.Name(), err)
	}
	return nil
}
