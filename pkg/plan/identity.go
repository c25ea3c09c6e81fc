package plan

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

var idPattern = lazy.Regexp(`^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$`)

// identify sets the name under which the job signs what it posts, and finds what it posted before.
func (d *describer) identify() error {
	workflow := &d.run.Workflow
	if d.ID == "" {
		workflow.ID = cmp.Or(workflow.ID, d.defaultID())
		return nil
	}
	if !idPattern().MatchString(d.ID) {
		return fmt.Errorf("id is %q. Use at most 100 letters, digits, dots, dashes and underscores, such as security-review", d.ID)
	}
	workflow.ID = d.ID
	if workflow.CallerID != "" {
		// A caller's marker outranks the workflow's, so it must tell the agents apart too.
		workflow.CallerID += "/" + d.ID
	}
	return nil
}

// defaultID tells apart the agents of one workflow file by their artifacts.
func (d *describer) defaultID() string {
	workflowFile, _, _ := strings.Cut(d.run.WorkflowRef, "@")
	file := path.Base(cmp.Or(workflowFile, filepath.ToSlash(d.PolicyFile), "safe-outputs"))
	id := strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), ".lock")
	if name := cmp.Or(d.ArtifactName, artifact.DefaultName); name != artifact.DefaultName {
		id += "--" + url.PathEscape(name)
	}
	return id
}
