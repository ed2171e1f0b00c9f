package models_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models"
)

func TestAnEmbedderIsF16ByDefault(t *testing.T) {
	folder, files := testmodel.BERTCheckpoint(t), map[string][]byte{}
	testkit.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path], err = os.ReadFile(filepath.Join(folder, path))
		}
		return err
	}))
	f16, err := os.ReadFile(testmodel.Converted(t, folder))
	testkit.NoError(t, err)
	h := newHub(t, files)
	s := h.store(t)
	fromHub, fromFolder := pull(t, s, "hf:o/r"), pull(t, s, folder)
	if fromHub.SHA256 != sum(f16) || fromFolder.SHA256 != sum(f16) {
		t.Errorf("%s and %s are not both the checkpoint at f16", fromHub.Name, fromFolder.Name)
	}
	if h.expect(t, "model.safetensors"); pull(t, s, "hf:o/r") != fromHub || h.expect(t) != 0 {
		t.Error("the stored model is not found without the Hub")
	}

	testkit.NoError(t, os.WriteFile(filepath.Join(folder, "1_Pooling", "config.json"), []byte(`{"pooling_mode": "cls"}`), 0o644))
	if pull(t, s, folder).SHA256 == fromFolder.SHA256 {
		t.Error("a change of pooling does not convert the folder again")
	}
}

func TestANameWithCapitalsMayBeWrittenInAnyCase(t *testing.T) {
	s := open(t, models.Options{Dir: t.TempDir(), Offline: true})
	_, err := s.Find(t.Context(), "ALL-minilm-l6-v2")
	wantError(t, err, "run `stepbeam models pull all-MiniLM-L6-v2:f16`")
	_, err = s.Find(t.Context(), "SmolLM2-135M")
	wantError(t, err, "no model, file or folder is named")
}
