package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/internal/app/bench"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/search"
)

// Drawing bytes almost evenly, rollouts end their lines and are judged.
const babble = " --style cot --beams 1 --max-steps 1 --max-step-tokens 500 --temperature 100 --top-k 0 --context 8192 --json"

func TestASecondAskComputesNoExampleUnlessItsSnapshotIsBad(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	preambleRows := func(question string, flags ...string) int {
		stdout, _ := u.run(0, "", on(model, "ask "+question+babble, flags...)...)
		return decode[search.Result](t, stdout).Cost.PreambleTokens
	}
	first := preambleRows("2+4?")
	testkit.Equal(t, []int{preambleRows("7-1?"), preambleRows("2+4?", "--snapshots", "0")}, []int{0, first})

	files, err := filepath.Glob(u.file(".cache/stepbeam/snapshots/*.kv.zst"))
	testkit.NoError(t, err)
	testkit.Equal(t, len(files), 2) // the generator's and the judge's
	testkit.NoError(t, os.Rename(files[0], files[1]))
	testkit.Equal(t, []int{preambleRows("2+4?"), preambleRows("7-1?")}, []int{first, 0})
}

func (u *user) bench(model, flags string, more ...string) (bench.Result, string) {
	u.Helper()
	writeFile(u.T, u.file("q.csv"), "question,answer\n1 + 1?,2\n2 + 2?,4\n3 + 3?,6\n")
	stdout, _ := u.run(0, "", on(model, "bench custom --data q.csv --json "+flags, more...)...)
	return decode[bench.Result](u.T, stdout), stdout
}

func TestBenchRunsWithoutAPeer(t *testing.T) {
	t.Parallel()
	r, stdout := newUser(t).bench(tinyModel(t), "--limit 2 --with-no-reuse"+babble)
	hasFields(t, decode[any](t, stdout), "model kernels questions peer_flags vs_server vs_server_generated vs_stock vs_stock_generated vs_no_reuse "+
		"computed_over_minimum share_in_llama share_of_peak")
	ours := r.Kernels != kernels.Off
	testkit.Equal(t, []bool{r.VsStock != nil, r.ShareOfPeak != nil && *r.ShareOfPeak > 0}, []bool{ours, ours})
	testkit.Equal(t, []any{r.Questions, r.NoReuse.Questions, r.VsServer == nil, r.Work.Rows}, []any{2, 1, true, r.Stepbeam.ComputedTokens})
	// These trees have only 800 rows, and differ between builds of llama.cpp. One gives 1.052, where a real search gives 1.01.
	if r.ComputedOverMinimum < 1 || r.ComputedOverMinimum > 1.1 || r.NoReuse.ComputedTokens < r.Stepbeam.ComputedTokens {
		t.Errorf("got %s", stdout)
	}
}

func TestBenchOnLlamasKernelsHasOneArm(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{"", " --skip-no-reuse"} {
		r, _ := newUser(t).bench(tinyModel(t), "--kernels llama --limit 1 --method direct --max-tokens 4"+flags)
		testkit.Equal(t, []any{r.Kernels, r.Stock == nil, r.NoReuse == nil, r.ShareOfPeak == nil}, []any{kernels.Off, true, true, true})
	}
}

func TestBenchStartsThePeerAndDropsASettingThatItRefuses(t *testing.T) {
	peer := os.Getenv("STEPBEAM_PEER")
	if peer == "" {
		t.Skip(`needs llama-server in STEPBEAM_PEER, which "make test" sets after "make peer"`)
	}
	r, _ := newUser(t).bench(testmodel.SmolLM2(t, "f16"), "--limit 1 --method direct --max-tokens 4",
		"--peer", peer, "--peer-flags", "--no-such-flag", "--peer-flags", "-np 1")
	testkit.Equal(t, []any{*r.PeerFlags, r.Server.Questions, r.Server.PaperTokens > 0}, []any{"-np 1", 1, true})
	testkit.Contains(t, r.Screened[0].Dropped, "--no-such-flag")
}

func TestBadSpeedFlagsAreNamed(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	for line, want := range map[string]string{
		"bench --peer nowhere":     "--peer must name a llama-server",
		"bench --peer-flags=-np":   "--peer-flags needs --peer",
		"bench --peer-servers 3":   "--peer-servers must be 1 or 2",
		"bench --screen":           "--screen needs --peer",
		"bench --no-reuse":         "bench chooses its arms itself",
		"ask 1+1 --kv-type q3":     "--kv-type must be f16 or q8_0",
		"ask 1+1 --snapshots -1":   "--snapshots must be from 0",
		"ask 1+1 --verdict medium": "--verdict must be one of",
	} {
		_, stderr := u.run(2, "", on(model, line)...)
		testkit.Contains(t, stderr, want)
	}
}
