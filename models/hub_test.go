package models_test

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models"
	"github.com/stepbeam/stepbeam/models/convert"
)

// fakeHub serves the same files under every repository's name. Like the real
// one, it lists them in pages and redirects large ones to another host.
type fakeHub struct {
	url   string
	files map[string][]byte

	mu        sync.Mutex
	gate      string           // the token that downloads need
	serve     http.HandlerFunc // if set, serves large files in place of serveFile
	downloads []string         // of large files: the name, and any Range
	requests  int
}

func newHub(t *testing.T, files map[string][]byte) *fakeHub {
	h := &fakeHub{files: files}
	cdn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the token reached another host")
		}
		h.mu.Lock()
		h.downloads = append(h.downloads, strings.TrimSpace(r.URL.Path[1:]+" "+r.Header.Get("Range")))
		serve := h.serve
		h.mu.Unlock()
		if serve == nil {
			serve = h.serveFile
		}
		serve(w, r)
	}))
	t.Cleanup(cdn.Close)

	mux := http.NewServeMux()
	mux.HandleFunc("/api/models/{owner}/{repo}/tree/main", h.list)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		_, name, _ := strings.Cut(r.URL.Path, "/resolve/main/")
		switch {
		case h.gate != "" && r.Header.Get("Authorization") != "Bearer "+h.gate:
			w.Header().Set("X-Error-Code", "GatedRepo")
			w.WriteHeader(http.StatusUnauthorized)
		case files[name] == nil:
			http.NotFound(w, r)
		case isLarge(name):
			http.Redirect(w, r, cdn.URL+"/"+name, http.StatusFound)
		default:
			w.Write(files[name]) //nolint:errcheck // the client reports it
		}
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.requests++
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	h.url = server.URL
	return h
}

func isLarge(name string) bool { return !strings.HasSuffix(name, ".json") }

// list gives one file a page.
func (h *fakeHub) list(w http.ResponseWriter, r *http.Request) {
	page, _ := strconv.Atoi(r.FormValue("cursor"))
	if page+1 < len(h.files) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?cursor=%d>; rel="next"`, r.Host, r.URL.Path, page+1))
	}
	name := slices.Sorted(maps.Keys(h.files))[page]
	data := h.files[name]
	blob := fmt.Appendf(nil, "blob %d\x00%s", len(data), data)
	entry := map[string]any{"type": "file", "path": name, "size": len(data), "oid": fmt.Sprintf("%x", sha1.Sum(blob))}
	if isLarge(name) {
		entry["oid"], entry["lfs"] = strings.Repeat("0", 40), map[string]any{"oid": sum(data)}
	}
	json.NewEncoder(w).Encode([]any{entry}) //nolint:errcheck // the client reports it
}

func (h *fakeHub) serveFile(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(h.files[r.URL.Path[1:]]))
}

// sendStart sends the first n bytes of a file, whatever range was asked for.
func (h *fakeHub) sendStart(w http.ResponseWriter, r *http.Request, n int) {
	data := h.files[r.URL.Path[1:]]
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.Write(data[:min(n, len(data))]) //nolint:errcheck // the client reports it
	w.(http.Flusher).Flush()
}

func (h *fakeHub) serveWith(serve http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.serve = serve
}

// expect checks the downloads of large files since it was last called, and
// returns how many requests the Hub itself has had since then.
func (h *fakeHub) expect(t *testing.T, downloads ...string) (requests int) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(h.downloads, downloads) {
		t.Errorf("downloaded %q, want %q", h.downloads, downloads)
	}
	requests, h.requests, h.downloads = h.requests, 0, nil
	return requests
}

func (h *fakeHub) store(t *testing.T) *models.Store {
	return open(t, models.Options{Dir: t.TempDir(), Endpoint: h.url})
}

func open(t *testing.T, opts models.Options) *models.Store {
	t.Helper()
	s, err := models.Open(opts)
	testkit.NoError(t, err)
	return s
}

// pull also checks that the model is whole.
func pull(t *testing.T, s *models.Store, name string) models.Model {
	t.Helper()
	m, err := s.Pull(t.Context(), name)
	testkit.NoError(t, err)
	if data := read(t, m.Path); sum(data) != m.SHA256 || int64(len(data)) != m.Size {
		t.Fatalf("%+v does not describe its file", m)
	}
	return m
}

func tinyGGUF(t *testing.T, quant string) []byte {
	path := filepath.Join(t.TempDir(), "tiny.gguf")
	testkit.NoError(t, convert.Convert(t.Context(), testmodel.ByteCheckpoint(t), path, convert.Options{Quant: quant}))
	return read(t, path)
}

func ggufHub(t *testing.T) *fakeHub {
	return newHub(t, map[string][]byte{"tiny.gguf": tinyGGUF(t, "f16")})
}

func checkpointFiles(t *testing.T) map[string][]byte {
	paths, err := filepath.Glob(filepath.Join(testmodel.ByteCheckpoint(t), "*"))
	testkit.NoError(t, err)
	files := map[string][]byte{"pytorch_model.bin": []byte("unwanted"), "consolidated.safetensors": []byte("unwanted")}
	for _, path := range paths {
		files[filepath.Base(path)] = read(t, path)
	}
	return files
}

var shards = []string{"model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	testkit.NoError(t, err)
	return data
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got %v, want an error with %q", err, part)
		}
	}
}
