package ggufsplit

import (
	"slices"
	"testing"
)

func TestAnyPartNamesThemAll(t *testing.T) {
	want := []string{"q/a-00001-of-00002.gguf", "q/a-00002-of-00002.gguf"}
	for _, path := range want {
		if got := Parts(path); !slices.Equal(got, want) || First(path) != want[0] {
			t.Errorf("%s gives %q, and first %s", path, got, First(path))
		}
	}
}

func TestOtherNamesAreWholeModels(t *testing.T) {
	for _, path := range []string{
		"a.gguf", "a-00001-of-00001.gguf", "a-00000-of-00002.gguf", "a-00003-of-00002.gguf",
		"a-1-of-2.gguf", "a-00001-of-00002.safetensors", "a-00001-of-00002.gguf/b.gguf",
	} {
		if got := Parts(path); !slices.Equal(got, []string{path}) || First(path) != path {
			t.Errorf("%s gives %q, and first %s", path, got, First(path))
		}
	}
}
