// Package llamacpp is a thin binding to llama.cpp and ggml, and with its kernels
// the module's only cgo. llama.cpp aborts the process on many bad arguments, so every
// function here checks in Go before it calls.
//
// The headers and libraries are found through CGO_CPPFLAGS and CGO_LDFLAGS,
// which "make env" prints.
package llamacpp

/*
#cgo CXXFLAGS: -std=c++17
#cgo LDFLAGS: -lllama -lggml -lggml-base -ldl
#include "guard.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"unsafe"
)

// initialize must precede every other C call.
var initialize = sync.OnceFunc(func() {
	// Otherwise a failed assertion first forks a debugger.
	_ = os.Setenv("GGML_NO_BACKTRACE", "1")
	C.sb_initialize()
})

// cText returns a text in Go's memory, for a C function that does not keep it.
func cText(text string) *C.char { return (*C.char)(unsafe.Pointer(unsafe.StringData(text + "\x00"))) }

// explain returns an error of what failed, with the reasons that llama.cpp logged.
func explain(what string) error {
	logged := C.sb_take_errors()
	defer C.free(unsafe.Pointer(logged))
	reasons := strings.TrimSpace(C.GoString(logged))
	if reasons == "" {
		return errors.New(what)
	}
	return fmt.Errorf("%s: %s", what, strings.ReplaceAll(reasons, "\n", "; "))
}

// Version names the loaded library by ggml's version and llama.cpp's commit.
func Version() string {
	return fmt.Sprintf("%s (ggml %s)", C.GoString(C.ggml_commit()), C.GoString(C.ggml_version()))
}

// CheckLibrary fails if the loaded library is not the one whose headers we were
// compiled against. Parameter structs pass by value and change between builds.
func CheckLibrary() error {
	built, loaded := C.GoString(C.sb_header_commit()), C.GoString(C.ggml_commit())
	if built != "" && built != loaded {
		return fmt.Errorf("compiled against llama.cpp %s, but %s was loaded: run make again", built, loaded)
	}
	return nil
}
