package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// needsFiles checks the arguments of a command that works on files of one kind.
func needsFiles(kind string) cobra.PositionalArgs {
	return withAdvice(cobra.MinimumNArgs(1), "name at least one "+kind+", or a folder of them")
}

// withAdvice says what to give when check fails, where cobra would only count the arguments.
func withAdvice(check cobra.PositionalArgs, advice string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if check(command, args) != nil {
			return fmt.Errorf("%s. See %s --help", advice, command.CommandPath())
		}
		return nil
	}
}

// findFiles gives the files that arguments name. A folder stands for its files that fit the first pattern that any does.
// Wildcards are expanded here too, since the shells of Windows leave that to the program.
func findFiles(args []string, inFolder ...string) ([]string, error) {
	var files []string
	for _, arg := range args {
		paths := []string{arg}
		if _, err := os.Stat(arg); err != nil && arg != "-" {
			paths, _ = filepath.Glob(arg)
			if len(paths) == 0 {
				return nil, fmt.Errorf("there is no file or folder at %s", arg)
			}
		}
		for _, path := range paths {
			if info, err := os.Stat(path); err != nil || !info.IsDir() {
				files = append(files, path)
			} else if inside := filesIn(path, inFolder); len(inside) > 0 {
				files = append(files, inside...)
			} else {
				return nil, fmt.Errorf("the folder %s holds no %s", path, inFolder[0])
			}
		}
	}
	return files, nil
}

func filesIn(folder string, patterns []string) []string {
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are ours
		for i, name := range names {
			names[i] = filepath.Join(folder, name)
		}
		if len(names) > 0 {
			return names
		}
	}
	return nil
}
