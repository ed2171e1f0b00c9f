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
// is wrong, and with which file. It reads only headers, and does not judge
// whether the contents make a model.
//
// If it passes, llama.cpp will read exactly the files that [ggufsplit.Parts] names.
func CheckGGUF(path string) error {
	return readGGUF(path, func(*header, []storedTensor) {})
}

// readGGUF is [CheckGGUF], and then gives read the header of the first part, which has all the
// metadata, and the tensors of every part. It returns the first fault that read met.
func readGGUF(path string, read func(*header, []storedTensor)) error {
	parts := ggufsplit.Parts(path)
	if path != parts[0] {
		return badinput.Errorf("%s is a later part of a split GGUF; name the first, %s", path, parts[0])
	}
	var first *header
	var tensors []storedTensor
	split := splitCheck{parts: parts, holders: map[string]string{}}
	for i, part := range parts {
		h, err := openHeader(part)
		if err != nil && len(parts) > 1 {
			return fmt.Errorf("part %d of %d of a split GGUF: %w", i+1, len(parts), err)
		} else if err != nil {
			return err
		}
		split.add(h, i)
		if tensors = append(tensors, h.tensors...); i == 0 {
			first = h
			defer first.close()
		} else {
			h.close()
		}
		if h.err != nil {
			return badinput.Errorf("%s %w", part, h.err)
		}
	}
	if len(split.holders) != split.tensors {
		return badinput.Errorf("the parts of %s hold %d tensors, not %d, so they come from different splits; download or copy them again", path, len(split.holders), split.tensors)
	}
	if read(first, tensors); first.err != nil {
		return badinput.Errorf("%s %w", path, first.err)
	}
	return nil
}

// A splitCheck compares what each part says of itself with its name, and with the parts before it.
type splitCheck struct {
	parts   []string
	tensors int               // in all parts, according to the first
	holders map[string]string // the part that holds each tensor
}

func (s *splitCheck) add(h *header, index int) {
	switch count := h.uint16(splitCountKey); {
	case count <= 1 && len(s.parts) == 1:
		return
	case count <= 1:
		h.failf("is named as part %d of %d, but is not a part of a split GGUF", index+1, len(s.parts))
	case len(s.parts) == 1:
		h.failf("is part %d of %d of a split GGUF, and llama.cpp finds the parts by their names; call them NAME-00001-of-%05[2]d.gguf and so on", h.uint16(splitIndexKey)+1, count)
	case count != len(s.parts) || h.uint16(splitIndexKey) != index:
		h.failf("is named as part %d of %d, but is part %d of %d", index+1, len(s.parts), h.uint16(splitIndexKey)+1, count)
	}
	if tensors := h.number(splitTensorsKey, s.tensors); index == 0 {
		s.tensors = tensors
	} else if tensors != s.tensors {
		h.failf("is a part of another model: one of %d tensors, and the first part's has %d", tensors, s.tensors)
	}
	for _, tensor := range h.tensors {
		if holder, taken := s.holders[tensor.name]; taken {
			h.failf("comes from another split than %s: both hold the tensor %q", filepath.Base(holder), tensor.name)
		}
		s.holders[tensor.name] = s.parts[index]
	}
}
