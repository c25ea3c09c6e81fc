// Package compile builds the program as it is shipped.
package compile

import (
	"fmt"
	"os"
	"os/exec"
)

const module = "github.com/safeoutputs/safe-outputs"

// Binary builds the program at path, as the Dockerfile does. env may set GOOS and GOARCH.
func Binary(path, version string, env ...string) error {
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false",
		"-ldflags=-s -w -X "+module+"/internal/cli.release="+version, "-o", path, module+"/cmd/safe-outputs")
	build.Env = append(append(os.Environ(), "CGO_ENABLED=0"), env...)
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", path, err, out)
	}
	return nil
}
