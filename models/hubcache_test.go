package models_test

import (
	"bytes"
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/models"
)

// fakeCache is one repository in a cache laid out as huggingface_hub's.
type fakeCache struct {
	*testing.T
	root, repo, commit string
	log                bytes.Buffer // of its stores
}

func newCache(t *testing.T, repo string, files map[string][]byte) *fakeCache {
	c := &fakeCache{T: t, root: filepath.Join(t.TempDir(), "hub [1]")}
	c.repo = filepath.Join(c.root, "models--"+strings.ReplaceAll(repo, "/", "--"))
	c.download("a", files)
	return c
}

// download moves the main branch to a commit, and adds files to its snapshot.
func (c *fakeCache) download(commit string, files map[string][]byte) {
	c.commit = strings.Repeat(commit, 40)
	write(c.T, filepath.Join(c.repo, "refs", "main"), []byte(c.commit))
	for name, data := range files {
		blob := filepath.Join(c.repo, "blobs", etag(name, data))
		write(c.T, blob, data)
		target, err := filepath.Rel(filepath.Dir(c.path(name)), blob)
		testkit.NoError(c.T, err)
		testkit.NoError(c.T, os.MkdirAll(filepath.Dir(c.path(name)), 0o755))
		testkit.NoError(c.T, os.Symlink(target, c.path(name)))
	}
}

// list records all the files of the commit, as snapshot_download does.
func (c *fakeCache) list(files map[string][]byte) {
	entries := map[string]any{}
	for name, data := range files {
		entry := map[string]any{"size": len(data), "blob_id": etag(".json", data)}
		if entries[name] = entry; isLarge(name) {
			entry["lfs_sha256"] = sum(data)
		}
	}
	write(c.T, filepath.Join(c.repo, "trees", c.commit+".json"), encode(c.T, map[string]any{"format_version": 1, "files": entries}))
}

func (c *fakeCache) path(name string) string {
	return filepath.Join(c.repo, "snapshots", c.commit, name)
}

// dangle removes a file's blob, and leaves its link.
func (c *fakeCache) dangle(name string) {
	blob, err := filepath.EvalSymlinks(c.path(name))
	testkit.NoError(c.T, err)
	testkit.NoError(c.T, os.Remove(blob))
}

// store returns an empty store, which is offline if h is nil.
func (c *fakeCache) store(h *fakeHub) *models.Store {
	opts := models.Options{Dir: c.TempDir(), HubCache: c.root, Offline: h == nil, Progress: &c.log}
	if h != nil {
		opts.Endpoint = h.url
	}
	return open(c.T, opts)
}

func (c *fakeCache) wantLog(part string) {
	c.Helper()
	if log := c.log.String(); !strings.Contains(log, part) || part == "" && log != "" {
		c.Errorf("the log is %q, want %q", log, part)
	}
	c.log.Reset()
}

func etag(name string, data []byte) string {
	if isLarge(name) {
		return sum(data)
	}
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data)))
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	testkit.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	testkit.NoError(t, os.WriteFile(path, data, 0o644))
}

func encode(t *testing.T, value any) []byte {
	data, err := json.Marshal(value)
	testkit.NoError(t, err)
	return data
}

// watch returns a function that checks that nothing under dir has changed since.
func watch(t *testing.T, dir string) func() {
	state := func() (all string) {
		testkit.NoError(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
			if err == nil {
				all += fmt.Sprintln(path, info.Size(), info.ModTime())
			}
			return err
		}))
		return all
	}
	before := state()
	return func() {
		t.Helper()
		if after := state(); after != before {
			t.Errorf("%s was\n%s and is now\n%s", dir, before, after)
		}
	}
}

func publishedCheckpoint(t *testing.T) map[string][]byte {
	files := checkpointFiles(t)
	files["tokenizer_config.json"] = []byte("{}")
	return files
}

func TestTheCacheIsFoundAsHuggingfaceHubFindsIt(t *testing.T) {
	steps := []struct{ variable, value, want string }{
		{"HOME", "/home/me", "/home/me/.cache/huggingface/hub"},
		{"XDG_CACHE_HOME", "/xdg", "/xdg/huggingface/hub"},
		{"HF_HOME", "~/hf", "/home/me/hf/hub"},
		{"HUGGINGFACE_HUB_CACHE", "${XDG_CACHE_HOME}/old", "/xdg/old"},
		{"HF_HUB_CACHE", "/new/$no_such_variable", "/new/$no_such_variable"},
	}
	for _, step := range steps {
		t.Setenv(step.variable, "")
	}
	if got := models.OptionsFromEnv().HubCache; got != "" {
		t.Errorf("without a home, the cache is %s", got)
	}
	for _, step := range steps {
		t.Setenv(step.variable, step.value)
		if got := models.OptionsFromEnv().HubCache; got != step.want {
			t.Errorf("with %s, the cache is %s, want %s", step.variable, got, step.want)
		}
	}
}

func TestACachedGGUFIsUsedInPlace(t *testing.T) {
	f16, q4 := tinyGGUF(t, "f16"), tinyGGUF(t, "q4_0")
	h := newHub(t, map[string][]byte{"t-F16.gguf": f16, "t-Q4_0.gguf": q4})
	c := newCache(t, "o/r", map[string][]byte{"t-F16.gguf": f16})
	unchanged := watch(t, c.root)
	for _, s := range []*models.Store{c.store(nil), c.store(h)} {
		m := pull(t, s, "hf:o/r:f16")
		if m.Path != c.path("t-F16.gguf") || h.expect(t) != 0 {
			t.Errorf("got %s, or asked the Hub", m.Path)
		}
		c.wantLog("")
		wantList(t, s, m)
		pull(t, s, "hf:o/r")
		c.wantLog(`using "t-F16.gguf"`)
	}

	_, err := c.store(nil).Pull(t.Context(), "hf:o/r:q4_0")
	wantError(t, err, `in the Hugging Face cache, o/r has no GGUF for "q4_0"; it has ["F16"]`, "forbids a download")
	if pull(t, c.store(h), "hf:o/r:q4_0").SHA256 != sum(q4) {
		t.Error("the cache's quantization stood in for another")
	}
	unchanged()

	c.list(h.files)
	_, err = c.store(nil).Pull(t.Context(), "hf:o/r")
	wantError(t, err, "could be several files")
}

func TestACachedGGUFFollowsItsOwner(t *testing.T) {
	c := newCache(t, "o/r", map[string][]byte{"t.gguf": tinyGGUF(t, "f16")})
	s := c.store(nil)
	old := pull(t, s, "hf:o/r")
	flipLastByte(t, old.Path)
	wantError(t, s.Verify(t.Context(), old), "is damaged", "`hf download --force-download o/r t.gguf`")
	_, err := c.store(nil).Pull(t.Context(), "hf:o/r")
	wantError(t, err, "is damaged", "not "+old.SHA256)

	q4 := tinyGGUF(t, "q4_0")
	c.download("b", map[string][]byte{"t.gguf": q4})
	replaced := models.Model{Name: "hf:o/r", Path: c.path("t.gguf"), SHA256: sum(q4), Size: int64(len(q4))}
	wantList(t, s, replaced)
	wantError(t, s.Verify(t.Context(), old), "removed or replaced")

	c.dangle("t.gguf")
	wantList(t, s)
	_, err = s.Find(t.Context(), "hf:o/r")
	wantError(t, err, `lacks ["t.gguf"]`, "stepbeam models pull hf:o/r")

	testkit.NoError(t, os.Remove(replaced.Path))
	write(t, replaced.Path, q4) // as on a file system without links
	if m := pull(t, s, "hf:o/r"); m != replaced {
		t.Errorf("got %v, want %v", m, replaced)
	}
	wantList(t, s, replaced)
}

func TestACachedSplitGGUF(t *testing.T) {
	files, hash, size := splitFiles(t)
	c := newCache(t, "o/r", files)
	s := c.store(nil)
	want := models.Model{Name: "hf:o/r:q8_0", Path: c.path(partNames[0]), SHA256: hash, Size: size}
	if m := pullSplit(t, s, want.Name); m != want {
		t.Errorf("got %v, want %v", m, want)
	}
	wantList(t, s, want)
	flipLastByte(t, c.path(partNames[2]))
	wantError(t, s.Verify(t.Context(), want), "because of "+c.path(partNames[2]))

	c.dangle(partNames[2])
	_, err := s.Pull(t.Context(), want.Name)
	wantError(t, err, "lacks", partNames[2])
	testkit.NoError(t, os.Remove(want.Path))
	_, err = s.Pull(t.Context(), want.Name)
	wantError(t, err, "lacks", partNames[0])
	if pullSplit(t, c.store(newHub(t, files)), want.Name).SHA256 != hash {
		t.Error("the Hub gives another hash than the cache")
	}
}

func TestACachedCheckpointIsConvertedFromThere(t *testing.T) {
	files := publishedCheckpoint(t)
	h, c, want := newHub(t, files), newCache(t, "o/r", files), sum(tinyGGUF(t, "q8_0"))
	convert := func(h *fakeHub, log string) {
		t.Helper()
		unchanged := watch(t, c.root)
		if m := pull(t, c.store(h), "hf:o/r"); m.SHA256 != want || m.Name != "hf:o/r:q8_0" {
			t.Errorf("got %v, want the checkpoint at q8_0", m)
		}
		c.wantLog(log)
		unchanged()
	}
	convert(nil, "the Hub cannot be asked")
	convert(&fakeHub{url: h.url + "/broken"}, "the Hub cannot be asked")
	convert(h, "")
	h.expect(t)

	c.list(files)
	convert(nil, "")
	if convert(h, ""); h.expect(t) != 0 {
		t.Error("the Hub was asked although the cache has its list")
	}
}

func TestAPartialCheckpointIsCompletedOrRefused(t *testing.T) {
	files := publishedCheckpoint(t)
	files["chat_template.jinja"] = []byte("template")
	h := newHub(t, files)
	want := pull(t, h.store(t), "hf:o/r").SHA256
	h.expect(t, "chat_template.jinja", shards[0], shards[1])
	remove := func(c *fakeCache, name string) { testkit.NoError(t, os.Remove(c.path(name))) }
	for _, test := range []struct {
		file  string
		spoil func(*fakeCache, string)
	}{
		{shards[1], remove},
		{shards[0], func(c *fakeCache, name string) { flipLastByte(t, c.path(name)) }},
		{"tokenizer_config.json", remove},
		{"chat_template.jinja", (*fakeCache).dangle},
		{"chat_template.jinja", func(c *fakeCache, name string) { c.list(files); remove(c, name) }},
	} {
		c := newCache(t, "o/r", files)
		test.spoil(c, test.file)
		unchanged := watch(t, c.root)
		_, err := c.store(nil).Pull(t.Context(), "hf:o/r")
		wantError(t, err, "Hugging Face cache", test.file, "forbids a download")
		if pull(t, c.store(h), "hf:o/r").SHA256 != want {
			t.Errorf("without %s, the cache gives another model than the Hub", test.file)
		}
		if isLarge(test.file) {
			h.expect(t, test.file)
		}
		h.expect(t)
		unchanged()
	}
}

func TestTheHubsGGUFComesBeforeACachedCheckpoint(t *testing.T) {
	cached := publishedCheckpoint(t)
	files := maps.Clone(cached)
	files["t-Q8_0.gguf"] = tinyGGUF(t, "f16")
	c := newCache(t, "o/r", cached)
	if pull(t, c.store(newHub(t, files)), "hf:o/r:q8_0").SHA256 != sum(files["t-Q8_0.gguf"]) {
		t.Error("the checkpoint was converted in place of the Hub's GGUF")
	}
	c.download("a", map[string][]byte{"t-Q4_0.gguf": tinyGGUF(t, "q4_0")})
	_, err := c.store(nil).Pull(t.Context(), "hf:o/r:q8_0")
	wantError(t, err, `no GGUF for "q8_0"`)
	c.list(files)
	_, err = c.store(nil).Pull(t.Context(), "hf:o/r:q8_0")
	wantError(t, err, `lacks ["t-Q8_0.gguf"]`)
}

func TestADownloadNeverWritesThroughALink(t *testing.T) {
	files := publishedCheckpoint(t)
	h, c := newHub(t, files), newCache(t, "o/r", files)
	c.dangle(shards[1])
	s := c.store(h)
	h.gate = "secret"
	_, err := s.Pull(t.Context(), "hf:o/r") // links the first shard, and fails at the second
	wantError(t, err, "gated")
	h.mu.Lock()
	h.gate = ""
	h.mu.Unlock()
	c.dangle(shards[0])
	unchanged := watch(t, c.root)
	pull(t, s, "hf:o/r")
	h.expect(t, shards...)
	unchanged()
}

func TestPinsApplyToTheCache(t *testing.T) {
	c := newCache(t, "HuggingFaceTB/SmolLM2-135M-Instruct", nil)
	for name, size := range map[string]int64{"config.json": 861, "model.safetensors": 269060552, "tokenizer.json": 2104556, "tokenizer_config.json": 3764} {
		write(t, c.path(name), nil)
		testkit.NoError(t, os.Truncate(c.path(name), size))
	}
	_, err := c.store(nil).Pull(t.Context(), "smollm2-135m")
	wantError(t, err, `no sound copy of "config.json"`)
	c.wantLog("not 8eb740e8")
	testkit.NoError(t, os.Remove(c.path("tokenizer.json")))
	_, err = c.store(nil).Pull(t.Context(), "smollm2-135m")
	wantError(t, err, `lacks the pinned ["tokenizer.json"]`)
}
