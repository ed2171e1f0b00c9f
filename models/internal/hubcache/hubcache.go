// Package hubcache reads the cache of huggingface_hub, and never writes to it.
// A model has the folder models--OWNER--NAME, which holds:
//
//	refs/main                the commit that the main branch was last seen at
//	snapshots/COMMIT/PATH    each downloaded file: a link to its blob, or else the file itself
//	blobs/HASH               contents, under the hash that the Hub stated
//	trees/COMMIT.json        all the files of that commit, if a recent client listed them
//	.no_exist/COMMIT/PATH    an empty mark for a file that the Hub did not have
package hubcache

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/install/download"
	"github.com/stepbeam/stepbeam/models/internal/smallfile"
)

// Repo is what a cache has of one repository, which may be nothing.
type Repo struct{ dir string }

// Open returns the repository OWNER/NAME in the given cache. With "" for a cache, it is empty.
func Open(cache, repo string) Repo {
	if cache == "" {
		return Repo{}
	}
	return Repo{filepath.Join(cache, "models--"+strings.ReplaceAll(repo, "/", "--"))}
}

// A Snapshot is the downloaded part of a commit.
type Snapshot struct {
	Dir string
	// Files are all that the commit has if Listed. Otherwise they are only those in
	// Dir, dangling links included, and nothing tells what else the Hub has.
	Files  []download.File
	Listed bool

	absent string // the folder of marks
}

// Main returns the snapshot of the main branch, if there is one.
func (r Repo) Main() (Snapshot, bool) {
	commit, ok := r.mainCommit()
	if !ok {
		return Snapshot{}, false
	}
	s := Snapshot{Dir: filepath.Join(r.dir, "snapshots", commit), absent: filepath.Join(r.dir, ".no_exist", commit)}
	if s.Files, s.Listed = readTree(filepath.Join(r.dir, "trees", commit+".json")); !s.Listed {
		s.Files = walk(s.Dir)
	}
	return s, len(s.Files) > 0
}

func (r Repo) mainCommit() (string, bool) {
	if r.dir == "" {
		return "", false
	}
	ref, err := smallfile.Read(filepath.Join(r.dir, "refs", "main"))
	commit := strings.TrimSpace(string(ref))
	return commit, err == nil && filepath.IsLocal(commit)
}

// Has reports whether the file at path was downloaded, and is still there at its full size.
func (s Snapshot) Has(path string) bool {
	i := slices.IndexFunc(s.Files, func(f download.File) bool { return f.Path == path })
	return i >= 0 && hasSize(filepath.Join(s.Dir, path), s.Files[i].Size)
}

// KnownAbsent reports whether the Hub was asked for path, and did not have it.
func (s Snapshot) KnownAbsent(path string) bool { return hasSize(filepath.Join(s.absent, path), 0) }

// Copies returns the files, in any snapshot, that may be equal to file. Each has its
// absolute path and the hash that it must be checked against. If file has no hash, as in
// a gated repository, only the main branch counts, and its blob's name stands in.
func (r Repo) Copies(file download.File) []download.File {
	if r.dir == "" {
		return nil
	}
	main, _ := r.mainCommit()
	commits, _ := os.ReadDir(filepath.Join(r.dir, "snapshots")) // what cannot be read is not cached
	var copies []download.File
	for _, commit := range commits {
		found := download.File{Path: filepath.Join(r.dir, "snapshots", commit.Name(), file.Path), Size: file.Size, Hash: file.Hash}
		blob := blobHash(found.Path)
		switch {
		case !hasSize(found.Path, file.Size):
		case !file.HasHash() && commit.Name() == main:
			found.Hash = blob
			copies = append(copies, found)
		case file.HasHash() && (blob == file.Hash || len(blob) != len(file.Hash)): // hashes of two kinds say nothing of each other
			copies = append(copies, found)
		}
	}
	return copies
}

func readTree(path string) ([]download.File, bool) {
	var tree struct {
		Version int `json:"format_version"`
		Files   map[string]struct {
			Size   int64
			BlobID string `json:"blob_id"`
			SHA256 string `json:"lfs_sha256"`
		}
	}
	if data, err := smallfile.Read(path); err != nil || json.Unmarshal(data, &tree) != nil || tree.Version != 1 {
		return nil, false
	}
	var files []download.File
	for _, name := range slices.Sorted(maps.Keys(tree.Files)) {
		entry := tree.Files[name]
		files = append(files, download.File{Path: name, Size: entry.Size, Hash: cmp.Or(entry.SHA256, entry.BlobID)})
	}
	return files, true
}

func walk(dir string) (files []download.File) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() { // what cannot be read is not cached
			file := download.File{Path: name, Hash: blobHash(filepath.Join(dir, name))}
			if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
				file.Size = info.Size()
			}
			files = append(files, file)
		}
		return nil
	})
	return files
}

// blobHash returns the hash that a link's target is named by, or "". It follows one link
// only: a blob may itself be a link, to a file that is named by a hash of another kind.
func blobHash(path string) string {
	target, _ := os.Readlink(path)
	if blob := (download.File{Hash: filepath.Base(target)}); blob.HasHash() {
		return blob.Hash
	}
	return ""
}

func hasSize(path string, size int64) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() == size
}

// DirFromEnv returns the cache's folder as huggingface_hub finds it, or "" for a user without a home.
func DirFromEnv() string {
	return expand(cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE"), inHubHome("hub")))
}

// TokenFromEnv returns the token that huggingface_hub would find, or "". Its last resort
// is the file that `hf auth login` writes.
func TokenFromEnv() string {
	if token := cmp.Or(cleanToken(os.Getenv("HF_TOKEN")), cleanToken(os.Getenv("HUGGING_FACE_HUB_TOKEN"))); token != "" {
		return token
	}
	saved, _ := smallfile.Read(expand(cmp.Or(os.Getenv("HF_TOKEN_PATH"), inHubHome("token")))) // most users have none
	return cleanToken(string(saved))
}

func cleanToken(token string) string {
	return strings.TrimSpace(strings.NewReplacer("\r", "", "\n", "").Replace(token))
}

func inHubHome(name string) string {
	return under(cmp.Or(os.Getenv("HF_HOME"), under(os.Getenv("XDG_CACHE_HOME"), "huggingface"), "~/.cache/huggingface"), name)
}

func expand(path string) string {
	if rest, inHome := strings.CutPrefix(path+"/", "~/"); inHome {
		home, _ := os.UserHomeDir()
		path = under(home, rest)
	}
	return os.Expand(path, func(variable string) string { return cmp.Or(os.Getenv(variable), "$"+variable) })
}

func under(dir, rest string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, rest)
}
