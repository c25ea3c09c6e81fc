package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func readProjectFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(projectRoot, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// tableOf gives the code spans in each row of the section of a page that starts with heading.
func tableOf(t *testing.T, page, heading string) [][]string {
	t.Helper()
	_, section, _ := strings.Cut(readProjectFile(t, page), heading)
	section, _, _ = strings.Cut(section, "\n## ")
	var rows [][]string
	for line := range strings.Lines(section) {
		var spans []string
		for _, span := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(line, -1) {
			spans = append(spans, span[1])
		}
		if strings.HasPrefix(line, "|") && spans != nil {
			rows = append(rows, spans)
		}
	}
	if len(rows) < 5 {
		t.Fatalf("%s has no table under %q", page, heading)
	}
	return rows
}

func TestTheTrustedCoreIsSmall(t *testing.T) {
	lines := 0
	for _, row := range tableOf(t, "docs/architecture.md", "## The trusted core") {
		for _, file := range row[1:] {
			lines += strings.Count(readProjectFile(t, row[0]+"/"+file), "\n")
		}
	}
	t.Logf("%d lines", lines)
	if lines > 4000 {
		t.Error("it is over 4,000 lines")
	}
}

func TestTheTraceNamesRealFunctions(t *testing.T) {
	for _, row := range tableOf(t, "docs/architecture.md", "## One proposal, traced") {
		if !regexp.MustCompile(`(?m)^func (\([^)]*\) )?` + row[1] + `\(`).MatchString(readProjectFile(t, row[0])) {
			t.Errorf("%s has no function %s", row[0], row[1])
		}
	}
}

func TestEachSecurityClaimNamesARealTest(t *testing.T) {
	var source strings.Builder
	for _, pattern := range []string{"e2e/*_test.go", "internal/*/*_test.go", "pkg/*/*_test.go"} {
		names, _ := fs.Glob(os.DirFS(projectRoot), pattern)
		for _, name := range names {
			source.WriteString(readProjectFile(t, name))
		}
	}
	_, table, _ := strings.Cut(readProjectFile(t, "SECURITY.md"), "| Threat | Defence | Tests |\n|---|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	for row := range strings.SplitSeq(table, "\n") {
		cells := strings.Split(strings.Trim(row, "| "), " | ")
		for name := range strings.SplitSeq(strings.ReplaceAll(cells[len(cells)-1], "`", ""), ", ") {
			if !strings.Contains(source.String(), "func "+name+"(t *testing.T)") {
				readProjectFile(t, "testdata/script/"+name+".txtar")
			}
		}
	}
}
