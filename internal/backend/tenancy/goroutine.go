package tenancy

import (
	"runtime"
	"strings"
)

// goroutine returns the caller's id, which the runtime tells only at the head of a stack trace: "goroutine 7 [running]:".
func goroutine() string {
	var head [40]byte
	return strings.Fields(string(head[:runtime.Stack(head[:], false)]))[1]
}
