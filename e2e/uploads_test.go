package e2e

import (
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

func TestUploadsAreKeptAsLongAsThePolicyAndTheRepositorySay(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		if s.name != "upload_artifact" {
			return
		}
		for variable, want := range map[string]time.Duration{
			"UNRELATED": 7, "GITHUB_RETENTION_DAYS": 3, "GH_AW_DEFAULT_ARTIFACT_RETENTION_DAYS": 3,
		} {
			tr := s.setUp(t)
			tr.keys(s.definition)["retention-days"], tr.env[variable] = 7, "3"
			tr.mustPass(tr.run())
			tr.github.Inspect(func(state *githubtest.State) {
				const day = 24 * time.Hour
				if kept := state.Artifacts[0].ExpiresAt.Sub(state.Artifacts[0].CreatedAt).Round(day) / day; kept != want {
					t.Errorf("with %s it is kept for %d days, want %d", variable, kept, want)
				}
			})
		}
	})
}
