package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/install/bundle"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

// install lays out an installation, each of whose files holds its own name, and returns a program in it.
func (u *user) install() string {
	u.Helper()
	for _, part := range append([]string{install.Installer}, install.Parts...) {
		if path := u.file("prefix/" + part); part != install.Libraries {
			testkit.NoError(u.T, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(part), 0o755))
		}
	}
	return u.programIn("prefix")
}

// programIn links the test's program into an installation, beside bin. In it, it would take long to pack.
func (u *user) programIn(root string) string {
	u.Helper()
	program, err := exec.LookPath("stepbeam")
	link := u.file(root + "/unpacked/stepbeam")
	testkit.NoError(u.T, err, os.Mkdir(filepath.Dir(link), 0o755), os.Link(program, link))
	return link
}

func (u *user) runProgram(program string, args ...string) string {
	u.Helper()
	var log strings.Builder
	cmd := u.command(program, args...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		u.Fatalf("%s %q: %v\n%s", program, args, err, &log)
	}
	return string(out)
}

func TestABundleServesAUserWithAnEmptyHome(t *testing.T) {
	t.Parallel()
	maker, taker := newUser(t), newUser(t)
	_, stderr := maker.run(2, "", "bundle", "create", "--out", "lab.tar.zst")
	testkit.Contains(t, stderr, "run `make dist`")

	maker.run(0, "", "models", "import", testmodel.ByteCheckpoint(t), "--name", "stored")
	testkit.NoError(t, os.Mkdir(maker.file("questions"), 0o755))
	writeFile(t, maker.file("mine.yaml"), shortTask+"data: {file: questions/q.csv}\n")
	writeFile(t, maker.file("questions/q.csv"), "question,answer\n1 + 1?,2\n")
	program := maker.install()
	maker.runProgram(program, "bundle", "create", "--out", "lab.tar.zst", "--model", "stored", "--model", tinyModel(t), "--task", "mine.yaml", "--data", "questions/.")
	testkit.Equal(t, bundle.Replaceable(maker.file("lab.tar.zst")), true)
	writeFile(t, maker.file("thesis.tar.zst"), "years of work")
	testkit.Equal(t, exitCode(maker.command(program, "bundle", "create", "--out", "thesis.tar.zst", "--model", "stored").Run()), 2)
	testkit.Equal(t, readFile(t, maker.file("thesis.tar.zst")), "years of work")
	testkit.Equal(t, readFile(t, maker.file("lab.install")), install.Installer)
	maker.runProgram(program, "bundle", "create", "--out", "again.tar.zst")
	maker.runProgram(program, "bundle", "create", "--out", "again.tar.zst")
	writeFile(t, maker.file("debian.install"), "usr/bin")
	testkit.Equal(t, exitCode(maker.command(program, "bundle", "create", "--out", "debian.tar.zst").Run()), 2)
	testkit.Equal(t, readFile(t, maker.file("debian.install")), "usr/bin")

	usage, _ := taker.run(0, "", "bundle", "install", maker.file("lab.tar.zst"), "lab")
	testkit.Equal(t, usage, "program\tlab/bin/stepbeam\ndata\tlab/data/questions\ntask\tlab/tasks/mine.yaml\nmodel\tstored\nmodel\tlab/models/tiny.gguf\n")
	testkit.NoError(t, os.Rename(taker.file("lab"), taker.file("moved")))
	installed, err := os.Stat(taker.file("moved/" + install.Program))
	testkit.NoError(t, err)
	testkit.Equal(t, []any{readFile(t, taker.file("moved/"+install.Program)), installed.Mode()&0o100 != 0}, []any{install.Program, true})
	program = taker.programIn("moved")
	for i, model := range []string{"stored", "moved/models/tiny.gguf"} {
		summary := taker.runProgram(program, on(model, "eval moved/tasks/mine.yaml --method direct --max-tokens 2 --out", "run"+"ab"[i:i+1])...)
		testkit.Contains(t, summary, " of 1), 95% interval")
	}
}
