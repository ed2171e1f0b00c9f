package testmodel

import (
	"encoding/binary"
	"os"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
)

// Split writes a converted GGUF again in count parts, laid out as llama-gguf-split
// does, and returns their paths: STEM-00001-of-0000N.gguf and so on.
func Split(tb testing.TB, path, stem string, count int) []string {
	tb.Helper()
	data, err := os.ReadFile(path)
	check(tb, err)
	whole := parseGGUF(data)
	paths := ggufsplit.Paths(stem, count)
	for i, path := range paths {
		part := gguf{tensors: whole.tensors[i*len(whole.tensors)/count : (i+1)*len(whole.tensors)/count]}
		if i == 0 {
			part.keys, part.metadata = whole.keys, whole.metadata
		}
		part.addKey("split.no", ggufUint16, uint16(i))
		part.addKey("split.count", ggufUint16, uint16(count))
		part.addKey("split.tensors.count", ggufInt32, int32(len(whole.tensors)))
		check(tb, os.WriteFile(path, part.encode(), 0o644))
	}
	return paths
}

const (
	ggufUint16, ggufInt32, ggufString, ggufArray = 2, 5, 8, 9
	ggufAlignment                                = 32
)

// gguf holds a file's sections as bytes, since splitting changes none of them.
type gguf struct {
	keys     uint64
	metadata []byte
	tensors  []ggufTensor
}

type ggufTensor struct {
	entry []byte // without the offset that ends it
	data  []byte // with its padding
}

func parseGGUF(data []byte) (g gguf) {
	r := cursor{data: data, pos: 8}
	g.tensors, g.keys = make([]ggufTensor, r.number(8)), uint64(r.number(8))
	start := r.pos
	for range g.keys {
		r.skipValue(ggufString)
		r.skipValue(r.number(4))
	}
	g.metadata = data[start:r.pos:r.pos]
	var offsets []int
	for i := range g.tensors {
		start = r.pos
		r.skipValue(ggufString)
		dimensions := r.number(4)
		r.pos += 8*dimensions + 4
		g.tensors[i].entry = data[start:r.pos]
		offsets = append(offsets, r.number(8))
	}
	weights := data[r.pos+padding(r.pos):]
	offsets = append(offsets, len(weights))
	for i := range g.tensors {
		g.tensors[i].data = weights[offsets[i]:offsets[i+1]]
	}
	return g
}

func (g *gguf) addKey(key string, kind uint32, value any) {
	g.keys++
	g.metadata = appendAll(g.metadata, uint64(len(key)), []byte(key), kind, value)
}

func (g *gguf) encode() []byte {
	header := appendAll([]byte("GGUF"), uint32(3), uint64(len(g.tensors)), g.keys, g.metadata)
	var weights []byte
	for _, tensor := range g.tensors {
		header = appendAll(header, tensor.entry, uint64(len(weights)))
		weights = append(weights, tensor.data...)
	}
	return appendAll(header, make([]byte, padding(len(header))), weights)
}

func appendAll(data []byte, values ...any) []byte {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value) // every value has a fixed size
	}
	return data
}

func padding(size int) int { return -size & (ggufAlignment - 1) }

type cursor struct {
	data []byte
	pos  int
}

func (c *cursor) number(size int) int {
	var value [8]byte
	c.pos += copy(value[:size], c.data[c.pos:])
	return int(binary.LittleEndian.Uint64(value[:]))
}

func (c *cursor) skipValue(kind int) {
	switch kind {
	case ggufString:
		size := c.number(8)
		c.pos += size
	case ggufArray:
		for kind, count := c.number(4), c.number(8); count > 0; count-- {
			c.skipValue(kind)
		}
	default:
		c.pos += []int{0: 1, 1, 2, 2, 4, 4, 4, 1, 10: 8, 8, 8}[kind]
	}
}
