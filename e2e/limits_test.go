//go:build linux

package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// cost is what one run of the binary took. Processor time suffers less from a busy machine than wall time.
type cost struct {
	cpu     time.Duration
	peakMiB int64
}

func (r *rig) measure() (o outcome, c cost) {
	o = r.observe(func(stdout, _ *bytes.Buffer) int {
		command := r.command("action")
		command.Stdout = stdout
		c.peakMiB = githubtest.RunForPeakMemory(command) >> 20
		usage := command.ProcessState.SysUsage().(*syscall.Rusage)
		c.cpu = time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		return command.ProcessState.ExitCode()
	})
	return o, c
}

func zipBomb() []byte {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	member, _ := writer.Create("agent_output.json")
	for range 100 {
		_, _ = member.Write(bytes.Repeat([]byte(" "), 1<<20))
	}
	_ = writer.Close()
	return archive.Bytes()
}

func aliasBomb() string {
	lines := []string{"env:", "  a0: &a0 [x, x, x, x, x, x, x, x, x]"}
	for i := 1; i < 12; i++ {
		lines = append(lines, fmt.Sprintf("  a%d: &a%d [%s]", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9)))
	}
	return strings.Join(append(lines, "add-labels: {item-schema: {enum: *a11}}"), "\n")
}

func TestLimitsAreRefusedByNameQuickly(t *testing.T) {
	for name, c := range map[string]struct {
		policy, proposals, want string
		artifact                []byte
	}{
		"large policy":  {policy: "add-comment:\n#" + strings.Repeat("x", 1<<20), want: "1 MiB for a policy"},
		"alias bomb":    {policy: aliasBomb(), want: "YAML aliases"},
		"alias loop":    {policy: "add-labels: {item-schema: &a {not: *a}}", want: "64 levels"},
		"deep policy":   {policy: "add-labels: {item-schema: " + strings.Repeat("[", 500_000), want: "depth"},
		"large file":    {proposals: strings.Repeat(" ", 40<<20), want: "32 MiB"},
		"many":          {proposals: "[" + strings.Repeat(`{"type":"noop"},`, 5000) + "{}]", want: "5,000 proposals"},
		"many values":   {proposals: "[" + strings.Repeat("0,", 15<<20) + "0]", want: "JSON values"},
		"deep":          {proposals: strings.Repeat("[", 1<<20), want: "64 levels"},
		"long field":    {proposals: `{"type":"add_comment","body":"` + strings.Repeat("x", 2<<20) + `"}`, want: "1 MiB for one field"},
		"huge exponent": {proposals: `{"type":"add_comment","body":"x","comment_id":1e9999999}`, want: "a number is over the limit"},
		"long number": {proposals: `{"type":"add_comment","body":"x","item_number":` + strings.Repeat("9", 1<<20) + `}`,
			want: "a number is over the limit"},
		"zip bomb": {artifact: zipBomb(), want: "32 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t, "add-comment:")
			tr.save()
			for file, content := range map[string]string{"policy.yml": c.policy, "agent_output.json": c.proposals} {
				if content != "" && tr.write(file, content) != nil {
					t.Fatal("can't write", file)
				}
			}
			if c.artifact != nil {
				tr.env["INPUT_AGENT-OUTPUT"] = ""
				tr.github.AddArtifact(githubtest.Artifact{Name: "agent", Content: c.artifact})
			}
			o, cost := tr.measure()
			for tries := 1; cost.cpu > time.Second && tries < 3; tries++ {
				o, cost = tr.measure()
			}
			if o.code == 0 || !strings.Contains(o.stdout, c.want) || len(o.writes()) > 0 || cost.cpu > time.Second || cost.peakMiB > 200 {
				t.Errorf("exit status %d, %+v\n%.500s", o.code, cost, o.stdout)
			}
		})
	}
}

func TestInputWithinTheLimitsTakesMemoryInProportion(t *testing.T) {
	mentions := make([]map[string]any, 8)
	for i := range mentions {
		mentions[i] = map[string]any{"type": "add_comment", "body": fmt.Sprint(i, strings.Repeat(" @a", 340_000))}
	}
	finding := func(key string, count int) []map[string]any {
		return []map[string]any{{"type": "finding", "places": map[string]any{key: slices.Repeat([]string{"@a"}, count)}}}
	}
	for name, c := range map[string]struct {
		items   []map[string]any
		want    string
		mostMiB int64
	}{
		"many comments": {comments(5000), "5000 previewed", 110},
		"large texts":   {mentions, "8 previewed", 450},
		"many texts":    {finding("a", 50_000), "further fields, a mention was made inert 49900 times", 100},
		"long key":      {finding(strings.Repeat("k", 100_000), 20_000), "over the limit of 512 bytes", 60},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t, "{staged: true, add-comment: {max: -1}, custom: {finding: {schema: {properties: {places: true}}}}}",
				c.items...)
			tr.save()
			if o, cost := tr.measure(); !strings.Contains(o.stdout, c.want) || cost.peakMiB > c.mostMiB {
				t.Errorf("exit status %d, %+v\n%.500s", o.code, cost, o.stdout)
			}
		})
	}
}
