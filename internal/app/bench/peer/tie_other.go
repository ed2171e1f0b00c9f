//go:build !linux

package peer

import "os/exec"

// Only Linux can kill a child when its parent dies. Elsewhere that is left to the server's Close.
func tieToParent(*exec.Cmd) {}
