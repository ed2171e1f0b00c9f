package llamacpp

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
)

var splitTensors = []TensorInfo{
	{"token_embd.weight", F16, 3, 64}, {"blk.0.a.weight", Q4_0, 8, 64}, {"blk.1.a.weight", F16, 1, 64}, {"output.weight", F32, 3, 64},
}

func partKeys(index, count uint16, tensors int32) Metadata {
	return Metadata{splitIndexKey: index, splitCountKey: count, splitTensorsKey: tensors}
}

// writeZeros writes a GGUF whose tensors are all zero.
func writeZeros(t *testing.T, path string, metadata Metadata, tensors []TensorInfo) {
	t.Helper()
	file := createGGUF(t)
	_, err := NewGGUFWriter(file, metadata, tensors)
	for _, err := range []error{err, file.Truncate(1 << 13), os.Rename(file.Name(), path)} {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// threeParts has no tensor in its first part, as gguf-split's --no-tensor-first-split leaves it.
func threeParts(t *testing.T) []string {
	t.Helper()
	parts := ggufsplit.Paths(filepath.Join(t.TempDir(), "m"), 3)
	first := twoLayers(Metadata{templateKey: "hello"})
	maps.Copy(first, partKeys(0, 3, 4))
	writeZeros(t, parts[0], first, nil)
	writeZeros(t, parts[1], partKeys(1, 3, 4), splitTensors[:2])
	writeZeros(t, parts[2], partKeys(2, 3, 4), splitTensors[2:])
	return parts
}

func TestASplitGGUFReadsLikeTheWhole(t *testing.T) {
	whole, parts := filepath.Join(t.TempDir(), "whole.gguf"), threeParts(t)
	writeZeros(t, whole, twoLayers(partKeys(0, 0, 4)), splitTensors) // a merged file keeps the keys
	want, err := ReadShape(whole)
	if err != nil || want.Output.Bytes != 3*256 {
		t.Fatalf("the whole gives %+v, %v", want, err)
	}
	if got, err := ReadShape(parts[0]); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if text, _, _, err := ReadChatTemplate(parts[0]); text != "hello" {
		t.Errorf("got the template %q, %v", text, err)
	}
}

func TestCheckGGUFNamesTheFaultyPart(t *testing.T) {
	last := func(metadata Metadata, tensors []TensorInfo) func([]string) error {
		return func(parts []string) error {
			writeZeros(t, parts[2], metadata, tensors)
			return nil
		}
	}
	for want, spoil := range map[string]func(parts []string) error{
		"m-00001-of-00003.gguf does not exist":                              func(p []string) error { return os.Remove(p[0]) },
		"m-00002-of-00003.gguf does not exist":                              func(p []string) error { return os.Remove(p[1]) },
		"m-00003-of-00003.gguf is a truncated":                              func(p []string) error { return os.Truncate(p[2], 300) },
		"m-00003-of-00003.gguf is named as part 3 of 3, but is part 2 of 3": last(partKeys(1, 3, 4), splitTensors[2:]),
		"m-00003-of-00003.gguf is named as part 3 of 3, but is part 3 of 4": last(partKeys(2, 4, 4), splitTensors[2:]),
		"m-00003-of-00003.gguf is named as part 3 of 3, but is not a part":  last(nil, splitTensors[2:]),
		"m-00003-of-00003.gguf is a part of another model":                  last(partKeys(2, 3, 5), splitTensors[2:]),
		"m-00003-of-00003.gguf comes from another split than m-00002":       last(partKeys(2, 3, 4), splitTensors[1:]),
		"m-00001-of-00003.gguf hold 3 tensors, not 4":                       last(partKeys(2, 3, 4), splitTensors[3:]),
	} {
		parts := threeParts(t)
		if err := spoil(parts); err != nil {
			t.Fatal(err)
		}
		if err := CheckGGUF(parts[0]); !badinput.Is(err) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCheckGGUFSaysHowToNameASplit(t *testing.T) {
	parts, link := threeParts(t), filepath.Join(t.TempDir(), "link.gguf")
	if err := os.Symlink(parts[0], link); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{parts[1]: "name the first, " + parts[0], link: "call them NAME-00001-of-00003.gguf"} {
		if err := CheckGGUF(path); !badinput.Is(err) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
