package bundle

import (
	"archive/tar"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/klauspost/compress/zstd"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// A Builder gathers what goes into a bundle. It refuses what an installer would.
type Builder struct {
	Manifest
	sources map[string]string // of each of Files, by its path
	taken   places
}

// Add hashes a file, or every file in a folder, to be installed at a path. Within a folder, it follows only links to files.
func (b *Builder) Add(ctx context.Context, source, at string) error {
	if b.sources == nil {
		b.sources, b.taken = map[string]string{}, places{}
	}
	source, err := filepath.EvalSymlinks(source)
	if err != nil {
		return badinput.Errorf("%w", err)
	}
	return filepath.WalkDir(source, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		within, _ := filepath.Rel(source, file) // which it is
		return b.addFile(ctx, file, path.Join(at, within))
	})
}

func (b *Builder) addFile(ctx context.Context, source, at string) error {
	info, err := os.Stat(source)
	if err != nil {
		return badinput.Errorf("%w", err)
	}
	if earlier, err := os.Stat(b.sources[at]); err == nil && os.SameFile(info, earlier) {
		return nil // two tasks may share their data
	}
	if !info.Mode().IsRegular() {
		return badinput.Errorf("%s is not a regular file", source)
	} else if len(b.Files) == maxFiles {
		return badinput.Errorf("a bundle holds at most %d files; put those of %s into an archive", maxFiles, filepath.Dir(source))
	} else if err := b.taken.claim(at); err != nil {
		return fmt.Errorf("%s: %w; rename it", source, err)
	}
	sum, err := copyFile(ctx, io.Discard, source)
	b.Files, b.sources[at] = append(b.Files, Member{Path: at, Size: info.Size(), SHA256: sum, Executable: info.Mode()&0o100 != 0}), source
	return err
}

// Write writes the archive.
func (b *Builder) Write(ctx context.Context, w io.Writer) error {
	b.Format = formatVersion
	manifest, _ := json.MarshalIndent(b.Manifest, "", " ") // it holds only text and whole numbers
	if len(manifest) > maxManifestBytes {
		return badinput.Errorf("the list of the bundle's files is over %d MiB; put some of them into an archive", maxManifestBytes>>20)
	}
	return seal(w, func(archive *tar.Writer) error {
		err := archive.WriteHeader(&tar.Header{Name: manifestName, Size: int64(len(manifest)), Mode: 0o644})
		if err == nil {
			_, err = archive.Write(manifest)
		}
		for i := 0; i < len(b.Files) && err == nil; i++ {
			err = pack(ctx, archive, b.Files[i], b.sources[b.Files[i].Path])
		}
		return err
	})
}

func pack(ctx context.Context, archive *tar.Writer, member Member, source string) error {
	if err := archive.WriteHeader(&tar.Header{Name: member.Path, Size: member.Size, Mode: int64(member.mode())}); err != nil {
		return err
	}
	sum, err := copyFile(ctx, archive, source)
	if err == nil && sum != member.SHA256 {
		return fmt.Errorf("%s changed while it was being bundled", source)
	}
	return err
}

// seal compresses what fill writes, and appends the hash of that.
func seal(w io.Writer, fill func(*tar.Writer) error) error {
	hash := sha256.New()
	compressed, err := zstd.NewWriter(io.MultiWriter(w, hash))
	if err != nil {
		return err
	}
	archive := tar.NewWriter(compressed)
	if err := cmp.Or(fill(archive), archive.Close(), compressed.Close()); err != nil {
		return err
	}
	_, err = w.Write(hash.Sum([]byte(sealHeader)))
	return err
}

func copyFile(ctx context.Context, to io.Writer, source string) (sum string, err error) {
	file, err := os.Open(source)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return copyHashed(ctx, to, file)
}

// copyHashed copies until ctx ends, and returns the SHA-256 of what it copied.
func copyHashed(ctx context.Context, to io.Writer, from io.Reader) (string, error) {
	hash := sha256.New()
	for ctx.Err() == nil {
		if n, err := io.Copy(io.MultiWriter(to, hash), io.LimitReader(from, 16<<20)); err != nil || n == 0 {
			return hex.EncodeToString(hash.Sum(nil)), err
		}
	}
	return "", ctx.Err()
}
