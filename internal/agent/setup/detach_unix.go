//go:build unix

package setup

import (
	"os/exec"
	"syscall"
)

// detach keeps the signals of the step's terminal and process group from the command.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
