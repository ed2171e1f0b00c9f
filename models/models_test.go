package models_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models"
)

func offlineStore(t *testing.T) *models.Store {
	return open(t, models.Options{Dir: filepath.Join(t.TempDir(), "home"), Offline: true})
}

func writeGGUF(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "my:model.gguf")
	testkit.NoError(t, os.WriteFile(path, tinyGGUF(t, "f16"), 0o644))
	return path
}

// flipLastByte keeps the file's size and time of modification.
func flipLastByte(t *testing.T, path string) {
	info, err := os.Stat(path)
	testkit.NoError(t, err)
	data := read(t, path)
	data[len(data)-1] ^= 1
	testkit.NoError(t, os.WriteFile(path, data, 0o644))
	testkit.NoError(t, os.Chtimes(path, time.Time{}, info.ModTime()))
}

func TestGGUFByPathNeedsNoHome(t *testing.T) {
	t.Setenv("HOME", "")
	t.Setenv("XDG_CACHE_HOME", "")
	path := writeGGUF(t)
	for _, dir := range []string{"", filepath.Join(path, "cannot be made")} {
		s := open(t, models.Options{Dir: dir, Offline: true})
		if m := pull(t, s, path); m.Path != path {
			t.Errorf("got %s, want the file itself", m.Path)
		}
		_, err := s.Import(t.Context(), testmodel.ByteCheckpoint(t), "tiny")
		wantError(t, err, "STEPBEAM_HOME")
	}
}

func TestBadNames(t *testing.T) {
	s, truncated := offlineStore(t), writeGGUF(t)
	testkit.NoError(t, os.Truncate(truncated, 20_000))
	for name, want := range map[string]string{
		"":                                  "smollm2-1.7b",
		"smollm":                            "smollm2-1.7b",
		"smollm2-135m:q4_k_m":               "q8_0, q4_0, f16",
		"hf:no-owner":                       "hf:OWNER/REPO",
		"hf:../r":                           "hf:OWNER/REPO",
		"absent.gguf":                       "does not exist",
		"big-00001-of-00002.gguf":           "split GGUF",
		truncated:                           "truncated",
		t.TempDir():                         "no safetensors",
		testmodel.ByteCheckpoint(t) + ":q3": "q8_0, q4_0, f16",
	} {
		_, err := s.Pull(t.Context(), name)
		if wantError(t, err, want); !badinput.Is(err) {
			t.Errorf("%q is not bad input", name)
		}
	}
	if _, err := os.Stat(s.Dir()); err == nil {
		t.Error("the store was created with nothing to keep")
	}
}

func TestFolderIsConvertedAgainOnlyWhenItChanges(t *testing.T) {
	s, folder := offlineStore(t), testmodel.ByteCheckpoint(t)
	_, err := s.Find(t.Context(), folder)
	wantError(t, err, "stepbeam models pull "+folder+":q8_0")
	first := pull(t, s, folder)
	if m, err := s.Find(t.Context(), folder+"/:Q8_0"); m != first {
		t.Errorf("got %v, %v; want %v", m, err, first)
	}
	testkit.NoError(t, os.WriteFile(filepath.Join(folder, "chat_template.jinja"), []byte("new"), 0o644))
	if pull(t, s, folder).SHA256 == first.SHA256 {
		t.Error("the changed folder gives the old model")
	}
	if _, err := os.Stat(first.Path); err == nil {
		t.Error("the old model still takes up space")
	}
}

func TestImport(t *testing.T) {
	s, folder := offlineStore(t), testmodel.ByteCheckpoint(t)
	for name, want := range map[string]string{"smollm2-135m": "built-in", "../up": "cannot name", "a.gguf": "cannot name"} {
		_, err := s.Import(t.Context(), folder, name)
		wantError(t, err, want)
	}
	derived, err := s.Import(t.Context(), folder, "")
	testkit.NoError(t, err)
	named, err := s.Import(t.Context(), folder+":f16", "tiny")
	testkit.NoError(t, err)
	testkit.NoError(t, os.RemoveAll(folder))
	if pull(t, s, filepath.Base(folder)) != derived || pull(t, s, "tiny").SHA256 != sum(tinyGGUF(t, "f16")) {
		t.Error("the imported models are not found by their names")
	}
	if list, err := s.List(); err != nil || !slices.Equal(list, []models.Model{derived, named}) {
		t.Errorf("the store lists %v, %v", list, err)
	}
}

func TestRepairsWork(t *testing.T) {
	s, folder := ggufHub(t).store(t), testmodel.ByteCheckpoint(t)
	for command, restore := range map[string]func() (models.Model, error){
		"stepbeam models pull hf:o/r":                            func() (models.Model, error) { return s.Pull(t.Context(), "hf:o/r") },
		"stepbeam models import " + folder + ":q4_0 --name tiny": func() (models.Model, error) { return s.Import(t.Context(), folder+":q4_0", "tiny") },
	} {
		m, err := restore()
		testkit.NoError(t, err)
		repair := func() {
			_, err := restore()
			testkit.NoError(t, err)
			testkit.NoError(t, s.Verify(t.Context(), m))
		}
		flipLastByte(t, m.Path)
		wantError(t, s.Verify(t.Context(), m), "`rm -f "+m.Path+" && "+command+"`")
		testkit.NoError(t, os.Remove(m.Path))
		repair()

		testkit.NoError(t, os.Truncate(m.Path, 100))
		_, err = s.Find(t.Context(), m.Name)
		wantError(t, err, "wrong size", "`"+command+"`")
		repair()

		testkit.NoError(t, os.Truncate(filepath.Join(filepath.Dir(m.Path), "record.json"), 10))
		_, err = s.List()
		wantError(t, err, "record.json is damaged")
		repair()
	}
}

func TestFormatVersions(t *testing.T) {
	s := offlineStore(t)
	testkit.NoError(t, os.CopyFS(s.Dir(), os.DirFS("testdata/store-v1")))
	dir, weights := filepath.Join(s.Dir(), "models", "tiny-8950abfda7b7"), []byte("weights\n")
	want := models.Model{Name: "tiny", Path: filepath.Join(dir, sum(weights)+".gguf"), SHA256: sum(weights), Size: 8}
	testkit.NoError(t, os.WriteFile(want.Path, weights, 0o644))
	if list, err := s.List(); err != nil || !slices.Equal(list, []models.Model{want}) || pull(t, s, "tiny") != want {
		t.Errorf("the store lists %v, %v; want %v", list, err, want)
	}

	record := filepath.Join(dir, "record.json")
	newer := strings.Replace(string(read(t, record)), `"version": 1`, `"version": 2`, 1)
	testkit.NoError(t, os.WriteFile(record, []byte(newer), 0o644))
	_, pullErr := s.Pull(t.Context(), "tiny")
	_, importErr := s.Import(t.Context(), testmodel.ByteCheckpoint(t), "tiny")
	_, listErr := s.List()
	for _, err := range []error{pullErr, importErr, listErr} {
		wantError(t, err, "format version 2", "upgrade")
	}
}
