package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/search"
)

const (
	storeFolder     = ".cache/stepbeam"
	snapshotsFolder = storeFolder + "/snapshots"
	firstShard      = "model-00001-of-00002.safetensors"
)

// A fragilePull is a `models pull`, from a Hub of its own, that keeps being stopped.
type fragilePull struct {
	*user
	args      []string
	shardSize int64
	stallAt   atomic.Int64 // if not 0, the Hub sends so many bytes of the first shard and then nothing
	// An unbroken pull prints this, and leaves these files in the store.
	output string
	files  []string
}

func newFragilePull(t *testing.T, checkpoint string) *fragilePull {
	p := &fragilePull{user: newUserWithTemp(t), args: []string{"models", "pull", "hf:o/r:q8_0", "--json"}}
	entries, err := os.ReadDir(checkpoint)
	testkit.NoError(t, err)
	files, tree := map[string]string{}, []object{}
	for _, entry := range entries {
		data := readFile(t, filepath.Join(checkpoint, entry.Name()))
		files[entry.Name()] = data
		tree = append(tree, object{"type": "file", "path": entry.Name(), "size": len(data), "lfs": object{"oid": fmt.Sprintf("%x", sha256.Sum256([]byte(data)))}})
	}
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch name, stallAt := path.Base(r.URL.Path), p.stallAt.Load(); {
		case name == "main":
			_ = json.NewEncoder(w).Encode(tree) // the client reports a failure
		case name == firstShard && stallAt > 0:
			fmt.Fprint(w, files[name][:stallAt])
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		default:
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(files[name]))
		}
	}))
	t.Cleanup(hub.Close)
	p.env, p.shardSize = append(p.env, "STEPBEAM_OFFLINE=0", "HF_ENDPOINT="+hub.URL), int64(len(files[firstShard]))
	p.output, _ = p.run(0, "", p.args...)
	p.files = p.filesIn(storeFolder)
	testkit.NoError(t, os.RemoveAll(p.file(storeFolder)))
	return p
}

// phase tells from the store's files how far the pull had come.
func (p *fragilePull) phase() string {
	for _, sign := range [][2]string{
		{"models/*/record.json", "stored"}, {"models/*/.record.json?*", "recording"}, {"models/*/*.gguf", "moved"},
		{"downloads/*/converted/model.gguf", "hashing"}, {"downloads/*/converted/.model.gguf?*", "converting"}, {"downloads/*/*.json", "downloading"},
	} {
		if p.sizeOf(storeFolder+"/"+sign[0]) >= 0 {
			return sign[1]
		}
	}
	return "starting"
}

// inspect checks that the model is either absent or sound.
func (p *fragilePull) inspect() {
	p.Helper()
	want := map[bool]string{true: p.output}[p.phase() == "stored"]
	for _, verb := range []string{"list", "verify"} {
		got, _ := p.run(0, "", "models", verb, "--json")
		testkit.Equal(p.T, got, want)
	}
}

// finish checks that the same command ends as an unbroken one does, and empties the store.
func (p *fragilePull) finish() {
	p.Helper()
	output, _ := p.run(0, "", p.args...)
	testkit.Equal(p.T, output, p.output)
	p.inspect()
	testkit.Equal(p.T, p.filesIn(storeFolder), p.files)
	testkit.Equal(p.T, p.filesIn("tmp"), nil)
	testkit.NoError(p.T, os.RemoveAll(p.file(storeFolder+"/models")))
}

func TestKillsWhileDownloadingAndConvertingLeaveASoundStore(t *testing.T) {
	t.Parallel()
	count, random := kills(t)
	p, landed := newFragilePull(t, testmodel.WideCheckpoint(t)), map[string]int{}
	for landed["downloading"] < count/2 {
		at := 1 + random.Int64N(p.shardSize-1)
		p.stallAt.Store(at)
		p.killAfter(p.args, func() bool { return p.sizeOf(storeFolder+"/downloads/*/"+firstShard) == at }, 0)
		p.stallAt.Store(0)
		if landed[p.phase()]++; p.phase() != "downloading" {
			t.Fatal("the kills landed", landed)
		}
		p.inspect()
		p.finish()
	}
	// On a busy machine a kill can come too late, and then does not count.
	for tries := 0; landed["converting"] < count/2; tries++ {
		if tries > 20*count {
			t.Fatal("the kills landed", landed)
		}
		at := random.Int64N(p.shardSize * 3 / 4) // the GGUF is about as large as one of the two shards
		p.killAfter(p.args, func() bool { return p.sizeOf(storeFolder+"/downloads/*/converted/.model.gguf?*") >= at }, 0)
		landed[p.phase()]++
		p.inspect()
		p.finish()
	}
	t.Log("the kills landed", landed)
}

func TestKillsWhileStoringLeaveASoundStore(t *testing.T) {
	t.Parallel()
	p := newFragilePull(t, testmodel.ByteCheckpoint(t))
	folder := path.Join(storeFolder, path.Dir(p.files[len(p.files)-1]))
	for _, at := range []struct {
		event uint32
		phase string
	}{{unix.IN_MOVED_TO, "moved"}, {unix.IN_CREATE, "recording"}, {unix.IN_CLOSE_WRITE, "recording"}, {unix.IN_MOVED_FROM, "stored"}} {
		p.killOn(p.args, folder, at.event)
		testkit.Equal(t, p.phase(), at.phase)
		p.inspect()
	}
	p.finish()
}

func TestAFullDiskStopsAPullAndLeavesASoundStore(t *testing.T) {
	t.Parallel()
	count, _ := kills(t)
	p, failed := newFragilePull(t, testmodel.ByteCheckpoint(t)), map[string]int{}
	resize := p.smallDisk(storeFolder)
	for size, step := 4096, 4096*max(1, 16/count); p.runsOutOfSpace(p.args); resize(size) {
		failed[p.phase()]++
		if strings.Contains(p.log(), "/converted/") {
			failed["converting"]++
		}
		p.inspect()
		size += step
	}
	p.finish()
	t.Log("the disk filled in", failed)
	if failed["converting"] == 0 || failed["downloading"] == failed["converting"] {
		t.Error("a phase never met the full disk")
	}
}

// snapshotAsk returns a command that writes one snapshot, and a function that runs it and returns the preamble's rows that it computed.
func (u *user) snapshotAsk() (args []string, computed func() int) {
	args = on(tinyModel(u.T), "ask 2+4? --style cot --method greedy --max-tokens 4 --context 8192 --json")
	chain := ""
	return args, func() int {
		u.Helper()
		stdout, _ := u.run(0, "", args...)
		result := decode[search.Result](u.T, stdout)
		if chain == "" {
			chain = result.Chain.Text()
		}
		testkit.Equal(u.T, result.Chain.Text(), chain)
		return result.Cost.PreambleTokens
	}
}

func TestKillsWhileASnapshotIsWrittenLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	u := newUserWithTemp(t)
	args, computed := u.snapshotAsk()
	for _, event := range []uint32{unix.IN_CREATE, unix.IN_MODIFY, unix.IN_CLOSE_WRITE} {
		u.killOn(args, snapshotsFolder, event)
		if left := u.filesIn(snapshotsFolder); len(left) != 1 || !strings.HasSuffix(left[0], ".tmp") {
			t.Errorf("the event %#x was to leave one unfinished file, and left %q", event, left)
		}
	}
	testkit.Equal(t, []bool{computed() > 0, computed() == 0}, []bool{true, true})
	testkit.Equal(t, len(slices.Concat(u.filesIn(snapshotsFolder), u.filesIn("tmp"))), 1)
}

func TestAFullDiskOnlyKeepsASnapshotFromBeingSaved(t *testing.T) {
	t.Parallel()
	u := newUserWithTemp(t)
	resize := u.smallDisk(storeFolder)
	_, computed := u.snapshotAsk()
	resize(64 << 10)
	rows := computed()
	testkit.Equal(t, u.filesIn(snapshotsFolder), nil)
	resize(16 << 20)
	testkit.Equal(t, []int{computed(), computed()}, []int{rows, 0})
}
