package app

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/install/bundle"
)

// CreateBundle packs this installation with some contents, and writes the bundle's installer beside it.
func CreateBundle(ctx context.Context, path string, contents BundleContents) error {
	switch {
	case !strings.HasSuffix(path, ".zst"):
		return badinput.Errorf("bundle create needs --out FILE, with a name that ends in .tar.zst")
	case install.Find(install.Installer) == "":
		return badinput.Errorf("this stepbeam is not installed, so it lacks the files that a bundle needs; run `make dist`, and use dist/stepbeam/bin/stepbeam")
	case !bundle.Replaceable(path):
		return badinput.Errorf("--out would overwrite %s, which is not an earlier bundle; choose another name", path)
	}
	installerPath := strings.TrimSuffix(strings.TrimSuffix(path, ".zst"), ".tar") + ".install"
	installer, err := os.ReadFile(install.Find(install.Installer))
	if err != nil {
		return err
	} else if !bundle.InstallerReplaceable(installerPath, installer) {
		return badinput.Errorf("the bundle's installer would overwrite %s, which is not an earlier one; choose another name for --out", installerPath)
	} else if err := prepareFolder("--out", path, filepath.Dir(path)); err != nil {
		return err
	}
	builder, err := contents.gather(ctx)
	if err != nil {
		return err
	}
	log.Printf("packing %d files", len(builder.Files))
	if err := writeBundle(ctx, builder, path, installerPath, installer); err != nil {
		return err
	}
	log.Printf("Copy %s and %s to the target, and run there:\n  ./%s %s DIR", path, installerPath, filepath.Base(installerPath), filepath.Base(path))
	return nil
}

func writeBundle(ctx context.Context, builder *bundle.Builder, path, installerPath string, installer []byte) error {
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // nothing is left to clean up after success
	if err := builder.Write(ctx, file); err != nil {
		return err
	}
	if err := renameio.WriteFile(installerPath, installer, 0o777); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// InstallBundle verifies a bundle, and installs it in a new or empty folder.
func InstallBundle(ctx context.Context, path, dir string) (Output, error) {
	manifest, err := bundle.Install(ctx, path, dir)
	if err != nil {
		return nil, err
	}
	return show(manifest, manifest.Usage(dir)), nil
}
