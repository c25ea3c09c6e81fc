// Command safe-outputs checks an agent's proposed writes against a policy, then previews or applies them.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/safeoutputs/safe-outputs/internal/cli"
	"github.com/safeoutputs/safe-outputs/internal/clock"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

func main() {
	// A reader that leaves, as head does, must not end a job between two writes. Unlike Ignore, this doesn't pass on to children.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := cli.Run(ctx, &cli.Process{Env: runner.NewEnv(os.Environ()), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Clock: clock.System{}}, os.Args[1:])
	stop()
	os.Exit(code)
}
