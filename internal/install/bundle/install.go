package bundle

import (
	"archive/tar"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/klauspost/compress/zstd"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Install unpacks a bundle into a folder that is missing or empty. It writes nowhere else,
// and after an error it leaves that folder empty.
func Install(ctx context.Context, bundle, target string) (Manifest, error) {
	file, err := os.Open(bundle)
	if err != nil {
		return Manifest{}, badinput.Errorf("%w", err)
	}
	defer file.Close()
	lock, err := occupy(target)
	if err != nil {
		return Manifest{}, err
	}
	defer lock.Close()
	sealed, err := unseal(ctx, file)
	if err != nil {
		return Manifest{}, fmt.Errorf("%s is refused: %w", bundle, err)
	}
	decoder, err := zstd.NewReader(sealed, zstd.WithDecoderMaxWindow(128<<20))
	if err != nil {
		return Manifest{}, err
	}
	defer decoder.Close()
	archive := tar.NewReader(decoder)
	manifest, text, err := readManifest(archive)
	if err != nil {
		return Manifest{}, fmt.Errorf("%s is refused: %w", bundle, err)
	}

	staging := filepath.Join(target, stagingName)
	if err := cmp.Or(os.RemoveAll(staging), os.MkdirAll(staging, 0o755)); err != nil {
		return Manifest{}, err
	}
	defer os.RemoveAll(staging)
	if err := manifest.unpack(ctx, archive, staging); err != nil {
		return Manifest{}, fmt.Errorf("%s is not installed: %w", bundle, err)
	}
	if err := os.WriteFile(filepath.Join(staging, manifestName), text, 0o644); err != nil {
		return Manifest{}, err
	}
	return manifest, moveUp(staging)
}

// unseal checks the hash at a bundle's end, and returns what comes before it.
func unseal(ctx context.Context, file *os.File) (io.Reader, error) {
	end := make([]byte, len(sealHeader)+sha256.Size)
	size, err := file.Seek(-int64(len(end)), io.SeekEnd)
	if err == nil {
		_, err = io.ReadFull(file, end)
	}
	if err != nil || string(end[:len(sealHeader)]) != sealHeader {
		return nil, badinput.Errorf("it does not end as a bundle does, so it is incomplete, damaged or something else")
	}
	sum, err := copyHashed(ctx, io.Discard, io.NewSectionReader(file, 0, size))
	if err == nil && sum != hex.EncodeToString(end[len(sealHeader):]) {
		err = badinput.Errorf("it does not have the SHA-256 that it was made with, so it is damaged; copy it again")
	}
	return io.NewSectionReader(file, 0, size), err
}

func readManifest(archive *tar.Reader) (m Manifest, text []byte, err error) {
	header, err := archive.Next()
	if err != nil || header.Name != manifestName || header.Size > maxManifestBytes {
		return m, nil, badinput.Errorf("it does not start with a %s of at most %d MiB", manifestName, maxManifestBytes>>20)
	}
	if text, err = io.ReadAll(archive); err == nil {
		err = json.Unmarshal(text, &m)
	}
	if err != nil && m.Format <= formatVersion {
		return m, nil, badinput.Errorf("its %s is damaged: %w", manifestName, err)
	}
	return m, text, m.check()
}

func (m Manifest) unpack(ctx context.Context, archive *tar.Reader, folder string) error {
	if err := m.checkRoom(folder); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, member := range m.Files {
		header, err := archive.Next()
		if err != nil {
			return badinput.Errorf("%s cannot be read: %w", member.Path, err)
		} else if header.Typeflag != tar.TypeReg || header.Name != member.Path || header.Size != member.Size {
			return badinput.Errorf("it holds %q where its manifest lists the file %s of %d bytes", header.Name, member.Path, member.Size)
		}
		if err := member.write(ctx, root, archive); err != nil {
			return err
		}
	}
	if _, err := archive.Next(); !errors.Is(err, io.EOF) {
		return badinput.Errorf("it holds more than its manifest lists")
	}
	return nil
}

func (m Member) write(ctx context.Context, root *os.Root, content io.Reader) error {
	if err := root.MkdirAll(path.Dir(m.Path), 0o755); err != nil {
		return err
	}
	file, err := root.OpenFile(m.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, m.mode())
	if err != nil {
		return err
	}
	sum, err := copyHashed(ctx, file, content)
	if err := cmp.Or(err, file.Close()); err != nil || sum == m.SHA256 {
		return err
	}
	return badinput.Errorf("%s does not have the SHA-256 that the manifest lists", m.Path)
}
