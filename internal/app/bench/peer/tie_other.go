//go:build !linux

package peer

import "os/exec"

// Only Linux can kill a child when its parent dies. Elsewhere that is left to [Server.Close].
func tieToParent(*exec.Cmd) {}
