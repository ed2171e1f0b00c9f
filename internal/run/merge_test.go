package run

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func newShardRig(t *testing.T) *rig {
	r := newRig(t, search.CoT, "What is 2 + 4?", "mute", "ramble", "What is 1 + 5?")
	r.evaluation.LoadTime = time.Second
	return r
}

// beside returns a rig for a directory next to r's.
func (r *rig) beside(name string) *rig {
	other := *r
	other.path = filepath.Join(filepath.Dir(r.path), name)
	return &other
}

// shard runs a shard to its end in a directory next to r's.
func (r *rig) shard(name string, index, count int) *rig {
	r.Helper()
	part := r.beside(name)
	part.experiment.Shard = Shard{Index: index, Count: count}
	part.questions = Deal(part.experiment.Shard, r.questions)
	part.run(len(part.questions))
	return part
}

// merge merges all that is next to r's directory into it.
func (r *rig) merge() (Merged, error) {
	return Merge(r.Context(), []string{filepath.Dir(r.path)}, r.path)
}

func TestShardsMergeToTheUnshardedRun(t *testing.T) {
	single := newShardRig(t)
	single.questions = Repeated(single.questions, 2)
	single.experiment.Repeats, single.experiment.Questions = 2, 8
	want := single.run(8)
	for _, count := range []int{1, 3, 9} {
		r := *single
		r.path = filepath.Join(t.TempDir(), "merged")
		var parts []*rig
		var before []map[string]string
		var seconds float64
		for i := range count {
			part := r.shard(string(rune('z'-i)), i, count)
			stored, err := Read(part.path)
			testkit.NoError(t, err)
			parts, before, seconds = append(parts, part), append(before, part.files()), seconds+stored.Summary().Cost.Seconds
		}
		for range 2 { // the second finds it done
			_, err := r.merge()
			testkit.NoError(t, err)
		}
		testkit.Equal(t, column(parts, (*rig).files), before)

		d, err := Open(r.path, r.experiment)
		testkit.NoError(t, errors.Join(err, d.Close()))
		testkit.Equal(t, d.Experiment().Fingerprint(), want.Experiment().Fingerprint())
		testkit.Equal(t, len(d.Remaining(r.questions)), 0)
		testkit.Equal(t, d.Summary().Counts, want.Summary().Counts)
		testkit.Equal(t, []float64{d.Summary().Cost.Seconds, d.Summary().Cost.LoadSeconds}, []float64{seconds, float64(min(count, 8))})
		testkit.Equal(t, len(d.Environments()), count)
		for _, result := range want.Results {
			testkit.Equal(t, r.trace(result), single.trace(result))
		}
	}
}

func TestMergeNamesWhatIsWrongAndWritesNothing(t *testing.T) {
	for want, spoil := range map[string]func(r, b *rig){
		"the run is missing shard 1/2": func(_, b *rig) { testkit.NoError(t, os.RemoveAll(b.path)) },
		"b, shard 1/2, is unfinished, with 1 of its 2 questions": func(_, b *rig) {
			b.write(resultsFile, b.files()[resultsFile][:len(b.files()[resultsFile])-9])
		},
		"c are both shard 1/2":                  func(r, _ *rig) { r.shard("c", 1, 2) },
		"one is shard 0/2 and the other 2/3":    func(r, _ *rig) { r.shard("c", 2, 3) },
		"c is not a shard":                      func(r, _ *rig) { r.beside("c").run(1) },
		"question 1 is in both":                 func(r, b *rig) { b.write(resultsFile, r.beside("a").files()[resultsFile]) },
		"000002.json.zst cannot be read":        func(_, b *rig) { b.write("traces/000002.json.zst", "") },
		"would mix with the shard":              func(r, b *rig) { r.path = filepath.Join(b.path, "new", "run") },
		`its cell, "../up", is not a directory`: func(_, b *rig) { b.write(manifestFile, `{"format": 1, "cell": "../up"}`) },
		"there is no shard 2/2":                 func(_, b *rig) { b.write(manifestFile, `{"format": 1, "shard": "2/2"}`) },
		"--context is 1000 in the first and 900 in the second": func(r, b *rig) {
			testkit.NoError(t, os.RemoveAll(b.path))
			r.experiment.Context = 900
			r.shard("b", 1, 2)
		},
	} {
		r := newShardRig(t)
		folder := filepath.Dir(r.path)
		r.shard("a", 0, 2)
		spoil(r, r.shard("b", 1, 2))
		if _, err := Merge(t.Context(), []string{folder}, r.path); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
		if _, err := os.Stat(r.path); err == nil {
			t.Errorf("despite %q, the output was made", want)
		}
	}
}

func TestMissingShardsAreNamedInSpans(t *testing.T) {
	r := newShardRig(t)
	r.shard("a", 1, 1000)
	r.shard("b", 3, 1000)
	_, err := r.merge()
	testkit.Equal(t, err.Error(), "nothing was merged:\n  the run is missing shard 0/1000, 2/1000, 4/1000 to 999/1000")
}

func TestAnInterruptedMergeIsFinishedAndOtherResultsAreKept(t *testing.T) {
	r := newShardRig(t)
	a := r.shard("a", 0, 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Merge(ctx, []string{a.path}, r.path)
	testkit.Equal(t, err, context.Canceled)
	testkit.Equal(t, r.files()[resultsFile], "")
	m, err := r.merge()
	testkit.NoError(t, err)
	testkit.Equal(t, len(m.Runs[0].Results), 4)

	other := r.beside("other")
	other.run(1)
	before := other.files()
	_, err = Merge(t.Context(), []string{a.path}, other.path)
	testkit.Equal(t, strings.Contains(err.Error(), "holds other results"), true)
	testkit.Equal(t, other.files(), before)
}

func TestMergeJoinsRoscoeScoresOnlyIfTheyMakeOneSet(t *testing.T) {
	r := newShardRig(t)
	score := func(part *rig, embedder string) {
		stored, err := Read(part.path)
		testkit.NoError(t, err)
		testkit.NoError(t, stored.WriteRoscoe(column(stored.Results, func(result Result) RoscoeResult {
			return RoscoeResult{Format: roscoeFormat, ID: result.ID, EmbedderID: EmbedderID{EmbedderSHA256: embedder}}
		})))
	}
	merged := func(warning string, lines int) {
		t.Helper()
		m, err := r.merge()
		testkit.NoError(t, err)
		testkit.Equal(t, slices.ContainsFunc(m.Warnings, func(w string) bool { return strings.Contains(w, warning) }), warning != "")
		testkit.Equal(t, strings.Count(r.files()[roscoeFile], "\n"), lines)
	}
	a, b := r.shard("a", 0, 2), r.shard("b", 1, 2)
	merged("", 0)
	score(a, "one")
	merged("b lacks some", 0)
	score(b, "another")
	merged("another embedder", 0)
	score(b, "one")
	merged("", 4)
}

func TestADirectoryKeepsToItsShard(t *testing.T) {
	r := newShardRig(t)
	a := r.shard("a", 0, 2)
	a.refused(r.experiment, "is shard 0/2, and this run is unsharded")
	a.refused(r.shard("b", 1, 2).experiment, "is shard 0/2, and this run is shard 1/2")
}

// testdata/format-1-shards is never written again. Its second shard has one of its two results.
func TestStoredShardsResumeAndMerge(t *testing.T) {
	r := newShardRig(t)
	testkit.NoError(t, os.CopyFS(filepath.Dir(r.path), os.DirFS("testdata/format-1-shards")))
	var stored manifest
	decodeWhole(t, []byte(r.beside("1").files()[manifestFile]), &stored)
	r.experiment.Prompts = stored.Prompts // today's may be worded otherwise
	_, err := r.merge()
	testkit.Equal(t, strings.Contains(err.Error(), "shard 1/2, is unfinished, with 1 of its 2"), true)

	r.shard("1", 1, 2)
	_, err = r.merge()
	testkit.NoError(t, err)
	testkit.Equal(t, ids(r.run(4)), []string{"1", "3", "2", "4"})
}
