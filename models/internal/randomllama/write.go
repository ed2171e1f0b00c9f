package main

import (
	"context"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint/gguflayout"
)

const (
	// gain is how much a random matrix scales a vector. It is small enough that the
	// embedding outweighs all the layers together, and large enough that no block's
	// scale is a subnormal float16, which some processors handle slowly.
	gain = 0.15

	// A random matrix is made of runs of rows, each from anywhere in a pool.
	poolRows, runRows = 512, 128
)

// write makes the file out appear whole or not at all.
func write(ctx context.Context, config checkpoint.Config, tokenizer, out string) error {
	vocab, err := checkpoint.ReadSentencePiece(tokenizer, config)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(2, 13))
	prose, err := newAutomaton(vocab.Tokens, random)
	if err != nil {
		return err
	}

	file, err := renameio.NewPendingFile(out, renameio.WithTempDir(filepath.Dir(out)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // it only matters after another error
	quant := gguflayout.Quantizations["q4_0"]
	var tensors []llamacpp.TensorInfo
	for _, t := range gguflayout.Tensors(config, quant) {
		tensors = append(tensors, t.TensorInfo)
	}
	gguf, err := llamacpp.NewGGUFWriter(file, gguflayout.Metadata(&checkpoint.Model{Config: config, Vocab: vocab}, quant), tensors)
	if err != nil {
		return err
	}

	w := weightWriter{gguf: gguf, prose: prose, random: random, pools: map[rowKind][]byte{}}
	for i, t := range tensors {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := w.writeTensor(i, t); err != nil {
			return err
		}
	}
	return file.CloseAtomicallyReplace()
}

type weightWriter struct {
	gguf   *llamacpp.GGUFWriter
	prose  automaton
	random *rand.Rand
	pools  map[rowKind][]byte // quantizing all 13 billion weights would take minutes
}

type rowKind struct {
	llamacpp.TensorType
	cols int
}

func (w weightWriter) writeTensor(index int, t llamacpp.TensorInfo) error {
	switch {
	case t.Name == "token_embd.weight":
		return w.writeEmbedding(index, t)
	case t.Name == "output.weight":
		return w.writeOutput(index, t)
	case t.TensorRows == 1: // a norm
		return w.gguf.WriteTensorRows(index, 0, slices.Repeat([]float32{1}, t.Cols))
	}
	return w.writeRandom(index, t)
}

func (w weightWriter) writeEmbedding(index int, t llamacpp.TensorInfo) error {
	var rows [states][]byte
	for state := range rows {
		rows[state] = t.Type.Encode(embeddingTensorRow(state, t.Cols), t.Cols)
	}
	for token := range t.TensorRows {
		if err := w.gguf.WriteEncodedTensorRows(index, token, rows[w.prose.stateAfter(token)]); err != nil {
			return err
		}
	}
	return nil
}

// writeOutput leaves the tokens that the automaton never writes with random logits near 0.
func (w weightWriter) writeOutput(index int, t llamacpp.TensorInfo) error {
	if err := w.writeRandom(index, t); err != nil {
		return err
	}
	for token, logits := range w.prose.logits {
		if err := w.gguf.WriteTensorRows(index, token, outputTensorRow(logits, t.Cols)); err != nil {
			return err
		}
	}
	return nil
}

func (w weightWriter) writeRandom(index int, t llamacpp.TensorInfo) error {
	pool := w.pool(rowKind{t.Type, t.Cols})
	rowSize := len(pool) / poolRows
	for first := 0; first < t.TensorRows; first += runRows {
		run := pool[w.random.IntN(poolRows-runRows+1)*rowSize:][:min(runRows, t.TensorRows-first)*rowSize]
		if err := w.gguf.WriteEncodedTensorRows(index, first, run); err != nil {
			return err
		}
	}
	return nil
}

func (w weightWriter) pool(kind rowKind) []byte {
	if w.pools[kind] == nil {
		values, deviation := make([]float32, poolRows*kind.cols), gain/math.Sqrt(float64(kind.cols))
		for i := range values {
			values[i] = float32(w.random.NormFloat64() * deviation)
		}
		w.pools[kind] = kind.Encode(values, kind.cols)
	}
	return w.pools[kind]
}
