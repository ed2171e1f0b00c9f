// Package embedding turns texts into vectors with an embedding model's GGUF, as
// sentence-transformers does with the model's checkpoint. Of real models, only the two MiniLMs have been compared with it.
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
	// Limit is the number of tokens at which a text is cut into pieces, counting those that frame it.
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

// Tokenize returns the tokens of a text, in framed pieces that are as long as the model
// reads, and at least one. The name of a control token, such as [SEP], is read as plain text.
// llama.cpp's WordPiece drops more combining marks than BERT's, so an English model gets other ids for Bengali.
func (m *Model) Tokenize(text string) (pieces [][]int32, err error) {
	tokens, err := m.weights.Tokenize(text)
	for len(tokens) > 0 || pieces == nil {
		n := min(len(tokens), m.Limit-len(m.before)-len(m.after))
		pieces, tokens = append(pieces, slices.Concat(m.before, tokens[:n], m.after)), tokens[n:]
	}
	return pieces, err
}

// Embed returns a vector of length 1 for each text, and how many texts were cut into pieces. Such a
// text gets the mean of its pieces' vectors, weighted by their tokens. One that has no tokens gets zeros.
func (m *Model) Embed(ctx context.Context, texts []string) (vectors [][]float32, cut int, err error) {
	vectors = make([][]float32, len(texts))
	var b batch
	for i, text := range texts {
		pieces, err := m.Tokenize(text)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, 0, err
		}
		if len(pieces) > 1 {
			cut++
		}
		vectors[i] = make([]float32, m.embedder.Width)
		if len(pieces[0]) == 0 {
			continue
		}
		for _, tokens := range pieces {
			if b.tokens+len(tokens) > batchTokens || len(b.pieces) == m.embedder.Texts {
				if err := m.flush(ctx, &b, vectors); err != nil {
					return nil, 0, err
				}
			}
			b.pieces, b.places, b.tokens = append(b.pieces, tokens), append(b.places, i), b.tokens+len(tokens)
		}
	}
	if err := m.flush(ctx, &b, vectors); err != nil {
		return nil, 0, err
	}
	for _, vector := range vectors {
		normalise(vector)
	}
	return vectors, cut, nil
}

// A batch is pieces of text that wait to be computed together.
type batch struct {
	pieces [][]int32
	places []int // among the texts of the call
	tokens int
}

// flush adds a batch's weighted vectors to those of their texts, and empties it.
func (m *Model) flush(ctx context.Context, b *batch, vectors [][]float32) error {
	if len(b.pieces) == 0 {
		return nil
	}
	pooled, err := m.embedder.Embed(ctx, b.pieces)
	if err != nil {
		return err
	}
	for i, vector := range pooled {
		if !normalise(vector) {
			return badinput.Errorf("%s gives embeddings that are not finite numbers, so its weights may be damaged", m.path)
		}
		weight := float32(max(1, len(b.pieces[i])-len(m.before)-len(m.after)))
		for j, x := range vector {
			vectors[b.places[i]][j] += weight * x
		}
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
