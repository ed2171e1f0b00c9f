package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/install/bundle"
)

func bundleCommand() *cobra.Command {
	return group("bundle", "Take stepbeam, models and data to a machine without a network", bundleCreateCommand(), bundleInstallCommand())
}

func bundleCreateCommand() *cobra.Command {
	var contents bundleContents
	var path string
	cmd := &cobra.Command{
		Use:   "create --out FILE",
		Short: "Pack this installation with models, datasets and task files",
		Long: "Pack this installation with models, datasets and task files, fetching those that are missing.\n" +
			"The bundle's installer is written beside it.",
		Example: "  dist/stepbeam/bin/stepbeam bundle create --out lab.tar.zst --model smollm2-1.7b --task gsm8k --task mine.yaml",
		Args:    asInUsage,
	}
	cmd.Flags().StringVar(&path, "out", "", "the bundle's `FILE`, such as lab.tar.zst")
	contents.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !strings.HasSuffix(path, ".zst") {
			return badinput.Errorf("bundle create needs --out FILE, with a name that ends in .tar.zst")
		}
		installerPath := strings.TrimSuffix(strings.TrimSuffix(path, ".zst"), ".tar") + ".install"
		if install.Find(install.Installer) == "" {
			return badinput.Errorf("this stepbeam is not installed, so it lacks the files that a bundle needs; run `make dist`, and use dist/stepbeam/bin/stepbeam")
		}
		if !bundle.Replaceable(path) {
			return badinput.Errorf("--out would overwrite %s, which is not an earlier bundle; choose another name", path)
		}
		installer, err := os.ReadFile(install.Find(install.Installer))
		if err != nil {
			return err
		}
		if !bundle.InstallerReplaceable(installerPath, installer) {
			return badinput.Errorf("the bundle's installer would overwrite %s, which is not an earlier one; choose another name for --out", installerPath)
		}
		if err := prepareFolder("--out", path, filepath.Dir(path)); err != nil {
			return err
		}
		builder, err := contents.gather(cmd.Context())
		if err != nil {
			return err
		}
		note("packing %d files", len(builder.Files))
		if err := writeBundle(cmd.Context(), builder, path, installerPath, installer); err != nil {
			return err
		}
		note("Copy %s and %s to the target, and run there:\n  ./%s %s DIR", path, installerPath, filepath.Base(installerPath), filepath.Base(path))
		return nil
	}
	return cmd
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

func bundleInstallCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:   "install BUNDLE DIR",
		Short: "Verify a bundle, and install it in a new or empty folder",
		Args:  asInUsage,
		RunE: func(cmd *cobra.Command, args []string) error {
			manifest, err := bundle.Install(cmd.Context(), args[0], args[1])
			if err != nil {
				return err
			}
			return out.write(manifest, manifest.Usage(args[1]))
		},
	}
	out.register(cmd)
	return cmd
}
