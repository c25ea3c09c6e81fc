package e2e

import (
	"context"
	"strings"
)

func init() {
	scriptCommands["approve"], scriptCommands["next-day"] = (*script).approve, (*script).nextDay
}

// approve passes the last run's digest on to the next ones.
func (s *script) approve([]string) {
	digest := s.last.outputs["plan_digest"]
	if !strings.HasPrefix(digest, "sha256:") {
		s.Fatalf("plan_digest is %q", digest)
	}
	s.Setenv("INPUT_EXPECT-DIGEST", digest)
}

// nextDay moves on the clock that exits-fast runs by.
func (s *script) nextDay([]string) {
	s.Check(s.github.Clock.SleepUntil(context.Background(), s.github.Clock.Now().AddDate(0, 0, 1)))
}
