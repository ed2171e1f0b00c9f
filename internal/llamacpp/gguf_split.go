package llamacpp

import (
	"fmt"
	"path/filepath"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
)

const (
	splitIndexKey   = "split.no"
	splitCountKey   = "split.count"
	splitTensorsKey = "split.tensors.count"
)

// CheckGGUF returns nil if path is a whole GGUF file, or the first part of a
// split one whose parts are all whole and belong together. Otherwise it says what
// is wrong, and with which file. It reads only headers, and in Go, so no file can
// abort the process. It does not judge whether the contents make a model.
//
// If it passes, llama.cpp will read exactly the files that [ggufsplit.Parts] names.
func CheckGGUF(path string) error {
	parts := ggufsplit.Parts(path)
	if path != parts[0] {
		return badinput.Errorf("%s is a later part of a split GGUF; name the first, %s", path, parts[0])
	}
	split := splitCheck{parts: parts, holders: map[string]string{}}
	for i, part := range parts {
		if err := checkFile(part); err != nil && len(parts) > 1 {
			return fmt.Errorf("part %d of %d of a split GGUF: %w", i+1, len(parts), err)
		} else if err != nil {
			return err
		}
		if err := readPart(part, func(m *metadataReader) { split.add(m, i) }); err != nil {
			return err
		}
	}
	if len(split.holders) != split.tensors {
		return badinput.Errorf("the parts of %s hold %d tensors, not %d, so they come from different splits; download or copy them again", path, len(split.holders), split.tensors)
	}
	return nil
}

// A splitCheck compares what each part says of itself with its name, and with the parts before it.
type splitCheck struct {
	parts   []string
	tensors int               // in all parts, according to the first
	holders map[string]string // the part that holds each tensor
}

func (s *splitCheck) add(m *metadataReader, index int) {
	switch count := m.uint16(splitCountKey); {
	case count <= 1 && len(s.parts) == 1:
		return
	case count <= 1:
		m.failf("is named as part %d of %d, but is not a part of a split GGUF", index+1, len(s.parts))
	case len(s.parts) == 1:
		m.failf("is part %d of %d of a split GGUF, and llama.cpp finds the parts by their names; call them NAME-00001-of-%05[2]d.gguf and so on", m.uint16(splitIndexKey)+1, count)
	case count != len(s.parts) || m.uint16(splitIndexKey) != index:
		m.failf("is named as part %d of %d, but is part %d of %d", index+1, len(s.parts), m.uint16(splitIndexKey)+1, count)
	}
	if tensors := m.number(splitTensorsKey, s.tensors); index == 0 {
		s.tensors = tensors
	} else if tensors != s.tensors {
		m.failf("is a part of another model: one of %d tensors, and the first part's has %d", tensors, s.tensors)
	}
	for tensors := m.seekTensors(); tensors > 0 && m.err == nil; tensors-- {
		name := m.text("a tensor's name")
		m.tensor()
		if holder, taken := s.holders[name]; taken {
			m.failf("comes from another split than %s: both hold the tensor %q", filepath.Base(holder), name)
		}
		s.holders[name] = s.parts[index]
	}
}

// uint16 returns a key's value, or 0 if it has none.
func (m *metadataReader) uint16(key string) int {
	if !m.seek(key, ggufUint16) {
		return 0
	}
	return int(m.uint(2))
}
