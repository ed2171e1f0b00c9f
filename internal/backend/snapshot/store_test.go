package snapshot

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/kvcache"
)

// A blob is a memory of one sequence, which accepts any state.
type blob struct{ state []byte }

func (b *blob) StateSize(int) int                   { return len(b.state) }
func (b *blob) SaveState(_ int, state []byte) error { copy(state, b.state); return nil }
func (b *blob) RestoreState(_, _ int, state []byte) error {
	b.state = slices.Clone(state)
	return nil
}

const cells = "the cells of a preamble, and the cells of a preamble again"

func roomy(t *testing.T) Options { return Options{Dir: t.TempDir(), MaxBytes: 1 << 30} }

// save returns the path of the snapshot.
func save(o Options, word, state string) string {
	s := New(&blob{[]byte(state)}, o)
	s.Save([]kvcache.Token(word), 0)
	s.Wait()
	return s.folder.path(s.key([]kvcache.Token(word)))
}

// restore returns what reached the memory.
func restore(o Options, word string) string {
	var b blob
	New(&b, o).Restore([]kvcache.Token(word), 0)
	return string(b.state)
}

func names(t *testing.T, o Options) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(o.Dir, "*"))
	testkit.NoError(t, err)
	return paths
}

func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	testkit.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-by)))
}

func TestNoDamageReachesTheMemory(t *testing.T) {
	o := roomy(t)
	path := save(o, "a", cells)
	sound, err := os.ReadFile(path)
	testkit.NoError(t, err)
	for length := range sound {
		testkit.NoError(t, os.WriteFile(path, sound[:length], 0o600))
		if got := restore(o, "a"); got != "" {
			t.Errorf("%d of %d bytes gave %q", length, len(sound), got)
		}
	}
	for bit := range 8 * len(sound) {
		flipped := slices.Clone(sound)
		flipped[bit/8] ^= 1 << (bit % 8)
		testkit.NoError(t, os.WriteFile(path, flipped, 0o600))
		if got := restore(o, "a"); got != "" && got != cells { // zstd ignores a few bits
			t.Errorf("flipping bit %d gave %q", bit, got)
		}
	}
}

func TestForeignSnapshotsAreRefusedUnderAnyName(t *testing.T) {
	o := roomy(t)
	other := o
	other.Identity = "another model"
	path := save(o, "a", cells)
	for _, foreign := range []string{save(o, "ab", "other tokens"), save(other, "a", "other weights")} {
		if got := restore(o, "a"); got != cells {
			t.Fatalf("beside %s, got %q", foreign, got)
		}
		testkit.NoError(t, os.Rename(foreign, path))
		if got := restore(o, "a"); got != "" {
			t.Errorf("got %q", got)
		}
		save(o, "a", cells)
	}
}

func TestTheLeastRecentlyUsedGoFirst(t *testing.T) {
	o := roomy(t)
	b, a := save(o, "b", cells), save(o, "a", cells)
	info, err := os.Stat(a)
	testkit.NoError(t, err)
	o.MaxBytes = info.Size() * 5 / 2
	age(t, b, 2*time.Hour)
	age(t, a, time.Hour)
	restore(o, "b")
	want := []string{b, save(o, "c", cells)}
	save(o, "too large", strings.Repeat(cells, 10))
	if slices.Sort(want); !slices.Equal(names(t, o), want) {
		t.Errorf("kept %q, want %q", names(t, o), want)
	}
}

func TestOnlyAbandonedFilesOfOursAreCleanedUp(t *testing.T) {
	o := roomy(t)
	path := save(o, "a", cells)
	stale, busy, foreign := path+".1.tmp", path+".2.tmp", filepath.Join(o.Dir, "notes.tmp")
	for _, name := range []string{stale, busy, foreign} {
		testkit.NoError(t, os.WriteFile(name, nil, 0o600))
	}
	age(t, stale, time.Hour)
	age(t, foreign, time.Hour)
	restore(o, "a")
	if want := []string{path, busy, foreign}; !slices.Equal(names(t, o), want) {
		t.Errorf("kept %q, want %q", names(t, o), want)
	}
}

func TestAFailedWriteLeavesNoFile(t *testing.T) {
	o, full := roomy(t), errors.New("no space left")
	err := folder{o.Dir, o.MaxBytes}.write(key{}, 1, func(file *os.File) error {
		_, err := file.WriteString(cells)
		return errors.Join(err, full)
	})
	if !errors.Is(err, full) || len(names(t, o)) > 0 {
		t.Errorf("got %v, and the files %q", err, names(t, o))
	}
}

func TestStoresShareAFolder(t *testing.T) {
	o, state := roomy(t), strings.Repeat(cells, window/20)
	var users sync.WaitGroup
	for range 4 {
		users.Go(func() {
			for range 3 {
				save(o, "a", state)
				if got := restore(o, "a"); got != "" && got != state {
					t.Errorf("got %d other bytes", len(got))
				}
			}
		})
	}
	if users.Wait(); restore(o, "a") != state || len(names(t, o)) != 1 {
		t.Errorf("want one sound file, got %q", names(t, o))
	}
}
