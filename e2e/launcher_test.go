package e2e

import (
	"os"
	"reflect"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestLauncherHasTheContainersInterface(t *testing.T) {
	var container, launcher struct{ Inputs, Outputs map[string]map[string]string }
	for path, action := range map[string]any{"../action.yml": &container, "../node/action.yml": &launcher} {
		content, err := os.ReadFile(path)
		if err == nil {
			err = yaml.Unmarshal(content, action)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if launcher.Inputs["binary"] == nil {
		t.Error("node/action.yml has no binary input")
	}
	delete(launcher.Inputs, "binary")
	if !reflect.DeepEqual(container, launcher) {
		t.Error("the inputs or outputs of node/action.yml differ from those of action.yml. Copy them over")
	}
}
