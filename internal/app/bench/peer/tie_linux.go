package peer

import (
	"os/exec"
	"syscall"
)

// tieToParent has the kernel kill the server when this process ends, however it does.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
