package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/pktline"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// serveGit speaks the receiving side of git's smart HTTP protocol: see gitprotocol-pack(5).
// It needs no pack, since it reads the commits from the repository that pushes them.
func (r *Recorder) serveGit(ctx context.Context, c *call) error {
	name, advertises := strings.CutSuffix(strings.TrimPrefix(c.request.URL.Path, gitPrefix), "/info/refs")
	name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, "/git-receive-pack"), "/"), ".git")
	var err error
	if c.repo, err = plan.ParseRepo(name); err != nil {
		return errNotFound
	}
	c.github.Header = http.Header{"Authorization": {*r.authorization.Load()}}

	// An agent in a container has its checkout at another path than the recorder does.
	// Any user of the machine can name a folder, and GitHub's runners tell git to trust everyone's, so that trust is taken back.
	named := r.store.Repository(c.request.Header.Get(gitDirHeader))
	gitDir, err := named.Git(ctx, "-c", "safe.directory=", "rev-parse", "--absolute-git-dir")
	if err != nil {
		gitDir, err = r.store.Repository(r.store.WorkTree).Git(ctx, "rev-parse", "--absolute-git-dir")
	}
	if err != nil {
		// Git shows a plain text, and no JSON.
		http.Error(c.w, "safe-outputs can't read the repository that you push from. Start it with --work-tree or --agent-user.\n"+
			r.failureOf(err).message, http.StatusBadRequest)
		return nil
	}
	if advertises {
		return c.advertise(ctx, r.store, gitDir)
	}
	return r.receive(ctx, c, gitDir)
}

// sendPackets answers with groups of lines, each ended by a flush.
func (c *call) sendPackets(kind string, groups ...[]string) {
	c.w.Header().Set("Content-Type", "application/x-git-receive-pack-"+kind)
	out := pktline.NewEncoder(c.w)
	for _, lines := range groups {
		_, _ = out.EncodeString(lines...), out.Flush() // git may have gone
	}
}

// advertise shows git the branches as it last fetched or pushed them, so that it checks for a fast-forward as usual.
// It also claims to have every local commit, which leaves the pack empty.
func (c *call) advertise(ctx context.Context, proposals *store.Store, gitDir string) error {
	refs, err := proposals.Repository(gitDir).Git(ctx, "show-ref", "--head")
	if err != nil {
		return err
	}
	remote := "refs/remotes/" + c.request.Header.Get(gitRemoteHeader) + "/"
	var lines []string
	capabilities := "\x00report-status delete-refs ofs-delta atomic push-options"
	for line := range strings.Lines(refs) {
		commit, ref, _ := strings.Cut(strings.TrimSpace(line), " ")
		name := ".have"
		if branch, tracks := strings.CutPrefix(ref, remote); tracks && branch != "HEAD" {
			name = "refs/heads/" + branch
		}
		lines = append(lines, commit+" "+name+capabilities+"\n")
		capabilities = ""
	}
	c.sendPackets("advertisement", []string{"# service=git-receive-pack\n"}, lines)
	return nil
}

// receive judges each ref of a push by itself, and reports on each. Push options mean nothing to the writer, and are dropped.
func (r *Recorder) receive(ctx context.Context, c *call, gitDir string) error {
	var commands [][]string
	atomic := false
	packets := pktline.NewScanner(c.request.Body)
	for packets.Scan() && len(packets.Bytes()) > 0 {
		line, capabilities, _ := strings.Cut(string(packets.Bytes()), "\x00")
		atomic = atomic || slices.Contains(strings.Fields(capabilities), "atomic")
		if command := strings.Fields(line); len(command) == 3 {
			commands = append(commands, command)
		}
	}
	if _, err := io.Copy(io.Discard, c.request.Body); errors.Join(packets.Err(), err) != nil {
		return failure{http.StatusBadRequest, "The push can't be read."}
	}

	report := []string{"unpack ok\n"}
	for _, command := range commands {
		p := push{Push: store.Push{Repo: c.repo, GitDir: gitDir, Tip: command[1]}, ref: command[2], known: command[0] != noCommit}
		p.tied = atomic && len(commands) > 1
		if err := r.recordPush(ctx, c, p); err != nil {
			const longest = 900 // git shows it on one line
			reason := strings.Join(strings.Fields(r.failureOf(err).message), " ")
			report = append(report, fmt.Sprintf("ng %s %.*s\n", p.ref, longest, reason))
		} else {
			report = append(report, "ok "+p.ref+"\n")
		}
	}
	c.sendPackets("result", report)
	return nil
}

// serveDiff answers "gh pr diff" for a proposed pull request.
func (c *call) serveDiff(ctx context.Context, p *proposal) error {
	push, err := c.recorder.store.Push(p.Branch)
	if err != nil || push == nil {
		return errors.Join(err, errNotFound)
	}
	diff, err := c.recorder.store.Repository(push.GitDir).Git(ctx, "diff-tree", "--patch", push.Base, push.Tip)
	if err == nil {
		c.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(c.w, diff+"\n") // the agent may have gone
	}
	return err
}
