package models_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models"
)

// twin returns another file of the same size and time, with other weights.
func twin(t *testing.T, path string) string {
	info, err := os.Stat(path)
	testkit.NoError(t, err)
	other := filepath.Join(t.TempDir(), "twin")
	write(t, other, read(t, path))
	testkit.NoError(t, os.Chtimes(other, time.Time{}, info.ModTime()))
	flipLastByte(t, other)
	return other
}

// eachQuietChange runs a test for each way to change a file and keep its size and time.
func eachQuietChange(t *testing.T, test func(t *testing.T, change func(path, twin string))) {
	t.Run("in place", func(t *testing.T) { test(t, func(path, _ string) { flipLastByte(t, path) }) })
	t.Run("replaced", func(t *testing.T) { test(t, func(path, twin string) { testkit.NoError(t, os.Rename(twin, path)) }) })
	t.Run("linked", func(t *testing.T) {
		test(t, func(path, twin string) { testkit.NoError(t, os.Remove(path), os.Symlink(twin, path)) })
	})
}

// editRecords replaces a pattern in every record and remembered hash, and keeps their times.
func editRecords(t *testing.T, s *models.Store, pattern, replacement string) {
	paths, err := filepath.Glob(filepath.Join(s.Dir(), "models", "*", "*.json"))
	testkit.NoError(t, err)
	for _, path := range paths {
		info, err := os.Stat(path)
		testkit.NoError(t, err)
		write(t, path, regexp.MustCompile(pattern).ReplaceAll(read(t, path), []byte(replacement)))
		testkit.NoError(t, os.Chtimes(path, time.Time{}, info.ModTime()))
	}
}

// dropStates leaves a store as the versions that kept only sizes and times wrote it.
func dropStates(t *testing.T, s *models.Store) { editRecords(t, s, `,\s*"(source_)?state": "\w+"`, "") }

func TestAChangedFileGetsItsOwnHash(t *testing.T) {
	eachQuietChange(t, func(t *testing.T, change func(path, twin string)) {
		for _, older := range []bool{false, true} {
			s, path := offlineStore(t), writeGGUF(t)
			other, before := twin(t, path), pull(t, s, path)
			if older {
				dropStates(t, s)
			}
			change(path, other)
			wantError(t, s.Verify(t.Context(), before), "has changed")
			testkit.Equal(t, pull(t, s, path).SHA256, sum(read(t, path)))
		}
	})
}

func TestAChangedStoredModelIsRefused(t *testing.T) {
	eachQuietChange(t, func(t *testing.T, change func(path, twin string)) {
		for _, older := range []bool{false, true} {
			s := ggufHub(t).store(t)
			m := pull(t, s, "hf:o/r")
			if older {
				dropStates(t, s)
				testkit.Equal(t, pull(t, s, m.Name), m)
			}
			change(m.Path, twin(t, m.Path))
			_, err := s.Pull(t.Context(), m.Name)
			wantError(t, err, "is damaged", "`rm -f "+m.Path+" && stepbeam models pull hf:o/r`")
		}
	})
}

func TestAChangedCheckpointIsConvertedAgain(t *testing.T) {
	eachQuietChange(t, func(t *testing.T, change func(path, twin string)) {
		for _, older := range []bool{false, true} {
			s, folder := offlineStore(t), testmodel.ByteCheckpoint(t)
			shard := filepath.Join(folder, shards[1])
			other, before := twin(t, shard), pull(t, s, folder+":f16")
			if older {
				dropStates(t, s)
			}
			if m, err := s.Find(t.Context(), before.Name); m != before {
				t.Errorf("before any change, got %v, %v", m, err)
			}
			if change(shard, other); pull(t, s, before.Name) == before {
				t.Error("the changed folder gives the old model")
			}
		}
	})
}

func TestAnUnchangedFileIsNotHashedAgain(t *testing.T) {
	s, planted := ggufHub(t).store(t), strings.Repeat("0", 64)
	stored, outside := pull(t, s, "hf:o/r"), pull(t, s, writeGGUF(t))
	testkit.Equal(t, pull(t, s, stored.Name), stored)
	memos, err := os.ReadDir(filepath.Join(s.Dir(), "models", "hashes"))
	testkit.NoError(t, err)
	testkit.Equal(t, len(memos), 1) // the stored model's record vouches for it
	editRecords(t, s, outside.SHA256, planted)
	m, err := s.Find(t.Context(), outside.Name)
	testkit.NoError(t, err)
	testkit.Equal(t, m.SHA256, planted)
}
