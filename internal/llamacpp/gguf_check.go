package llamacpp

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/http"
	"os"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// ErrTensorType is in the error for a GGUF with a tensor of an unknown type.
var ErrTensorType = errors.New("which this build of llama.cpp lacks")

// maxEntries bounds a header's keys and its tensors, each of which takes ggml many times its size in the file.
const maxEntries = 1 << 16

// openHeader returns the header of a whole GGUF file, for the caller to close, or else says what path is instead.
func openHeader(path string) (*header, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, badinput.Errorf("%s does not exist", path)
	case err != nil:
		return nil, badinput.Errorf("%w", err)
	case info.IsDir():
		return nil, badinput.Errorf("%s is a folder, not a GGUF file", path)
	case !info.Mode().IsRegular():
		return nil, badinput.Errorf("%s is a pipe or a device, not a GGUF file", path)
	case info.Size() == 0:
		return nil, badinput.Errorf("%s is an empty file, not a GGUF", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, badinput.Errorf("%w", err)
	}
	defer file.Close()

	start := make([]byte, min(512, info.Size()))
	if _, err := io.ReadFull(file, start); err != nil {
		return nil, badinput.Errorf("%s cannot be read: %w", path, err)
	}
	if fault := describeStart(start); fault != "" {
		return nil, badinput.Errorf("%s is %s", path, fault)
	}
	h := parseHeader(file, info.Size())
	if h.err != nil {
		h.close()
		return nil, badinput.Errorf("%s %w", path, h.err)
	}
	return h, nil
}

// describeStart returns "" if a file's first bytes may be those of a GGUF that llama.cpp reads.
// They are the magic, the version, and the counts of tensors and of keys.
func describeStart(start []byte) string {
	u32, u64 := binary.LittleEndian.Uint32, binary.LittleEndian.Uint64
	switch {
	case !bytes.HasPrefix(start, []byte("GGUF"[:min(4, len(start))])):
		return describeImpostor(start)
	case len(start) >= 8 && u32(start[4:]) != 2 && u32(start[4:]) != 3:
		return fmt.Sprintf("a GGUF of version %d, and llama.cpp reads only little-endian files of versions 2 and 3", u32(start[4:]))
	case len(start) >= 24 && max(u64(start[8:]), u64(start[16:])) > maxEntries:
		return fmt.Sprintf("a damaged GGUF: it claims %d tensors and %d keys, and the limit for each is %d", u64(start[8:]), u64(start[16:]), maxEntries)
	}
	return ""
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

// clampedAdd is for sizes that come from a file: their sum stops at the maximum and never wraps.
func clampedAdd(a, b uint64) uint64 { return a + min(b, math.MaxUint64-a) }
