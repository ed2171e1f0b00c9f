package models_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/models"
)

const library = "manifests/registry.ollama.ai/library/"

type object = map[string]any

// fakeOllama is a folder laid out as Ollama's store.
type fakeOllama struct {
	*testing.T
	dir string
}

func newOllama(t *testing.T) fakeOllama {
	return fakeOllama{t, filepath.Join(t.TempDir(), "models [1]")}
}

func (o fakeOllama) blob(data []byte) string {
	return filepath.Join(o.dir, "blobs", "sha256-"+sum(data))
}

func (o fakeOllama) layer(kind string, data []byte) object {
	write(o.T, o.blob(data), data)
	return object{"mediaType": "application/vnd.ollama.image." + kind, "digest": "sha256:" + sum(data), "size": len(data)}
}

func (o fakeOllama) manifest(layers ...object) []byte {
	return encode(o.T, object{"schemaVersion": 2, "mediaType": "application/vnd.docker.distribution.manifest.v2+json", "layers": layers})
}

func (o fakeOllama) add(path string, layers ...object) {
	write(o.T, filepath.Join(o.dir, path), o.manifest(layers...))
}

func (o fakeOllama) store() *models.Store {
	return open(o.T, models.Options{Dir: o.TempDir(), Offline: true, OllamaDirs: []string{o.dir}})
}

func TestOllamasStoresAreFoundAsOllamaFindsThem(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	for value, want := range map[string][]string{"": {"/home/me/.ollama/models", "/usr/share/ollama/.ollama/models"}, `"/big"`: {"/big"}} {
		t.Setenv("OLLAMA_MODELS", value)
		if opts := models.OptionsFromEnv(); !slices.Equal(opts.OllamaDirs, want) {
			t.Errorf("with %s, got %+v", value, opts)
		}
	}
}

func TestOllamaNames(t *testing.T) {
	own, service, f16, q4 := newOllama(t), newOllama(t), tinyGGUF(t, "f16"), tinyGGUF(t, "q4_0")
	own.add(library+"tiny/latest", own.layer("template", []byte("{{ .Prompt }}")), own.layer("projector", q4), own.layer("model", f16))
	own.add(library+"tiny/1b-Q4_0", own.layer("model", q4))
	own.add("manifests/registry.ollama.ai/me/tiny/latest", own.layer("model", q4))
	own.add("manifests/hf.co/Owner/Tiny-GGUF/F16", own.layer("model", f16))
	own.add(library+"moved/latest", own.layer("model", q4))
	own.add("manifests-v2/ollama.com/library/moved/latest", own.layer("model", f16))
	own.add("manifests-v2/host%3A5000/me/tiny/latest", own.layer("model", q4))
	service.add(library+"tiny/latest", service.layer("model", q4))
	service.add(library+"shared/latest", service.layer("model", q4))
	unchanged := watch(t, own.dir)
	s := open(t, models.Options{Dir: t.TempDir(), Offline: true, OllamaDirs: []string{own.dir, service.dir}})
	for name, want := range map[string]string{
		"tiny": own.blob(f16), "library/tiny:latest": own.blob(f16), "registry.ollama.ai/library/tiny": own.blob(f16),
		"TINY:1b-q4_0": own.blob(q4), "me/tiny": own.blob(q4), "hf.co/Owner/Tiny-GGUF:F16": own.blob(f16),
		"moved": own.blob(f16), "host:5000/me/tiny": own.blob(q4), "shared": service.blob(q4),
	} {
		if m := pull(t, s, "ollama:"+name); m.Path != want || pull(t, s, m.Name) != m {
			t.Errorf("%s is %v, want %s", name, m, want)
		}
	}
	_, err := s.Pull(t.Context(), "ollama:tiny:7b")
	wantError(t, err, "`ollama pull tiny:7b`", service.dir+" has shared:latest, tiny:latest",
		"has hf.co/Owner/Tiny-GGUF:F16, host:5000/me/tiny:latest, me/tiny:latest, moved:latest, tiny:1b-Q4_0, tiny:latest;")
	unchanged()
}

func TestOllamaRefusals(t *testing.T) {
	o, weights := newOllama(t), tinyGGUF(t, "f16")
	base := o.layer("model", weights)
	o.add(library+"lora/latest", base, o.layer("adapter", []byte("lora")))
	o.add(library+"peft/latest", base, o.layer("adapter.safetensors", []byte("lora")))
	o.add(library + "cloud/latest")
	o.add(library+"old/latest", o.layer("model", []byte("tjgg, a format before GGUF")))
	o.add(library+"short/latest", object{"mediaType": base["mediaType"], "digest": base["digest"], "size": 1})
	o.add(library+"stray/latest", object{"mediaType": base["mediaType"], "digest": "sha256:../../x"})
	write(t, filepath.Join(o.dir, library, "torn/latest"), []byte(`{"layers": [`))
	for name, want := range map[string]string{
		"lora": "LoRA adapter", "peft": "LoRA adapter", "cloud": "no GGUF", "old": "not a GGUF", "short": "bytes, not 1",
		"stray": "not a SHA-256 digest", "torn": "torn/latest is damaged",
		"": "not of the form", "../x": "not of the form", "a:": "not of the form", "a/b/c/d": "not of the form",
	} {
		_, err := o.store().Pull(t.Context(), "ollama:"+name)
		if wantError(t, err, want); !badinput.Is(err) {
			t.Errorf("%q is not bad input", name)
		}
	}
}

func TestOllamaListOfManifests(t *testing.T) {
	o, f16, q4 := newOllama(t), tinyGGUF(t, "f16"), tinyGGUF(t, "q4_0")
	preferred := o.manifest(o.layer("model", f16))
	write(t, filepath.Join(o.dir, "manifests-v2/ollama.com/library/tiny/latest"), encode(t, object{
		"mediaType": "application/vnd.ollama.manifest.list.v2+json",
		"manifests": []object{
			{"runner": "mlx", "layers": []object{o.layer("tensor", []byte("tensor"))}},
			{"runner": "ggml", "layers": []object{o.layer("model", q4)}},
			{"runner": "llamacpp", "digest": "sha256:" + sum(preferred)},
		},
	}))
	if pull(t, o.store(), "ollama:tiny").Path != o.blob(q4) {
		t.Error("the only GGUF that was pulled is not chosen")
	}
	if write(t, o.blob(preferred), preferred); pull(t, o.store(), "ollama:tiny").Path != o.blob(f16) {
		t.Error("the GGUF for llama.cpp is not preferred")
	}
}

func TestOllamaSplitGGUF(t *testing.T) {
	o := newOllama(t)
	files, hash, _ := splitFiles(t)
	o.add(library+"tiny/latest", o.layer("model", files[partNames[0]]), o.layer("model", files[partNames[1]]), o.layer("model", files[partNames[2]]))
	s, unchanged := o.store(), watch(t, o.dir)
	m := pullSplit(t, s, "ollama:tiny")
	if m.SHA256 != hash {
		t.Errorf("got %v, want the hash %s", m, hash)
	}
	wantList(t, s, m)
	unchanged()
}

func TestAnOllamaModelFollowsItsOwner(t *testing.T) {
	o, q4 := newOllama(t), tinyGGUF(t, "q4_0")
	o.add(library+"tiny/latest", o.layer("model", tinyGGUF(t, "f16")))
	s := o.store()
	old := pull(t, s, "ollama:tiny")
	pull(t, s, "ollama:TINY")
	wantList(t, s, old)
	flipLastByte(t, old.Path)
	wantError(t, s.Verify(t.Context(), old), "is damaged", "`ollama rm tiny:latest`")
	_, err := o.store().Pull(t.Context(), "ollama:tiny")
	wantError(t, err, "is damaged", "not "+old.SHA256)

	o.add(library+"tiny/latest", o.layer("model", q4))
	testkit.NoError(t, os.Remove(old.Path))
	wantList(t, s, models.Model{Name: "ollama:tiny:latest", Path: o.blob(q4), SHA256: sum(q4), Size: int64(len(q4))})
	wantError(t, s.Verify(t.Context(), old), "removed or replaced")

	testkit.NoError(t, os.RemoveAll(o.dir))
	wantList(t, s)
	_, err = s.Find(t.Context(), old.Name)
	wantError(t, err, o.dir+" does not exist")
}
