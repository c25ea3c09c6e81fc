package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// scriptCommands are documented in testdata/README.md. Other test files may add to them.
var scriptCommands = map[string]func(s *script, args []string){
	"exits": (*script).exits, "exits-fast": (*script).exitsFast,
	"outcomes": (*script).outcomes, "result": (*script).result, "state": (*script).state, "output": (*script).output,
	"writes": (*script).writes, "requests": (*script).requests, "sent": (*script).sent, "waited": (*script).waited,
	"seed": (*script).seed, "fault": (*script).fault, "artifact": (*script).artifact, "event": (*script).event,
	"propose": (*script).propose, "policy": (*script).policy,
}

func TestScripts(t *testing.T) { runScripts(t, "../testdata/script") }

// TestScenarios runs each scenario's own script. Its files also drive the tests that walk the catalogue.
func TestScenarios(t *testing.T) { runScripts(t, scenarioFolder) }

type scriptKey struct{}

// script is the state of one running script.
type script struct {
	*testscript.TestScript
	*rig
	negated bool
	// pooled is set while the folder holds patches for several runs.
	pooled  bool
	last    outcome
	waiting time.Duration
}

func runScripts(t *testing.T, folder string) {
	t.Helper()
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, command := range scriptCommands {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			s := ts.Value(scriptKey{}).(*script)
			s.TestScript, s.negated = ts, negated
			if negated && name != "sent" {
				ts.Fatalf("%s can't be negated", name)
			}
			command(s, args)
		}
	}
	testscript.Run(t, testscript.Params{Dir: folder, Cmds: commands, RequireExplicitExec: true, RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			r, err := newRig(env.WorkDir)
			env.Defer(r.github.Close)
			for name, value := range r.env {
				env.Setenv(name, value)
			}
			env.Setenv("SAFE_OUTPUTS", binary)
			env.Values[scriptKey{}] = &script{rig: r}
			return err
		}})
}

// syncEnv takes over the script's variables, which testscript gives no other way to list. Emptying one unsets it, but for inputs.
func (s *script) syncEnv() {
	s.Check(s.Exec("env", "-0"))
	s.rig.env = map[string]string{}
	for entry := range strings.SplitSeq(s.ReadFile("stdout"), "\x00") {
		if name, value, _ := strings.Cut(entry, "="); value != "" || strings.HasPrefix(name, "INPUT_") ||
			strings.HasPrefix(name, "GH_AW_") {
			s.rig.env[name] = value
		}
	}
}

func (s *script) launch(args []string, start func(args []string) outcome) {
	s.syncEnv()
	arguments := args[1:]
	if len(arguments) == 0 {
		arguments = []string{"action"}
	}
	defer s.hideSparePatches()()
	before := s.github.Clock.Skipped()
	s.last = start(arguments)
	s.waiting = s.github.Clock.Skipped() - before
	_, _ = fmt.Fprint(s.Stdout(), s.last.stdout)
	_, _ = fmt.Fprint(s.Stderr(), s.last.stderr)
	if complaints := s.github.Complaints(); len(complaints) > 0 {
		s.Fatalf("the fake GitHub complains: %s", strings.Join(complaints, "; "))
	}
	if strconv.Itoa(s.last.code) != args[0] {
		s.Fatalf("exit status %d, want %s", s.last.code, args[0])
	}
}

func (s *script) exits(args []string) {
	s.launch(args, func(args []string) outcome { return s.exec(s.read("stdin.txt"), args...) })
}

func (s *script) exitsFast(args []string) {
	s.launch(args, func(args []string) outcome { return s.simulate(context.Background(), args...) })
}

func (s *script) outcomes(want []string) {
	var got []string
	for i, item := range s.last.result.Items {
		got = append(got, string(item.Outcome))
		if i < len(want) && strings.Contains(want[i], ":") {
			got[i] += ":" + item.Code
		}
	}
	if !slices.Equal(got, want) {
		s.Fatalf("outcomes are %v, want %v\n%s", got, want, s.last.resultJSON)
	}
}

// text is an argument, or with a leading @ the content of the file that it names.
func (s *script) text(argument string) string {
	if name, isFile := strings.CutPrefix(argument, "@"); isFile {
		return s.ReadFile(name)
	}
	return argument
}

func (s *script) expect(tree any, args []string) {
	if len(args) != 2 {
		s.Fatalf("want a path and a pattern; a path with # needs quotes")
	}
	var pattern any = args[1]
	if !strings.HasPrefix(args[1], "~") && !strings.HasPrefix(args[1], "!~") {
		var err error
		pattern, err = githubtest.ParseYAML(s.text(args[1]))
		s.Check(err)
	}
	value, err := descend(tree, args[0])
	s.Check(err)
	if err := match(value, pattern, args[0]); err != nil {
		s.Fatalf("%v", err)
	}
}

func (s *script) result(args []string) {
	var tree any
	s.Check(json.Unmarshal([]byte(s.last.resultJSON), &tree))
	s.expect(tree, args)
}

func (s *script) state(args []string) {
	path, absolute := strings.CutPrefix(args[0], "/")
	if !absolute {
		path = "repos." + githubtest.Home + "." + path
	}
	s.expect(s.github.Snapshot(), append([]string{path}, args[1:]...))
}

func (s *script) output(args []string) {
	if err := match(s.last.outputs[args[0]], args[1], "output "+args[0]); err != nil {
		s.Fatalf("%v", err)
	}
}

func (s *script) writes(args []string) {
	if writes := s.last.writes(); strconv.Itoa(len(writes)) != args[0] {
		s.Fatalf("%d writes, want %s: %q", len(writes), args[0], writes)
	}
}

func (s *script) requests(args []string) {
	var names []string
	for _, request := range s.last.requests {
		if regexp.MustCompile(args[0]).MatchString(request.Name) {
			names = append(names, request.Name)
		}
	}
	if strconv.Itoa(len(names)) != args[1] {
		s.Fatalf("%d requests match, want %s: %q", len(names), args[1], names)
	}
}

func (s *script) sent(args []string) {
	var lines strings.Builder
	for _, request := range s.last.requests {
		fmt.Fprintf(&lines, "%s token=%s %s\n", request.Name, request.Token, strings.TrimSpace(request.Body))
	}
	if regexp.MustCompile("(?m)"+args[0]).MatchString(lines.String()) == s.negated {
		s.Fatalf("the requests were:\n%s", lines.String())
	}
}

func (s *script) waited(args []string) {
	least, err := time.ParseDuration(args[0])
	s.Check(err)
	most, err := time.ParseDuration(args[1])
	s.Check(err)
	if waited := s.waiting.Round(time.Second); waited < least || waited > most {
		s.Fatalf("waited %s", s.waiting)
	}
}

func (s *script) seed(args []string) { s.Check(s.github.Seed(s.text(args[0]))) }

func (s *script) fault(args []string) {
	if args[0] == "none" {
		s.github.Inject()
		return
	}
	kind, err := githubtest.ParseFaultKind(args[0])
	s.Check(err)
	fault := githubtest.Fault{Kind: kind, Match: regexp.MustCompile(args[1]), Times: 1}
	for _, option := range args[2:] {
		name, value, _ := strings.Cut(option, "=")
		*map[string]*int{"skip": &fault.Skip, "times": &fault.Times}[name], err = strconv.Atoi(value)
		s.Check(err)
	}
	s.github.Inject(fault)
}

func (s *script) artifact(args []string) {
	name, run, _ := strings.Cut(args[0], "@")
	files := map[string]string{}
	for _, file := range args[1:] {
		files[file] = s.ReadFile(file)
	}
	s.github.AddArtifact(githubtest.Artifact{Name: name, Run: run, Files: files})
}

func (s *script) event(args []string) {
	payload, known := events[args[0]]
	if len(args) > 1 {
		payload = s.text(args[1])
	} else if !known {
		s.Fatalf("give a payload, or one of %v", slices.Sorted(maps.Keys(events)))
	}
	s.Setenv("GITHUB_EVENT_NAME", args[0])
	s.Check(s.write("event.json", payload))
}

func (s *script) propose(args []string) {
	items := []any{}
	for _, argument := range args {
		item, err := githubtest.ParseYAML(s.text(argument))
		s.Check(err)
		items = append(items, item)
	}
	encoded, err := json.Marshal(map[string]any{"items": items})
	s.Check(err)
	s.Check(os.WriteFile(filepath.Join(s.folder, "agent_output.json"), encoded, 0o644))
	s.Setenv("INPUT_AGENT-OUTPUT", s.path("agent_output.json"))
}

func (s *script) policy(lines []string) {
	s.Check(s.write("policy.yml", strings.Join(lines, "\n")+"\n"))
	s.Setenv("INPUT_POLICY-FILE", s.path("policy.yml"))
}
