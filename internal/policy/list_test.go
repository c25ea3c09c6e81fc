package policy_test

import (
	"encoding/json"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/policy"
)

func TestABrakeListLoadsWholeOrNotAtAll(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	}
	rapid.Check(t, func(t *rapid.T) {
		labels := rapid.SliceOfN(rapid.StringMatching(`[a-zé]([a-z :/*]{0,8}[a-z])?`), 0, 4).Draw(t, "labels")
		separator := rapid.SampledFrom([]string{",", " , ", "\n", "\r\n", ",\n"}).Draw(t, "separator")
		asJSON, _ := json.Marshal(append([]string{}, labels...))
		for _, text := range []string{strings.Join(labels, separator), strings.Join(labels, separator) + separator, string(asJSON)} {
			loaded, err := load(policy.Loader{Env: map[string]string{"STOP": text}}, "p.yml", "stop-labels: ${{ env.STOP }}")
			if len(labels) == 0 && text != "[]" {
				if err == nil {
					t.Fatalf("%q loads", text)
				}
			} else if err != nil || !slices.Equal(loaded.StopLabels, labels) {
				t.Fatalf("%q gives %v, %v", text, loaded, err)
			}
		}
	})
}
