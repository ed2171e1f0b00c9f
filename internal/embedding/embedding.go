// Package embedding turns texts into vectors with an embedding model's GGUF, as
// sentence-transformers does with the model's checkpoint.
package embedding

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
)

// llama.cpp sets aside a row of logits for every token of a batch, even where it computes
// none, and attends over the whole batch. So both of these are small.
const (
	maxTokens   = 2048 // of one text, whatever the model could read
	batchTokens = 128  // unless one text has more
)

// A Model embeds texts. It is not safe for concurrent use.
type Model struct {
	// Limit is the number of tokens at which a text is cut, counting those that frame it.
	Limit int
	// Progress, if set, is told after each batch how many of a call's texts are done.
	Progress func(done, total int)

	path          string
	weights       *llamacpp.Model
	embedder      *llamacpp.Embedder
	before, after []int32
}

// Open loads the GGUF at path, for the given number of threads, or with 0 for one on each core.
// llama.cpp aborts on some malformed files, so try an unknown one in a child process first.
func Open(path string, threads int) (_ *Model, err error) {
	if err := llamacpp.CheckGGUF(path); err != nil {
		return nil, err
	}
	weights, err := llamacpp.LoadModel(path, llamacpp.ModelOptions{})
	if err != nil {
		return nil, err
	}
	m := &Model{Limit: min(weights.TrainedLength(), maxTokens), path: path, weights: weights}
	m.before, m.after = weights.Frame()
	switch pooling := weights.Pooling(); {
	case pooling == llamacpp.NoPooling:
		err = badinput.Errorf("%s is a model that generates text (architecture %q), not an embedding model such as all-MiniLM-L6-v2", path, weights.Architecture())
	case pooling > llamacpp.LastPooling:
		err = badinput.Errorf("%s ranks or classifies texts (pooling type %d), and is not an embedding model", path, pooling)
	case m.Limit <= len(m.before)+len(m.after):
		err = badinput.Errorf("%s reads at most %d tokens, which leaves no room for text", path, m.Limit)
	default:
		m.embedder, err = weights.NewEmbedder(m.Limit, min(cmp.Or(threads, llamacpp.DefaultThreads()), llamacpp.MaxThreads))
	}
	if err != nil {
		weights.Close()
		return nil, err
	}
	return m, nil
}

// Close frees the model.
func (m *Model) Close() {
	m.embedder.Close()
	m.weights.Close()
}

// Tokenize returns the tokens that the model sees of a text, and whether the text's end was
// cut off. The name of a control token, such as [SEP], is read as plain text.
func (m *Model) Tokenize(text string) (tokens []int32, cut bool, err error) {
	tokens, err = m.weights.Tokenize(text)
	room := m.Limit - len(m.before) - len(m.after)
	return slices.Concat(m.before, tokens[:min(len(tokens), room)], m.after), len(tokens) > room, err
}

// Embed returns a vector of length 1 for each text, and how many texts were cut.
// A text that has no tokens gets zeros.
func (m *Model) Embed(ctx context.Context, texts []string) (vectors [][]float32, cut int, err error) {
	vectors = make([][]float32, len(texts))
	var b batch
	for i, text := range texts {
		tokens, wasCut, err := m.Tokenize(text)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, 0, err
		}
		if wasCut {
			cut++
		}
		if len(tokens) == 0 {
			vectors[i] = make([]float32, m.embedder.Width)
			continue
		}
		if b.tokens+len(tokens) > batchTokens || len(b.texts) == m.embedder.Texts {
			if err := m.flush(ctx, &b, vectors); err != nil {
				return nil, 0, err
			}
		}
		b.texts, b.places, b.tokens = append(b.texts, tokens), append(b.places, i), b.tokens+len(tokens)
	}
	if err := m.flush(ctx, &b, vectors); err != nil {
		return nil, 0, err
	}
	return vectors, cut, nil
}

// A batch is texts that wait to be computed together.
type batch struct {
	texts  [][]int32
	places []int // among the texts of the call
	tokens int
}

// flush computes a batch into its places among vectors, and empties it.
func (m *Model) flush(ctx context.Context, b *batch, vectors [][]float32) error {
	if len(b.texts) == 0 {
		return nil
	}
	pooled, err := m.embedder.Embed(ctx, b.texts)
	if err != nil {
		return err
	}
	for i, vector := range pooled {
		if !normalise(vector) {
			return badinput.Errorf("%s gives embeddings that are not finite numbers, so its weights may be damaged", m.path)
		}
		vectors[b.places[i]] = vector
	}
	if m.Progress != nil {
		m.Progress(slices.Max(b.places)+1, len(vectors))
	}
	*b = batch{}
	return nil
}

// normalise scales a vector to length 1 unless it is zero, and reports whether it is finite.
func normalise(vector []float32) bool {
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	length := cmp.Or(math.Sqrt(squares), 1)
	for i, x := range vector {
		vector[i] = float32(float64(x) / length)
	}
	return length <= math.MaxFloat64
}
