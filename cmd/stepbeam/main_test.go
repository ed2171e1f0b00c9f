package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models/convert"
)

// TestMain puts the test binary on PATH as stepbeam, so every test drives a real process.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"stepbeam": main}) }

// environment is all that a command inherits. The race detector would sleep a second at each exit.
func environment(home string) []string {
	variables := []string{
		"PATH=" + os.Getenv("PATH"), "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH"), "STEPBEAM_PYTHON=" + os.Getenv("STEPBEAM_PYTHON"),
		"HOME=" + home, "STEPBEAM_OFFLINE=1", "GORACE=atexit_sleep_ms=0", "OMP_WAIT_POLICY=passive",
		"OLLAMA_MODELS=" + filepath.Join(home, ".ollama", "models"), // or the service's store, which no home hides, would be searched too
	}
	if devices, ok := os.LookupEnv("GGML_VK_VISIBLE_DEVICES"); ok { // an empty list would hide every device
		variables = append(variables, "GGML_VK_VISIBLE_DEVICES="+devices)
	}
	return variables
}

// TestScripts runs testdata/*.txtar. There, "exits N COMMAND" checks an exit code, and $MODEL is a tiny GGUF.
func TestScripts(t *testing.T) {
	model := tinyModel(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, environment(env.WorkDir)...), "MODEL="+model)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec(args[1], args[2:]...); strconv.Itoa(exitCode(err)) != args[0] {
					ts.Fatalf("got %v, want exit code %s", err, args[0])
				}
			},
		},
	})
}

// tinyModel returns a GGUF with random weights and a token for each byte. It claims
// many positions, so that the tests do not depend on the length of a task's examples.
func tinyModel(t *testing.T) string {
	t.Helper()
	folder, path := testmodel.ByteCheckpoint(t), filepath.Join(t.TempDir(), "tiny.gguf")
	config := decode[object](t, readFile(t, filepath.Join(folder, "config.json")))
	config["max_position_embeddings"] = 1 << 16
	writeFile(t, filepath.Join(folder, "config.json"), jsonLines(t, config))
	testkit.NoError(t, convert.Convert(t.Context(), folder, path, convert.Options{Quant: "f16"}))
	return path
}

// A user runs commands in a folder of their own, which is also their home.
type user struct {
	*testing.T
	home string
	env  []string
}

func newUser(t *testing.T) *user {
	home := t.TempDir()
	return &user{t, home, environment(home)}
}

func (u *user) file(name string) string { return filepath.Join(u.home, name) }

func (u *user) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), name, args...)
	cmd.Dir, cmd.Env = u.home, u.env
	return cmd
}

// run runs stepbeam, and stops the test unless it exits with code.
func (u *user) run(code int, stdin string, args ...string) (stdout, stderr string) {
	u.Helper()
	var out, log bytes.Buffer
	cmd := u.command("stepbeam", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &log
	if err := cmd.Run(); exitCode(err) != code {
		u.Fatalf("stepbeam %q: got %v, want exit code %d\n%s", args, err, code, &log)
	}
	return out.String(), log.String()
}

// on returns a command line's words, followed by a model and one thread.
func on(model, line string, more ...string) []string {
	return slices.Concat(strings.Fields(line), more, []string{"--model", model, "--threads", "1"})
}

// exitCode is -1 for a process that was killed or never ran.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

type object = map[string]any

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	testkit.NoError(t, json.Unmarshal([]byte(text), &value))
	return value
}

func decodeLines[T any](t *testing.T, text string) (values []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		values = append(values, decode[T](t, line))
	}
	return values
}

func jsonLines(t *testing.T, values ...object) string {
	t.Helper()
	var text strings.Builder
	for _, value := range values {
		testkit.NoError(t, json.NewEncoder(&text).Encode(value))
	}
	return text.String()
}

// hasFields checks for the fields that are promised; there may be more.
func hasFields(t *testing.T, value any, names string) {
	t.Helper()
	fields, _ := value.(object)
	for name := range strings.FieldsSeq(names) {
		if _, ok := fields[name]; !ok {
			t.Fatalf("no field %q among %q", name, slices.Sorted(maps.Keys(fields)))
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	testkit.NoError(t, err)
	return string(data)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	testkit.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}
