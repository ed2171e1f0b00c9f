package bundle

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// small bundles a program and a folder with a link in it.
func small(t *testing.T) []byte {
	dir := t.TempDir()
	testkit.NoError(t, os.WriteFile(dir+"/program", []byte("#!/bin/sh\n"), 0o755), os.Mkdir(dir+"/folder", 0o755), os.Symlink("../program", dir+"/folder/link"),
		os.WriteFile(dir+"/folder/größe.txt", []byte("text"), 0o600))
	b := Builder{Manifest: Manifest{Contents: []Item{{"data", "größe.txt", "data/größe.txt"}, {"model", "tiny\x1b", ""}}}}
	var archive bytes.Buffer
	testkit.NoError(t, b.Add(t.Context(), dir+"/program", "bin/stepbeam"), b.Add(t.Context(), dir+"/folder", "data"), b.Add(t.Context(), dir+"/folder", "data"), b.Write(t.Context(), &archive))
	return archive.Bytes()
}

// installTo returns every file that is then in or beside the target, with its permissions.
func installTo(t *testing.T, archive []byte) (files []string, err error) {
	t.Helper()
	around, bundle := t.TempDir(), filepath.Join(t.TempDir(), "b.tar.zst")
	testkit.NoError(t, os.WriteFile(bundle, archive, 0o644))
	_, err = Install(t.Context(), bundle, filepath.Join(around, "target"))
	testkit.NoError(t, filepath.Walk(around, func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			files = append(files, fmt.Sprint(path[len(around):], " ", info.Mode()&(fs.ModeType|0o700)))
		}
		return err
	}))
	return files, err
}

var installed = []string{"/target/bin/stepbeam -rwx------", "/target/data/größe.txt -rw-------", "/target/data/link -rwx------", "/target/manifest.json -rw-------"}

func TestABundleInstalls(t *testing.T) {
	format1, err := os.ReadFile("testdata/format-1.tar.zst")
	testkit.NoError(t, err)
	for _, archive := range [][]byte{small(t), format1} {
		if files, err := installTo(t, archive); err != nil || !slices.Equal(files, installed) {
			t.Errorf("got %q, %v", files, err)
		}
	}
}

func TestUsageNamesEachItem(t *testing.T) {
	manifest, err := Install(t.Context(), "testdata/format-1.tar.zst", t.TempDir())
	if got, want := manifest.Usage("to"), "program\tto/bin/stepbeam\ndata\tto/data/größe.txt\nmodel\ttiny\\x1b\n"; err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnyFlippedOrMissingByteIsRefused(t *testing.T) {
	archive := small(t)
	for i := range archive {
		flipped := slices.Clone(archive)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{flipped, archive[:i]} {
			if files, err := installTo(t, damaged); !badinput.Is(err) || files != nil {
				t.Fatalf("byte %d of %d: got %q, %v", i, len(archive), files, err)
			}
		}
	}
}

// These are well sealed, as whoever makes a bundle can see to.
func TestABundleThatLiesIsRefused(t *testing.T) {
	listed := func(path string) Member {
		return Member{Path: path, Size: 1, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte("x")))}
	}
	held := func(path string) *tar.Header { return &tar.Header{Name: path, Size: 1} }
	for want, c := range map[string]struct {
		format  int
		listed  []Member
		headers []*tar.Header
	}{
		`"../out" does not stay inside`:      {1, []Member{listed("../out")}, []*tar.Header{held("../out")}},
		`"a/../../out" does not stay inside`: {1, []Member{listed("a/../../out")}, []*tar.Header{held("a/../../out")}},
		`"/out" does not stay inside`:        {1, []Member{listed("/out")}, []*tar.Header{held("/out")}},
		`it holds "../out" where`:            {1, []Member{listed("a")}, []*tar.Header{held("../out")}},
		`it holds "link" where`:              {1, []Member{{Path: "link"}, listed("out")}, []*tar.Header{{Name: "link", Typeflag: tar.TypeSymlink, Linkname: "../.."}, held("link/out")}},
		"two files would be":                 {1, []Member{listed("a"), listed("a")}, []*tar.Header{held("a"), held("a")}},
		`would be installed as "a"`:          {1, []Member{listed("a"), listed("a/b/c")}, nil},
		`would be installed as "a/b"`:        {1, []Member{listed("a/b/c"), listed("a/b")}, nil},
		`needs the name ".unfinished"`:       {1, []Member{listed(".unfinished/a")}, nil},
		"at most 4096 bytes":                 {1, []Member{listed(strings.Repeat("a/", 4096) + "a")}, nil},
		"more than its manifest lists":       {1, []Member{listed("a")}, []*tar.Header{held("a"), held("b")}},
		"b cannot be read":                   {1, []Member{listed("a"), listed("b")}, []*tar.Header{held("a")}},
		"a does not have the SHA-256":        {1, []Member{{Path: "a", Size: 1}}, []*tar.Header{held("a")}},
		"MB are free":                        {1, []Member{{Path: "a", Size: 1 << 62}}, nil},
		"it has format 2":                    {2, nil, nil},
	} {
		var archive bytes.Buffer
		testkit.NoError(t, seal(&archive, func(w *tar.Writer) error {
			manifest, _ := json.Marshal(Manifest{Format: c.format, Files: c.listed})
			testkit.NoError(t, w.WriteHeader(&tar.Header{Name: manifestName, Size: int64(len(manifest))}))
			_, err := w.Write(manifest)
			for _, header := range c.headers {
				testkit.NoError(t, err, w.WriteHeader(header))
				_, err = w.Write([]byte("x")[:header.Size])
			}
			return err
		}))
		if files, err := installTo(t, archive.Bytes()); err == nil || !strings.Contains(err.Error(), want) || files != nil {
			t.Errorf("got %q and %v, want %q", files, err, want)
		}
	}
}

func TestOnlyAnUnfinishedInstallationIsReplaced(t *testing.T) {
	target := t.TempDir()
	testkit.NoError(t, os.MkdirAll(filepath.Join(target, stagingName, "bin", "stepbeam"), 0o755))
	_, err := Install(t.Context(), "testdata/format-1.tar.zst", target)
	testkit.NoError(t, err)
	if _, err := Install(t.Context(), "testdata/format-1.tar.zst", target); !badinput.Is(err) || !strings.Contains(err.Error(), `holds "bin"`) {
		t.Errorf("got %v", err)
	}
}

func TestATargetIsNamedAndHasOneInstaller(t *testing.T) {
	bundle, err := filepath.Abs("testdata/format-1.tar.zst")
	t.Chdir(t.TempDir())
	lock, lockErr := occupy("busy")
	testkit.NoError(t, err, lockErr)
	defer lock.Close()
	for target, want := range map[string]string{"": `"" cannot be`, "busy": "another installer"} {
		if _, err := Install(t.Context(), bundle, target); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFailedMoveLeavesNothingInTheTarget(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, folder := range []string{"staging/bin", "staging/lost+found", "staging/share", "lost+found/file"} {
		testkit.NoError(t, os.MkdirAll(folder, 0o755))
	}
	err := moveUp("staging")
	if left, _ := filepath.Glob("*"); err == nil || !slices.Equal(left, []string{"lost+found", "staging"}) {
		t.Errorf("got %q, %v", left, err)
	}
}

func TestABuilderRefusesWhatAnInstallerWould(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.NoError(t, os.Mkdir("folder", 0o755), os.WriteFile("folder/a", nil, 0o644), os.WriteFile("b", nil, 0o644), os.Symlink("folder", "link"))
	var b Builder
	testkit.NoError(t, b.Add(t.Context(), "link", "data"), b.Add(t.Context(), "./folder/a", "data/a"))
	refused := func(err error, want string) {
		t.Helper()
		if !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for at, want := range map[string]string{"data/a": "two files", "data": "two files", "gr\xf6\xdfe": "must be UTF-8"} {
		refused(b.Add(t.Context(), "b", at), want)
	}
	b.Files = make([]Member, maxFiles)
	refused(b.Add(t.Context(), "b", "b"), "at most 100000 files")
}
