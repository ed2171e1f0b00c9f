package llamacpp

import (
	"bufio"
	"io"
	"os"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

const (
	ggufUint16, ggufUint32, ggufInt32, ggufBool = 2, 4, 5, 7

	architectureKey = "general.architecture"

	maxTextSize = 1 << 20 // of a name, a token or a template
)

// readHeader lends read the header of the GGUF at path, and returns the first error that it met.
// The first part of a split GGUF has all the metadata, but not all the tensors.
func readHeader(path string, read func(*metadataReader)) error {
	if err := CheckGGUF(path); err != nil {
		return err
	}
	return readPart(path, read)
}

// readPart is [readHeader] for one file, already checked.
func readPart(path string, read func(*metadataReader)) error {
	file, err := os.Open(path)
	if err != nil {
		return badinput.Errorf("%w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	m := metadataReader{ggufScanner: ggufScanner{r: bufio.NewReader(nil), size: uint64(info.Size())}, file: file}
	if read(&m); m.err != nil {
		return badinput.Errorf("%s %w", path, m.err)
	}
	return nil
}

// A metadataReader looks up keys, which a GGUF may hold in any order.
type metadataReader struct {
	ggufScanner
	file io.ReaderAt
}

// seek moves to a key's value, past the codes of its type, and reports whether it is there.
func (m *metadataReader) seek(key string, kinds ...uint64) bool {
	for _, keys := m.rewind(); keys > 0 && m.err == nil; keys-- {
		if !m.keyIs(key) {
			m.skipValue()
			continue
		}
		for _, kind := range kinds {
			if m.uint(4) != kind {
				m.failf("is a damaged GGUF: %s has the wrong type", key)
			}
		}
		return m.err == nil
	}
	return false
}

// seekTensors moves to the first tensor's entry, and returns how many there are.
func (m *metadataReader) seekTensors() uint64 {
	tensors, keys := m.rewind()
	for ; keys > 0 && m.err == nil; keys-- {
		m.skip(m.uint(8))
		m.skipValue()
	}
	return tensors
}

// rewind moves to the first key.
func (m *metadataReader) rewind() (tensors, keys uint64) {
	m.r.Reset(io.NewSectionReader(m.file, 0, int64(m.size)))
	m.pos = 0
	m.skip(4 + 4) // the magic and the version
	return m.uint(8), m.uint(8)
}

// number returns a key's 32-bit integer, or fallback if it has none.
func (m *metadataReader) number(key string, fallback int) int {
	return m.numbers(key, []int{fallback})[0]
}

// numbers overwrites values with a key's array of 32-bit integers or of booleans, or each
// of them with its single one. It leaves them alone if the key has neither.
func (m *metadataReader) numbers(key string, values []int) []int {
	if !m.seek(key) {
		return values
	}
	kind := m.uint(4)
	isArray := kind == ggufArray
	if isArray {
		if kind = m.uint(4); m.uint(8) != uint64(len(values)) {
			return values
		}
	}
	if kind != ggufUint32 && kind != ggufInt32 && kind != ggufBool {
		return values
	}
	for i := range values {
		if isArray || i == 0 {
			values[i] = int(m.uint(int(ggufValueSizes[kind])))
		} else {
			values[i] = values[0]
		}
	}
	return values
}

// textOf returns a key's text, or "" if it has none.
func (m *metadataReader) textOf(key string) string {
	if !m.seek(key, ggufString) {
		return ""
	}
	return m.text(key)
}

func (m *metadataReader) text(key string) string {
	size := m.uint(8)
	if size > maxTextSize {
		m.failf("has a text of %d bytes for %s, and the limit is %d", size, key, maxTextSize)
		return ""
	}
	text := make([]byte, size)
	if _, err := io.ReadFull(m.r, text); err != nil {
		m.failf("cannot be read: %w", err)
	}
	m.pos += size
	return string(text)
}
