package store

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Repository is one of the agent's git repositories. Nothing here writes to it: not to its files, its index, its objects or its refs.
type Repository struct {
	store   *Store
	folder  string
	environ []string
	// user runs git, if it is set. A repository's configuration can name any program, so it must not get more rights than its owner has.
	user string
}

// Repository is the one that holds the folder, which may be a checkout or a git directory.
func (s *Store) Repository(folder string) Repository {
	return Repository{store: s, folder: folder, environ: s.Environ, user: s.AgentUser}
}

func (r Repository) with(variables ...string) Repository {
	r.environ = slices.Concat(r.environ, variables)
	return r
}

// Git runs a command that only reads, and gives what it printed without the last line's end.
func (r Repository) Git(ctx context.Context, args ...string) (string, error) {
	return r.feed(ctx, "", args...)
}

func (r Repository) feed(ctx context.Context, input string, args ...string) (string, error) {
	output, err := r.output(ctx, input, args...)
	return strings.TrimSuffix(output, "\n"), err
}

// output is what git prints, byte for byte.
func (r Repository) output(ctx context.Context, input string, args ...string) (string, error) {
	command := r.command(ctx, args)
	var complaint bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s failed: %s", args[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return string(output), nil
}

// settings override those of the user's that would change what git prints, or start a program.
var settings = []string{
	"-c", "core.splitIndex=false", "-c", "core.quotePath=false", "-c", "i18n.commitEncoding=UTF-8", "-c", "core.fsmonitor=",
	"-c", "log.showSignature=false",
}

// prepareSudo must come before the agent, which may be able to write to a folder on the PATH.
func (s *Store) prepareSudo() (err error) {
	if s.sudo, err = exec.LookPath("sudo"); err != nil && s.Delivers() {
		return fmt.Errorf("with agent-user, a push is read through sudo: %w", err)
	}
	s.WorkTree, err = filepath.Abs(s.WorkTree)
	return err
}

func (r Repository) command(ctx context.Context, args []string) *exec.Cmd {
	args = slices.Concat([]string{"-C", r.folder}, settings, args)
	if r.user == "" {
		command := exec.CommandContext(ctx, "git", args...)
		command.Env = r.environ
		return command
	}
	// A later step of the job may push from a checkout that isn't the agent's.
	args = append([]string{"-n", "-H", "--user=" + r.user, "git", "-c", "safe.directory=*"}, args...)
	command := exec.CommandContext(ctx, r.store.sudo, args...)
	// Any process of that user could enter this one's folder through git's, whatever the folders above it allow.
	command.Dir = "/"
	// The other variables may hold tokens.
	command.Env = slices.DeleteFunc(slices.Clone(r.environ), func(variable string) bool { return !strings.HasPrefix(variable, "PATH=") })
	return command
}

// paths runs a command that lists paths with -z.
func (r Repository) paths(ctx context.Context, args ...string) ([]string, error) {
	output, err := r.Git(ctx, args...)
	return strings.FieldsFunc(output, func(char rune) bool { return char == 0 }), err
}

// base is the newest commit under tip that GitHub has. Without remote branches to tell, it is the one at the start.
func (r Repository) base(ctx context.Context, tip string, n notes, onGitHub ...string) (string, error) {
	remote, err := r.Git(ctx, "for-each-ref", "--format=%(objectname)", "refs/remotes")
	if err != nil || remote == "" && n.Start != "" {
		return n.Start, err
	}
	// A pull request's head is often fetched by its number, which leaves no remote branch.
	revisions := []string{tip, "^FETCH_HEAD"}
	bases := map[string]string{}
	for _, push := range n.Pushes {
		if push != nil {
			bases[push.Tip] = push.Base
		}
	}
	for _, commit := range append(strings.Fields(remote), onGitHub...) {
		revisions = append(revisions, "^"+cmp.Or(bases[commit], commit))
	}
	local, err := r.feed(ctx, strings.Join(revisions, "\n")+"\n", "rev-list", "--ignore-missing", "--first-parent", "--parents", "--stdin")
	if err != nil || local == "" {
		return tip, err
	}
	if oldest := strings.Fields(local[strings.LastIndex(local, "\n")+1:]); len(oldest) > 1 {
		return oldest[1], nil
	} else if n.Start == "" {
		return "", fmt.Errorf("the commit %.12s shares no history with a branch that was fetched from GitHub", tip)
	}
	return n.Start, nil
}
