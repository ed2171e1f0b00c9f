package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// faultyLibrary stands in for llama_decode in a trial, and there does what the variable FAULT says.
const faultyLibrary = `
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <new>
#include <string>
#include <thread>
#include <dlfcn.h>
#include <llama.h>

static bool given(const char *argument) {
	std::ifstream file("/proc/self/cmdline");
	return std::string(std::istreambuf_iterator<char>(file), {}).find(argument) != std::string::npos;
}

static void illegal() {
#ifdef __x86_64__
	asm volatile("ud2");
#else
	asm volatile(".inst 0");
#endif
}

int32_t llama_decode(llama_context *context, llama_batch batch) {
	std::string fault = given("try-model") ? getenv("FAULT") : "";
	if (fault == "illegal") illegal();
	if (fault == "illegal-on-a-worker") std::thread(illegal).join();
	if (fault == "illegal-in-a-tile" && batch.n_tokens >= 16) illegal();
	if (fault == "abort") abort();
	if (fault == "in-our-kernels" && !given("\"llama\"")) illegal();
	if (fault == "killed") raise(SIGKILL);
	if (fault == "hung-up") raise(SIGHUP);
	if (fault == "interrupted") raise(SIGINT), std::this_thread::sleep_for(std::chrono::seconds(1));
	if (fault == "no-memory") throw std::bad_alloc();
	if (fault == "exclusive-gpu" && strcmp(getenv("CUDA_VISIBLE_DEVICES"), "0") == 0) abort();
	return reinterpret_cast<decltype(&llama_decode)>(dlsym(RTLD_NEXT, "llama_decode"))(context, batch);
}
`

func TestATrialBlamesTheFileOnlyForItsOwnFaults(t *testing.T) {
	t.Parallel()
	model, library := tinyModel(t), filepath.Join(t.TempDir(), "faulty.so")
	compile := newUser(t).command("sh", "-c", "c++ "+os.Getenv("CGO_CPPFLAGS")+` -shared -fPIC -pthread -xc++ - -ldl -o "$0"`, library)
	compile.Stdin = strings.NewReader(faultyLibrary)
	if log, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	score := func(u *user, fault string, code int, flags ...string) string {
		u.env = append(environment(u.home), "LD_PRELOAD="+library, "FAULT="+fault, "CUDA_VISIBLE_DEVICES=0")
		_, stderr := u.run(code, "1 + 1", on(model, "score --label A --gpu-layers 0", flags...)...)
		return stderr
	}
	for fault, want := range map[string]struct {
		code int
		text string
	}{
		"illegal":             {exitFailed, "this build does not fit this CPU"},
		"illegal-on-a-worker": {exitFailed, "this build does not fit this CPU"},
		"illegal-in-a-tile":   {exitFailed, `Rebuild on this machine with "make"`},
		"abort":               {exitBadInput, "the file is probably malformed"},
		"killed":              {exitFailed, "for lack of memory"},
		"no-memory":           {exitFailed, "ran out of memory"},
		"hung-up":             {exitFailed, "was cut short"},
		"interrupted":         {exitFailed, "was cut short"},
		"exclusive-gpu":       {0, ""},
	} {
		t.Run(fault, func(t *testing.T) { testkit.Contains(t, score(newUser(t), fault, want.code), want.text) })
	}

	t.Run("a pass holds only for its kernels", func(t *testing.T) {
		if slices.ContainsFunc(llama.Devices(), func(d llama.Device) bool { return d.GPU }) {
			t.Skip("beside a GPU every trial is on llama.cpp's kernels")
		}
		u := newUser(t)
		score(u, "in-our-kernels", 0, "--kernels", "llama")
		score(u, "abort", 0, "--kernels", "llama")
		testkit.Contains(t, score(u, "in-our-kernels", exitFailed), "use --kernels llama")
	})
}
