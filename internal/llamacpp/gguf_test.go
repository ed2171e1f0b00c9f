package llamacpp

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func createGGUF(t *testing.T) *os.File {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "model.gguf"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

// smallGGUF ends with the F32 rows 1…8 and 9…16, written in reverse order.
func smallGGUF(t *testing.T) []byte {
	t.Helper()
	file := createGGUF(t)
	w, err := NewGGUFWriter(file,
		Metadata{"flag": true, "general.alignment": uint32(32), "scores": []float32{1, 2}, "tokens": []string{"a", "bc"}},
		[]TensorInfo{{"needs padding", Q8_0, 1, 32}, {"counting", F32, 2, 8}})
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range []error{
		w.WriteTensorRows(1, 1, []float32{9, 10, 11, 12, 13, 14, 15, 16}),
		w.WriteTensorRows(1, 0, []float32{1, 2, 3, 4, 5, 6, 7, 8}),
		w.WriteTensorRows(0, 0, make([]float32, 32)),
		CheckGGUF(file.Name()),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if w.WriteTensorRows(1, 1, make([]float32, 16)) == nil {
		t.Error("a row past the end was accepted")
	}
	data, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func checkGGUFBytes(t *testing.T, path string, data []byte) error {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return CheckGGUF(path)
}

func TestGGUFRowsLandInPlace(t *testing.T) {
	data, got := smallGGUF(t), make([]float32, 16)
	F32.Decode(got, data[len(data)-64:])
	if want := []float32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}; !slices.Equal(got, want) {
		t.Errorf("the file ends with %v, want %v", got, want)
	}
}

func TestGGUFHalfFloats(t *testing.T) {
	for kind, raw := range map[TensorType][]byte{F16: {0x00, 0x3E, 0x00, 0xC0}, BF16: {0xC0, 0x3F, 0x00, 0xC0}} {
		got := make([]float32, 2)
		if kind.Decode(got, raw); !slices.Equal(got, []float32{1.5, -2}) {
			t.Errorf("type %d gives %v, want [1.5 -2]", kind, got)
		}
	}
}

func TestGGUFWriterRefusesWhatGGMLWouldMangle(t *testing.T) {
	for name, tensors := range map[string][]TensorInfo{
		"a partial block": {{"a", Q6K, 1, 576}},
		"no rows":         {{"a", F32, 0, 4}},
		"a repeated name": {{"a", F32, 1, 4}, {"a", F32, 1, 4}},
		"a long name":     {{strings.Repeat("a", 200), F32, 1, 4}},
	} {
		if _, err := NewGGUFWriter(createGGUF(t), nil, tensors); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if _, err := NewGGUFWriter(createGGUF(t), Metadata{"tokens": []string{"a\x00b"}}, nil); err == nil {
		t.Error("a NUL was accepted")
	}
}

func TestCheckGGUFNamesTheImpostor(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "model.gguf")
	for want, err := range map[string]error{
		"does not exist":      CheckGGUF(filepath.Join(dir, "absent.gguf")),
		"is a folder":         CheckGGUF(dir),
		"a pipe or a device":  CheckGGUF(os.DevNull),
		"is an empty file":    checkGGUFBytes(t, path, nil),
		"a Git LFS pointer":   checkGGUFBytes(t, path, []byte("version https://git-lfs.github.com/spec/v1\noid sha256:0\n")),
		"an HTML page":        checkGGUFBytes(t, path, []byte("\n<!doctype html>\n<html>")),
		"a safetensors file":  checkGGUFBytes(t, path, []byte("\x10\x00\x00\x00\x00\x00\x00\x00{\"a\":{}}")),
		`starts with "PK\x03`: checkGGUFBytes(t, path, []byte("PK\x03\x04")),
		"of version 1":        checkGGUFBytes(t, path, []byte("GGUF\x01\x00\x00\x00")),
	} {
		if !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
	}
}

func TestCheckGGUFSeesEveryTruncation(t *testing.T) {
	data, path := smallGGUF(t), filepath.Join(t.TempDir(), "model.gguf")
	// The last entry is a name, a rank, two dimensions, a type and an offset.
	headerEnd := bytes.Index(data, []byte("counting")) + len("counting") + 4 + 16 + 4 + 8
	for size := 1; size < len(data); size++ {
		want := fmt.Sprintf("truncated GGUF: it has %d bytes, and its tensor data ends at %d", size, len(data))
		if size < headerEnd {
			want = fmt.Sprintf("truncated GGUF: it has %d bytes, and its header", size)
		}
		if err := checkGGUFBytes(t, path, data[:size]); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %q", err, want)
		}
	}
}

func TestCheckGGUFSurvivesHugeNumbers(t *testing.T) {
	data, path := smallGGUF(t), filepath.Join(t.TempDir(), "model.gguf")
	// Any 20 bytes up to the last tensor's name overlap a count, a length or a type.
	for at := 4; at < bytes.Index(data, []byte("counting")); at++ {
		damaged := slices.Concat(data[:at], bytes.Repeat([]byte{0xFF}, 20), data[at+20:])
		if err := checkGGUFBytes(t, path, damaged); !badinput.Is(err) {
			t.Errorf("with damage at byte %d, got %v", at, err)
		}
	}
}

func TestCheckGGUFNamesTheDamage(t *testing.T) {
	data, path := smallGGUF(t), filepath.Join(t.TempDir(), "model.gguf")
	after := func(text string) int { return bytes.Index(data, []byte(text)) + len(text) }
	tensorType := after("counting") + 4 + 16
	for _, c := range []struct {
		at    int
		value uint32
		want  string
	}{
		{tensorType, 999, "ggml type 999, " + ErrTensorType.Error()},
		{tensorType, 4, "ggml type 4, " + ErrTensorType.Error()}, // withdrawn
		{8, maxEntries + 1, "claims 65537 tensors"},
		{after("general.alignment") + 4, 3, "not a power of 2"},
		{after("tokens") + 8, 1 << 29, "is a damaged GGUF"}, // 16 GiB of empty strings, for which the file has room
	} {
		damaged := slices.Clone(data)
		binary.LittleEndian.PutUint32(damaged[c.at:], c.value)
		testkit.NoError(t, os.WriteFile(path, damaged, 0o644), os.Truncate(path, 8<<30))
		if err := CheckGGUF(path); !badinput.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want bad input with %q", err, c.want)
		}
	}
}
