package adopt

import (
	"cmp"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Runtime is how the runner starts the binary.
type Runtime string

// The root action is a container. The one in node/ runs where containers can't.
const (
	Container Runtime = "container"
	Node      Runtime = "node"
)

// Action is a commit of the repository that holds both actions.
type Action struct {
	repo plan.Repo
	ref  string
}

var refPattern = lazy.Regexp(`^\w[\w./+-]*$`)

// ParseAction reads OWNER/REPO@REF.
func ParseAction(text string) (Action, error) {
	name, ref, _ := strings.Cut(text, "@")
	repo, err := plan.ParseRepo(name)
	if err != nil || !refPattern().MatchString(ref) {
		return Action{}, fmt.Errorf("the action is %q. Use OWNER/REPO@REF, with no folder: the runtime chooses that", text)
	}
	return Action{repo: repo, ref: ref}, nil
}

// Setup is what the uses key of the step in the agent's job says.
func (a Action) Setup() string { return string(a.repo) + "/setup@" + a.ref }

// Writer is what the uses key of the writer's step says.
func (a Action) Writer(runtime Runtime) string {
	if runtime == Node {
		return string(a.repo) + "/node@" + a.ref
	}
	return string(a.repo) + "@" + a.ref
}

var launcherPattern = lazy.Regexp(`^[^/@]+/[^/@]+/node@`)

func (a *adoption) useAction() error {
	current := a.step.At("uses")
	if !current.Exists() {
		return fmt.Errorf("its step %q uses no action. Recompile it", label(a.step))
	}
	if a.adopted && launcherPattern().MatchString(current.Text()) {
		a.Runtime = cmp.Or(a.Runtime, Node)
	}
	if wanted := a.Action.Writer(a.Runtime); current.Text() != wanted {
		a.editor.Replace(current, "uses: "+wanted)
		a.changed("The step %q uses %s.", label(a.step), wanted)
	}
	return a.chooseRunner()
}

const (
	slimRunner = "ubuntu-slim"
	fullRunner = "ubuntu-latest"
	// movedComment lets a later switch to the Node launcher move the job back.
	movedComment = "# in place of " + slimRunner + ", which has no Docker"
)

var withoutDocker = lazy.Regexp(`(?i)\b(` + slimRunner + `|windows|macos)\b`)

func (a *adoption) chooseRunner() error {
	runner := a.job.At("runs-on")
	switch {
	case a.Runtime == Node:
		if runner.Text() == fullRunner && strings.TrimSpace(runner.Value.LineComment) == movedComment {
			a.editor.Replace(runner, "runs-on: "+slimRunner)
			a.changed("The job runs on %s again.", slimRunner)
		}
	case runner.Text() == slimRunner:
		a.editor.Replace(runner, "runs-on: "+fullRunner+" "+movedComment)
		a.changed("The job runs on %s, since %s has no Docker.", fullRunner, slimRunner)
	case runner.Holds(func(node *yaml.Node) bool { return withoutDocker().MatchString(node.Value) }):
		return fmt.Errorf("its job may get a runner that can't run a container (line %d). Pass --runtime node", runner.Key.Line)
	case !strings.HasPrefix(runner.Text(), "ubuntu-"):
		a.note("The job's runner must be Linux with Docker. If it isn't, pass --runtime node.")
	}
	return nil
}
