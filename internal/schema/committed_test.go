package schema

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/report"
)

var update = flag.Bool("update", false, "rewrite schema/policy.schema.json")

func TestCommittedSchemaIsFresh(t *testing.T) {
	const path = "../../schema/policy.schema.json"
	want := must(report.JSON(PolicyFile()))
	if *update {
		if err := os.WriteFile(path, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(must(os.ReadFile(path)), want) {
		t.Error("the schema is out of date. Run: go test ./internal/schema -update")
	}
}
