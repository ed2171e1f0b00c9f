package models_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models"
)

var partNames = []string{"Q8_0/tiny-00001-of-00003.gguf", "Q8_0/tiny-00002-of-00003.gguf", "Q8_0/tiny-00003-of-00003.gguf"}

func writeSplit(t *testing.T) []string {
	return testmodel.Split(t, writeGGUF(t), filepath.Join(t.TempDir(), "tiny"), 3)
}

// splitFiles returns a repository of one split GGUF, and the model's hash and size.
func splitFiles(t *testing.T) (files map[string][]byte, hash string, size int64) {
	files = map[string][]byte{}
	for i, path := range writeSplit(t) {
		data := read(t, path)
		files[partNames[i]], hash, size = data, hash+sum(data)+"\n", size+int64(len(data))
	}
	return files, sum([]byte(hash)), size
}

// pullSplit also checks that the model verifies.
func pullSplit(t *testing.T, s *models.Store, name string) models.Model {
	t.Helper()
	m, err := s.Pull(t.Context(), name)
	testkit.NoError(t, err)
	testkit.NoError(t, s.Verify(t.Context(), m))
	return m
}

func wantList(t *testing.T, s *models.Store, want ...models.Model) {
	t.Helper()
	if list, err := s.List(); err != nil || !slices.Equal(list, want) {
		t.Errorf("the store lists %v, %v; want %v", list, err, want)
	}
}

func TestASplitGGUFByPath(t *testing.T) {
	s, parts := offlineStore(t), writeSplit(t)
	_, hash, size := splitFiles(t)
	m := models.Model{Name: parts[0], Path: parts[0], SHA256: hash, Size: size}
	seen := map[string]bool{hash: true}
	for _, part := range parts {
		if got := pullSplit(t, s, part); got != m {
			t.Errorf("got %v, want %v", got, m)
		}
		flipLastByte(t, part)
		wantError(t, s.Verify(t.Context(), m), "because of "+part, "`touch "+part+"`")
		testkit.NoError(t, os.Chtimes(part, time.Time{}, time.Now().Add(time.Second)))
		if m = pullSplit(t, s, parts[0]); seen[m.SHA256] {
			t.Errorf("a change to %s leaves the hash alone", part)
		}
		seen[m.SHA256] = true
	}
	testkit.NoError(t, os.Remove(parts[1]))
	_, err := s.Pull(t.Context(), parts[2])
	wantError(t, err, "part 2 of 3", parts[1]+" does not exist")
}

func TestASplitGGUFFromTheHub(t *testing.T) {
	files, hash, size := splitFiles(t)
	h := newHub(t, files)
	for _, name := range []string{"hf:o/r", "hf:o/r:Q8_0", "hf:o/r:" + partNames[2]} {
		s := h.store(t)
		m := pullSplit(t, s, name)
		if h.expect(t, partNames...); m.SHA256 != hash || m.Size != size {
			t.Errorf("%s is %v, want %s and %d bytes", name, m, hash, size)
		}
		wantList(t, s, m)
	}
}

func TestRepairingASplitGGUFFetchesOnlyTheDamagedPart(t *testing.T) {
	files, hash, _ := splitFiles(t)
	h := newHub(t, files)
	s := h.store(t)
	m := pullSplit(t, s, "hf:o/r")
	h.expect(t, partNames...)
	second := filepath.Join(filepath.Dir(m.Path), hash+"-00002-of-00003.gguf")
	flipLastByte(t, second)
	wantError(t, s.Verify(t.Context(), m), "`rm -f "+second+" && stepbeam models pull hf:o/r`")
	testkit.NoError(t, os.Remove(second))
	_, err := s.Find(t.Context(), "hf:o/r")
	wantError(t, err, second+" is missing")
	if pullSplit(t, s, "hf:o/r") != m {
		t.Error("the repaired model differs")
	}
	h.expect(t, partNames[1])
}

func TestAPartThatTheHubLacksIsNamedBeforeAnyDownload(t *testing.T) {
	for _, missing := range partNames {
		files, _, _ := splitFiles(t)
		delete(files, missing)
		h := newHub(t, files)
		_, err := h.store(t).Pull(t.Context(), "hf:o/r")
		wantError(t, err, "lacks", missing)
		h.expect(t)
	}
}
