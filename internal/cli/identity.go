package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// defaultArtifact is the name of the artifact that holds the agent's output, unless artifact-name gives another.
const defaultArtifact = "agent"

var idPattern = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$`)

// identify sets the name under which the job signs what it posts, and finds what it posted before.
func (j *job) identify() error {
	workflow := &j.run.Workflow
	if j.id == "" {
		workflow.ID = cmp.Or(workflow.ID, j.defaultID())
		return nil
	}
	if !idPattern.MatchString(j.id) {
		return fmt.Errorf("id is %q. Use at most 100 letters, digits, dots, dashes and underscores, such as security-review", j.id)
	}
	workflow.ID = j.id
	if workflow.CallerID != "" {
		// A caller's marker outranks the workflow's, so it must tell the agents apart too.
		workflow.CallerID += "/" + j.id
	}
	return nil
}

// defaultID tells apart the agents of one workflow file by their artifacts.
func (j *job) defaultID() string {
	workflowFile, _, _ := strings.Cut(j.run.WorkflowRef, "@")
	file := path.Base(cmp.Or(workflowFile, filepath.ToSlash(j.policyFile), "safe-outputs"))
	id := strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), ".lock")
	if artifact := cmp.Or(j.artifactName, defaultArtifact); artifact != defaultArtifact {
		id += "--" + url.PathEscape(artifact)
	}
	return id
}
