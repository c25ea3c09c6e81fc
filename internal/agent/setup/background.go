// Package setup keeps the recorder running from one step of a job to the job's end, and leads the steps between to it.
package setup

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"
)

// ErrNotRunning means that the recorder ended before it was asked to.
var ErrNotRunning = errors.New("the recorder stopped before the job did, so later writes were not recorded")

// Start runs a recorder that outlives this process, and gives the variables that it prints once it is ready.
func Start(recorder *exec.Cmd, logPath string) (map[string]string, error) {
	log, err := os.Create(logPath)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }() // the recorder has its own handle
	// The runner ends a step's processes if they keep the step's own streams open.
	recorder.Stderr = log
	output, err := recorder.StdoutPipe()
	if err != nil {
		return nil, err
	}
	detach(recorder)
	if err := recorder.Start(); err != nil {
		return nil, fmt.Errorf("the recorder can't be started: %w", err)
	}
	variables := map[string]string{}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		name, value, more := strings.Cut(lines.Text(), "=")
		if !more {
			return variables, nil
		}
		variables[name] = value
	}
	status := recorder.Wait()
	said, _ := os.ReadFile(logPath) // without it, the status must do
	return nil, fmt.Errorf("the recorder ended at once (%w): %s", status, strings.TrimSpace(string(said)))
}

// Serve calls serve with a context that ends when Stop is called on the socket.
// A socket tells the end of a process on every system, which a process ID doesn't in a container that reaps no orphans.
func Serve(ctx context.Context, socket string, serve func(context.Context) error) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	waiting := make(chan net.Conn, 1)
	go func() {
		caller, _ := listener.Accept() // nil once the listener is closed
		waiting <- caller
		cancel()
	}()
	err = errors.Join(serve(ctx), listener.Close())
	if caller := <-waiting; caller != nil {
		err = errors.Join(err, caller.Close())
	}
	return err
}

// patience is far more than the recorder gives to calls that are under way.
const patience = 30 * time.Second

// Stop ends the recorder that serves the socket, and waits until it has finished.
func Stop(socket string) error {
	recorder, err := net.Dial("unix", socket)
	if err != nil {
		return ErrNotRunning
	}
	err = recorder.SetDeadline(time.Now().Add(patience))
	if err == nil {
		_, err = io.Copy(io.Discard, recorder)
	}
	if err = errors.Join(err, recorder.Close()); err != nil {
		return fmt.Errorf("the recorder didn't stop: %w", err)
	}
	return nil
}
