package llamacpp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/bits"
	"net/http"
	"os"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// ErrTensorType is in the error for a GGUF with a tensor of an unknown type.
var ErrTensorType = errors.New("which this build of llama.cpp lacks")

// checkFile returns nil if path is a whole GGUF file, and otherwise says what it is instead.
func checkFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return badinput.Errorf("%s does not exist", path)
	case err != nil:
		return badinput.Errorf("%w", err)
	case info.IsDir():
		return badinput.Errorf("%s is a folder, not a GGUF file", path)
	case !info.Mode().IsRegular():
		return badinput.Errorf("%s is a pipe or a device, not a GGUF file", path)
	case info.Size() == 0:
		return badinput.Errorf("%s is an empty file, not a GGUF", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return badinput.Errorf("%w", err)
	}
	defer file.Close()

	header := ggufScanner{r: bufio.NewReader(file), size: uint64(info.Size())}
	start, _ := header.r.Peek(512) // a shorter file gives what it has
	if magic := "GGUF"[:min(4, len(start))]; !bytes.HasPrefix(start, []byte(magic)) {
		return badinput.Errorf("%s is %s", path, describeImpostor(start))
	}
	if needed := header.scan(); needed > header.size {
		header.failf("is a truncated GGUF: it has %d bytes, and its tensor data ends at %d; download or copy it again", header.size, needed)
	}
	if header.err != nil {
		return badinput.Errorf("%s %w", path, header.err)
	}
	return nil
}

func describeImpostor(start []byte) string {
	switch {
	case bytes.HasPrefix(start, []byte("version https://git-lfs")):
		return "a Git LFS pointer, not the GGUF it points to; run `git lfs pull` in its repository"
	case strings.HasPrefix(http.DetectContentType(bytes.TrimPrefix(start, []byte("\uFEFF"))), "text/html"):
		return "an HTML page, not a GGUF; download the file itself (on the Hugging Face Hub, /resolve/ in place of /blob/)"
	case len(start) > 8 && bytes.HasPrefix(start[8:], []byte(`{"`)):
		return "a safetensors file, not a GGUF; give the folder that holds it and its config.json"
	default:
		return fmt.Sprintf("not a GGUF: it starts with %q", start[:min(8, len(start))])
	}
}

// The types of a metadata value that have no fixed size, and the sizes of the rest.
const ggufString, ggufArray = 8, 9

var ggufValueSizes = map[uint64]uint64{0: 1, 1: 1, 2: 2, 3: 2, 4: 4, 5: 4, 6: 4, 7: 1, 10: 8, 11: 8, 12: 8}

// ggufScanner walks a GGUF's header in constant memory. After its first error
// it reads nothing and yields zeros.
type ggufScanner struct {
	r         *bufio.Reader
	pos, size uint64
	err       error
}

// scan returns the offset at which the last tensor ends.
func (s *ggufScanner) scan() uint64 {
	s.skip(4)
	if version := s.uint(4); version != 2 && version != 3 {
		s.failf("is a GGUF of version %d, and llama.cpp reads only little-endian files of versions 2 and 3", version)
	}
	tensors, keys := s.uint(8), s.uint(8)
	alignment := uint64(ggufAlignment)
	for ; keys > 0 && s.err == nil; keys-- {
		if s.keyIs("general.alignment") {
			s.skip(4)
			alignment = s.uint(4)
		} else {
			s.skipValue()
		}
	}
	if bits.OnesCount64(alignment) != 1 {
		s.failf("is a damaged GGUF: its alignment is %d", alignment)
	}
	var dataSize uint64
	for ; tensors > 0 && s.err == nil; tensors-- {
		s.skip(s.uint(8)) // the name
		_, offset, size, _ := s.tensor()
		dataSize = max(dataSize, clampedAdd(offset, size))
	}
	if dataSize == 0 {
		return s.pos
	}
	return clampedAdd(s.pos+(-s.pos&(alignment-1)), dataSize)
}

func (s *ggufScanner) keyIs(key string) bool {
	length := s.uint(8)
	next, _ := s.r.Peek(len(key)) // skip reports a file that is too short
	matches := length == uint64(len(key)) && string(next) == key
	s.skip(length)
	return matches
}

func (s *ggufScanner) skipValue() {
	kind, count := s.uint(4), uint64(1)
	if kind == ggufArray {
		kind, count = s.uint(4), s.uint(8)
	}
	switch size, fixed := ggufValueSizes[kind]; {
	case fixed:
		s.skip(clampedMul(count, size))
	case kind == ggufString:
		for ; count > 0 && s.err == nil; count-- {
			s.skip(s.uint(8))
		}
	default:
		s.failf("is a damaged GGUF: a value before byte %d has the unknown type %d", s.pos, kind)
	}
}

// tensor reads what follows the name in a tensor's entry. The offset is within the data. A vector has one row.
func (s *ggufScanner) tensor() (kind TensorType, offset, size, rows uint64) {
	values, width := uint64(1), uint64(0)
	for dims := s.uint(4); dims > 0 && s.err == nil; dims-- {
		values = clampedMul(values, s.uint(8))
		width = cmp.Or(width, values)
	}
	kind, offset = TensorType(s.uint(4)), s.uint(8)
	blockValues, blockBytes := kind.block()
	if blockValues == 0 {
		s.failf("has a tensor of ggml type %d, %w; choose another quantization", kind, ErrTensorType)
		return 0, 0, 0, 0
	}
	return kind, offset, clampedMul(values/uint64(blockValues), uint64(blockBytes)), values / max(1, width)
}

func (s *ggufScanner) uint(size int) uint64 {
	var value [8]byte
	next, _ := s.r.Peek(size) // skip reports a file that is too short
	copy(value[:], next)
	if s.skip(uint64(size)); s.err != nil {
		return 0
	}
	return binary.LittleEndian.Uint64(value[:])
}

func (s *ggufScanner) skip(n uint64) {
	if s.err != nil {
		return
	}
	if s.pos = clampedAdd(s.pos, n); s.pos > s.size {
		s.failf("is a truncated GGUF: it has %d bytes, and its header alone needs at least %d; download or copy it again", s.size, s.pos)
	} else if _, err := s.r.Discard(int(n)); err != nil {
		s.failf("cannot be read: %w", err)
	}
}

func (s *ggufScanner) failf(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

// Sizes come from the file, so sums and products stop at the maximum and never wrap.

func clampedAdd(a, b uint64) uint64 { return a + min(b, math.MaxUint64-a) }

func clampedMul(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return low
	}
	return math.MaxUint64
}
