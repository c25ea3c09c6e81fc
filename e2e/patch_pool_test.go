package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
)

func init() {
	scriptCommands["patch-pool"] = func(s *script, args []string) { s.pooled = args[0] == "on" }
}

// hideSparePatches moves away the patches of a pool that the proposals don't name, and returns the function that puts them back.
func (s *script) hideSparePatches() func() {
	proposed := s.read("agent_output.json")
	var named []string
	for _, match := range regexp.MustCompile(`"branch": ?"([^"]*)"`).FindAllStringSubmatch(proposed, -1) {
		named = append(named, match[1])
	}
	// A push may leave out the branch, which is then that of the stock pull request.
	if strings.Count(proposed, "push_to_pull_request_branch")+strings.Count(proposed, `"create_pull_request"`) > len(named) {
		named = append(named, "faster-parser")
	}
	spare := slices.DeleteFunc(ghaw.ChangeFiles(os.DirFS(s.folder)), func(name string) bool {
		patch := []string{strings.Replace(name, ".bundle", ".patch", 1)}
		return !s.pooled || slices.ContainsFunc(named, func(branch string) bool { return ghaw.Claim{Branch: branch}.Index(patch) >= 0 })
	})
	for _, name := range spare {
		s.Check(os.Rename(s.path(name), s.path(name+".spare")))
	}
	return func() {
		for _, name := range spare {
			s.Check(os.Rename(s.path(name+".spare"), s.path(name)))
		}
	}
}
