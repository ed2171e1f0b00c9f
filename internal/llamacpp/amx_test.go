package llamacpp

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// tileProgram fills in a tile configuration on the stack, as ggml does. Its ldtilecfg is
// a macro that prints the instruction's 64 bytes and exits, so it runs without AMX.
const tileProgram = `
#include <immintrin.h>

asm(R"(
.macro ldtilecfg config:vararg
	lea \config, %rsi
	mov $1, %eax; mov $1, %edi; mov $64, %edx; syscall # write
	mov $60, %eax; mov $0, %edi; syscall               # exit
.endm
)");

int main() {
	alignas(64) unsigned char config[64];
	for (int i = 0; i < 64; i++) config[i] = i + 1;
	_tile_loadconfig(config);
	return 1;
}
`

// recordingCMake fails once it has the flags, which ends the build.
const recordingCMake = `#!/bin/sh
printf %s "$CXXFLAGS" >"$(dirname "$0")/flags"
exit 1
`

func TestEveryBuildKeepsTheShapesOfAMXTiles(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the check is written for Linux on x86-64")
	}
	macros, err := exec.CommandContext(t.Context(), "c++", "-mamx-tile", "-dM", "-E", "-xc++", os.DevNull).Output()
	if err != nil || bytes.Contains(macros, []byte("__clang__")) {
		t.Skip("only GCC drops the shapes, and c++ is not a GCC that knows AMX")
	}
	want := make([]byte, 64)
	for i := range want {
		want[i] = byte(i + 1)
	}
	for _, build := range []string{"libraries", "server"} {
		t.Run(build, func(t *testing.T) {
			program := filepath.Join(t.TempDir(), "tiles")
			// A shell reads the flags, as it does in the commands that cmake writes.
			compile := exec.CommandContext(t.Context(), "sh", "-c", "c++ "+compilerFlags(t, build)+` -O3 -mamx-tile -xc++ - -o "$0"`, program)
			compile.Stdin = strings.NewReader(tileProgram)
			if log, err := compile.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, log)
			}
			loaded, err := exec.CommandContext(t.Context(), program).Output()
			testkit.NoError(t, err)
			testkit.Equal(t, loaded, want)
		})
	}
}

// compilerFlags returns the CXXFLAGS with which build-llama.sh configures a build.
func compilerFlags(t *testing.T, build string) string {
	t.Helper()
	const script = "../../third_party/build-llama.sh"
	// Go's cache of results notices only the files that this process looks at.
	for _, input := range []string{script, "../../third_party/amx-fix.h"} {
		_, _ = os.Stat(input)
	}
	folder := t.TempDir()
	testkit.NoError(t, os.WriteFile(filepath.Join(folder, "cmake"), []byte(recordingCMake), 0o777))
	cmd := exec.CommandContext(t.Context(), script, build, filepath.Join(folder, "prefix"))
	cmd.Env = []string{"PATH=" + folder + ":" + os.Getenv("PATH"), "LLAMA_SOURCE=" + folder}
	log, _ := cmd.CombinedOutput()
	flags, err := os.ReadFile(filepath.Join(folder, "flags"))
	if err != nil {
		t.Fatalf("cmake never ran: %v\n%s", err, log)
	}
	return string(flags)
}
