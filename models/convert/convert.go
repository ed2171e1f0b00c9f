// Package convert turns a checkpoint, as Hugging Face transformers saves it in
// safetensors, into a GGUF: a Llama, Mistral, Qwen or SmolLM3, or a BERT that embeds sentences.
//
// It streams: memory use depends on the vocabulary and the number of cores, and
// not on the weights. What it cannot convert faithfully it refuses.
package convert

import (
	"cmp"
	"context"
	"maps"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/google/renameio/v2"
	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint/gguflayout"
)

const (
	// chunkValues is about how many values one core holds at a time.
	chunkValues = 1 << 17
	// maxWeight is the largest float16, the type of weights and of blocks' scales.
	maxWeight = 65504
)

// Options adjust a conversion. The zero value is ready to use.
type Options struct {
	// Quant is "q8_0" (the default), "q4_0" or "f16".
	Quant string
	// Progress, if set, is told how many of the checkpoint's bytes are converted.
	// Its calls never overlap.
	Progress func(done, total int64)
}

// Convert writes the checkpoint in the folder dir to the GGUF file out, using
// all cores. The file appears whole or not at all.
func Convert(ctx context.Context, dir, out string, opts Options) error {
	quant, ok := gguflayout.Quantizations[cmp.Or(opts.Quant, "q8_0")]
	if !ok {
		return badinput.Errorf("cannot convert to %q, only to q8_0, q4_0 or f16", opts.Quant)
	}
	model, err := checkpoint.Read(dir)
	if err != nil {
		return err
	}
	weights, err := checkpoint.OpenWeights(dir)
	if err != nil {
		return err
	}
	defer weights.Close()
	tensors, err := plan(model, weights.Tensors, quant)
	if err != nil {
		return err
	}

	file, err := renameio.NewPendingFile(out, renameio.WithTempDir(filepath.Dir(out)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // it only matters after another error
	infos := make([]llamacpp.TensorInfo, len(tensors))
	for i, t := range tensors {
		infos[i] = t.TensorInfo
	}
	gguf, err := llamacpp.NewGGUFWriter(file, gguflayout.Metadata(model, quant), infos)
	if err != nil {
		return err
	}
	if err := writeTensors(ctx, gguf, tensors, opts.Progress); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

func writeTensors(ctx context.Context, gguf *llamacpp.GGUFWriter, tensors []tensor, progress func(done, total int64)) error {
	var mu sync.Mutex
	var done, total int64
	for _, t := range tensors {
		total += int64(t.TensorRows * t.rowBytes)
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, t := range tensors {
		step := max(1, chunkValues/t.Cols)
		for first := 0; first < t.TensorRows && running.Err() == nil; first += step {
			group.Go(func() error {
				rows := min(step, t.TensorRows-first)
				values, err := t.read(first, rows)
				if err != nil {
					return err
				}
				if progress != nil {
					mu.Lock()
					done += int64(rows * t.rowBytes)
					progress(done, total)
					mu.Unlock()
				}
				return gguf.WriteTensorRows(i, first, values)
			})
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

var sourceTypes = map[string]llamacpp.TensorType{"F32": llamacpp.F32, "F16": llamacpp.F16, "BF16": llamacpp.BF16}

// read returns consecutive rows of t, in the GGUF's order.
func (t tensor) read(first, rows int) ([]float32, error) {
	if t.Values != nil {
		return t.Values, nil
	}
	values := make([]float32, rows*t.Cols)
	raw := make([]byte, t.rowBytes)
	for i := range rows {
		if err := t.source.ReadTensorRow(raw, t.sourceTensorRow(first+i)); err != nil {
			return nil, err
		}
		sourceTypes[t.source.Type].Decode(values[i*t.Cols:][:t.Cols], raw)
	}
	for _, value := range values {
		if !(math.Abs(float64(value)) <= maxWeight) { // so that NaN fails too
			return nil, badinput.Errorf("the tensor %q holds %g, and weights must be within ±%d; the checkpoint may be damaged", t.SourceName, value, maxWeight)
		}
	}
	return values, nil
}

// tensor is a tensor of the GGUF, and where it comes from.
type tensor struct {
	gguflayout.Tensor
	source   checkpoint.Tensor
	rowBytes int // in the source
}

// sourceTensorRow returns the checkpoint's row for a row of the GGUF. Rotary
// embeddings turn pairs of a head's rows: transformers pairs row i with the same
// row of the head's second half, and llama.cpp pairs neighbours.
func (t tensor) sourceTensorRow(row int) int {
	if t.RotaryHead == 0 {
		return row
	}
	i := row % t.RotaryHead
	return row - i + i/2 + i%2*t.RotaryHead/2
}

// plan matches the checkpoint's tensors one to one with those that its
// configuration calls for.
func plan(model *checkpoint.Model, sources map[string]checkpoint.Tensor, quant gguflayout.Quantization) ([]tensor, error) {
	c := model.Config
	if _, stored := sources["lm_head.weight"]; stored {
		c.TiedOutput = false
	}
	wanted := gguflayout.Tensors(c, quant)
	if model.BERT != nil {
		wanted = gguflayout.BERTTensors(c, *model.BERT, quant)
	}
	unused := maps.Clone(sources)
	var tensors []tensor
	for _, t := range wanted {
		if t.Values != nil {
			tensors = append(tensors, tensor{Tensor: t})
			continue
		}
		source, ok := sources[t.SourceName]
		if !ok {
			return nil, badinput.Errorf("the checkpoint lacks the tensor %q", t.SourceName)
		}
		if !slices.Equal(source.Shape, t.SourceShape) {
			return nil, badinput.Errorf("the tensor %q has the shape %v, but config.json implies %v", t.SourceName, source.Shape, t.SourceShape)
		}
		delete(unused, t.SourceName)
		tensors = append(tensors, tensor{t, source, source.TensorRowSize()})
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		// Older checkpoints store the rotary frequencies, which follow from rope_theta.
		// BERT's pooler is for classifying, and has no part in an embedding.
		if !strings.HasSuffix(name, ".rotary_emb.inv_freq") && !strings.HasPrefix(name, "pooler.") {
			return nil, checkpoint.Unsupported("a model with the extra tensor %q", name)
		}
	}
	return tensors, nil
}
