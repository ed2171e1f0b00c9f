// Command installer is "stepbeam bundle install" for a machine that has no stepbeam yet, and
// perhaps no zstd. It is static, so it needs nothing of that machine.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install/bundle"
)

func main() { os.Exit(install()) }

func install() int {
	if len(os.Args) != 3 {
		fmt.Fprintf(os.Stderr, "Usage: %s BUNDLE DIR\nIt verifies a stepbeam bundle, and installs it in DIR, which must be new or empty.\n", os.Args[0])
		return 2
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	manifest, err := bundle.Install(ctx, os.Args[1], os.Args[2])
	if err == nil {
		fmt.Print(manifest.Usage(os.Args[2]))
		return 0
	}
	fmt.Fprintln(os.Stderr, err)
	switch {
	case ctx.Err() != nil:
		return 130
	case badinput.Is(err):
		return 2
	}
	return 1
}
