// Command release holds the steps of a release that need no network, so that they can be run and tested anywhere.
// Run it in the project's root:
//
//	release build TAG FOLDER                  binaries, archives and checksums.txt
//	release pin TAG FOLDER OWNER/REPO IMAGE   point action.yml and the launcher at them
//
// With Dockerfile as the IMAGE, the container action goes on building itself.
package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
)

var tagPattern = regexp.MustCompile(`^(v\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?|edge-\d+\.\d+)$`)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) > 1 && !tagPattern.MatchString(args[1]):
		return fmt.Errorf("%q is not a tag such as v1.2.3 or edge-12.1", args[1])
	case len(args) == 3 && args[0] == "build":
		return build(args[1], args[2])
	case len(args) == 5 && args[0] == "pin":
		return pin(args[1], args[2], args[3], args[4])
	}
	return errors.New("usage: release build TAG FOLDER, or release pin TAG FOLDER OWNER/REPO IMAGE@sha256:DIGEST")
}
