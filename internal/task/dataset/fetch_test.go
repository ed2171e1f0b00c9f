package dataset

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

const served = `{"question": "a", "answer": 1}` + "\n"

var servedHash = fmt.Sprintf("%x", sha256.Sum256([]byte(served)))

// serve returns a source whose addresses are those paths of a local server.
// The server calls stalled, if any, once it has fallen silent in mid-file.
func serve(t *testing.T, stalled func(), paths ...string) Source {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("a token was sent")
		}
		switch r.URL.Path {
		case "/good":
			_, _ = io.WriteString(w, served)
		case "/moved":
			http.Redirect(w, r, "/good", http.StatusFound)
		case "/changed":
			_, _ = io.WriteString(w, served+served)
		case "/cut":
			w.Header().Set("Content-Length", fmt.Sprint(len(served)))
			_, _ = io.WriteString(w, served[:10])
		case "/resumes":
			if r.Header.Get("Range") != "" {
				http.ServeContent(w, r, "", time.Time{}, strings.NewReader(served))
				return
			}
			w.Header().Set("Content-Length", fmt.Sprint(len(served)))
			_, _ = io.WriteString(w, served[:10])
		case "/endless":
			for r.Context().Err() == nil {
				_, _ = io.WriteString(w, served)
			}
		case "/stalls":
			_, _ = io.WriteString(w, served[:10])
			w.(http.Flusher).Flush()
			if stalled != nil {
				stalled()
			}
			<-r.Context().Done()
		case "/silent":
			<-r.Context().Done()
		case "/never":
			t.Error("an address was tried that should not have been")
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	source := Source{File: "set/test.jsonl", SHA256: servedHash}
	for _, path := range paths {
		source.URLs = append(source.URLs, server.URL+path)
	}
	return source
}

func wantEntries(t *testing.T, folder string, want int) {
	t.Helper()
	if entries, err := os.ReadDir(folder); err != nil || len(entries) != want {
		t.Errorf("%s holds %v (%v), want %d entries", folder, entries, err, want)
	}
}

func TestFetchTakesTheFirstAddressWithThePinnedBytes(t *testing.T) {
	t.Setenv("HF_TOKEN", "not for this server")
	for _, paths := range [][]string{{"/good", "/never"}, {"/moved", "/never"}, {"/resumes", "/never"}, {"/absent", "/changed", "/cut", "/good", "/never"}} {
		source, folder := serve(t, nil, paths...), t.TempDir()
		var progress strings.Builder
		path, err := source.Fetch(t.Context(), folder, &progress)
		if err != nil || path != filepath.Join(folder, "set", "test.jsonl") {
			t.Fatalf("%v: got %q, %v", paths, path, err)
		}
		if data, err := os.ReadFile(path); err != nil || string(data) != served {
			t.Errorf("%v: saved %q, %v", paths, data, err)
		}
		wantEntries(t, filepath.Dir(path), 1)
		if want := "fetching " + strings.Join(source.URLs[:len(paths)-1], "\nfetching ") + "\n"; progress.String() != want {
			t.Errorf("%v: the progress is %q, want %q", paths, &progress, want)
		}
	}
}

func TestAFailedFetchSaysWhyAndLeavesNothing(t *testing.T) {
	for _, c := range []struct {
		path    string
		silence time.Duration
		want    string
	}{
		{"/absent", time.Minute, "the server answered HTTP 404"},
		{"/changed", time.Minute, ", not " + servedHash},
		{"/cut", time.Minute, "the download stopped after 10 bytes"},
		{"/endless", time.Minute, "larger than the limit of 1 MiB"},
		{"/stalls", 50 * time.Millisecond, "the server sent nothing for 50ms"},
		{"/silent", 50 * time.Millisecond, "the server sent nothing for 50ms"},
	} {
		source, folder := serve(t, nil, c.path), t.TempDir()
		_, err := source.fetch(t.Context(), folder, io.Discard, limits{1 << 20, c.silence})
		for _, want := range []string{c.want, source.URLs[0]} {
			if err == nil || badinput.Is(err) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want a failure with %q", c.path, err, want)
			}
		}
		wantEntries(t, folder, 0)
	}
}

func TestACancelledFetchTriesNoOtherAddress(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	folder := t.TempDir()
	if _, err := serve(t, cancel, "/stalls", "/never").Fetch(ctx, folder, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantEntries(t, folder, 0)
}

func TestFetchRefusesABadSourceBeforeAnyRequest(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "data")
	for _, c := range []struct {
		spoil func(*Source)
		want  string
	}{
		{func(s *Source) { s.File = "../outside" }, "inside the data folder"},
		{func(s *Source) { s.File = folder }, "inside the data folder"},
		{func(s *Source) { s.File = "set/.." }, "inside the data folder"},
		{func(s *Source) { s.File = "" }, "inside the data folder"},
		{func(s *Source) { s.SHA256 = "" }, "is not pinned"},
		{func(s *Source) { s.SHA256 = servedHash[:12] }, "is not pinned"},
		{func(s *Source) { s.URLs = nil }, "it has no address"},
		{func(s *Source) { s.URLs = append(s.URLs, "test.jsonl") }, "address 2 must start with https://"},
		{func(s *Source) { s.URLs[0] = strings.Replace(s.URLs[0], "//", "//me:word@", 1) }, "no user name or password"},
	} {
		source := serve(t, nil, "/never")
		c.spoil(&source)
		_, err := source.Fetch(t.Context(), folder, io.Discard)
		wantBadInput(t, err, c.want)
	}
	wantEntries(t, filepath.Dir(folder), 0)
}

func TestVerifyFindsDamageThatOnlyAGoodFetchReplaces(t *testing.T) {
	source, folder := serve(t, nil, "/good"), t.TempDir()
	source.SHA256 = strings.ToUpper(source.SHA256)
	path := filepath.Join(folder, source.File)
	if err := source.Verify(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent file: got %v", err)
	}
	if err := save(path, []byte("edited")); err != nil {
		t.Fatal(err)
	}
	if err := source.Verify(path); err == nil || !strings.Contains(err.Error(), path+" is not the published file") {
		t.Errorf("a damaged file gives %v", err)
	}
	wantBadInput(t, Source{}.Verify(path), "is not pinned")

	_, err := serve(t, nil, "/changed").Fetch(t.Context(), folder, io.Discard)
	if data, _ := os.ReadFile(path); err == nil || string(data) != "edited" {
		t.Errorf("a failed fetch left %q, %v", data, err)
	}
	if _, err := source.Fetch(t.Context(), folder, io.Discard); err != nil {
		t.Fatal(err)
	}
	if err := source.Verify(path); err != nil {
		t.Error(err)
	}
}
