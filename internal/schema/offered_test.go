package schema

import (
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

func TestEachUsableFieldExists(t *testing.T) {
	for name := range usable {
		typeName, field, _ := strings.Cut(name, ".")
		if !slices.ContainsFunc(output.All(), func(d *output.Definition) bool {
			hasField := slices.ContainsFunc(d.Fields().Keys, func(key shape.Key) bool { return key.Name == field })
			return hasField && (typeName == "*" || typeName == d.Name)
		}) {
			t.Errorf("no type has the field %s", name)
		}
	}
}
