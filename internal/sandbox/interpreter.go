package sandbox

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/internal/install"
)

//go:embed python/probe.py
var probeSource string

// An interpreter is an installation of Python. probe.py fills the exported fields.
type interpreter struct {
	Executable string // the real binary, behind any launcher or link
	Version    string
	Home       string   // its PYTHONHOME
	Dirs       []string // its standard library
	Files      []string // its shared libraries

	packages string   // the folder of the pinned packages; "" if there is none
	missing  []string // never nil, so that it is a list in JSON
}

func findInterpreter(ctx context.Context) (*interpreter, error) {
	name := cmp.Or(os.Getenv("STEPBEAM_PYTHON"), "python3")
	var stderr bytes.Buffer
	probe := exec.CommandContext(ctx, name, "-I", "-S", "-c", probeSource)
	probe.Stderr = &stderr
	probe.WaitDelay = time.Second // A launcher's children may outlive it.
	out, err := probe.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	py := &interpreter{packages: packagesDir(), missing: []string{}}
	if err == nil {
		err = json.Unmarshal(out, py)
	}
	if err != nil {
		if said := lastLine(stderr.String()); said != "" {
			err = fmt.Errorf("%s (%w)", said, err)
		}
		return nil, fmt.Errorf("cannot use %s: %w; install Python 3.9 or later, or set STEPBEAM_PYTHON to one", name, err)
	}
	if !py.has("sympy") || !py.has("mpmath") {
		py.missing = append(py.missing, "sympy")
	}
	if !py.has("dateutil") || !py.has("six.py") {
		py.missing = append(py.missing, "dateutil")
	}
	return py, nil
}

// packagesDir returns an absolute path, or "" for a user with no home.
func packagesDir() string {
	dir := cmp.Or(os.Getenv("STEPBEAM_PYTHON_PACKAGES"), install.Find(install.Python))
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		dir = filepath.Join(cache, "stepbeam", "python")
	}
	dir, _ = filepath.Abs(dir)
	return dir
}

func (py *interpreter) has(name string) bool {
	_, err := os.Stat(filepath.Join(py.packages, name))
	return py.packages != "" && err == nil
}

// command returns a command that runs the script on its standard input. It sees
// no site-packages, and of the user's environment only the loader's path, which
// a Python from a cluster's module system needs in order to start.
func (py *interpreter) command() *exec.Cmd {
	cmd := exec.Command(py.Executable, "-S", "-B", "-")
	cmd.Dir = "/"
	cmd.Env = []string{"PYTHONHOME=" + py.Home, "PYTHONHASHSEED=0", "PYTHONUTF8=1"}
	if path := os.Getenv("LD_LIBRARY_PATH"); path != "" {
		cmd.Env = append(cmd.Env, "LD_LIBRARY_PATH="+path)
	}
	return cmd
}

// ErrMissingPackages says that a program may be right, and cannot run until the pinned packages are installed.
var ErrMissingPackages = errors.New("pinned Python packages are missing")

// signs has the words by which source shows that it uses a package.
var signs = map[string][]string{"sympy": {"sympy", "solve_it"}, "dateutil": {"dateutil"}}

func mentions(source, name string) bool {
	return slices.ContainsFunc(signs[name], func(sign string) bool { return strings.Contains(source, sign) })
}

// CheckPackagesFor returns [ErrMissingPackages], with the fix, if programs like some examples could not run.
func (i Info) CheckPackagesFor(examples string) error {
	if slices.ContainsFunc(i.Missing, func(name string) bool { return mentions(examples, name) }) {
		return i.missingPackages()
	}
	return nil
}

func (i Info) missingPackages() error {
	return fmt.Errorf("%w, so programs cannot use %s%s", ErrMissingPackages, strings.Join(i.Missing, " or "), installAdvice(i.Packages))
}

func installAdvice(packages string) string {
	return "; install the pinned packages with: pip install --require-hashes -r third_party/python-packages.txt --target " +
		cmp.Or(packages, "$STEPBEAM_PYTHON_PACKAGES")
}
