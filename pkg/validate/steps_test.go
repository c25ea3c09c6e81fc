package validate_test

import (
	"context"
	"os/exec"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/pkg/github"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

type carelessFields struct {
	Repo    string          `json:"related_repo"`
	Number  int             `json:"related_number"`
	Raw     string          `json:"raw"`
	Note    output.Markdown `json:"note"`
	Related output.Link     `json:"related"`
}

type carelessPlan func(c output.Context, f carelessFields) output.Steps

// judgeWith plans one proposal of a type that does what planned says.
func judgeWith(t *testing.T, planned carelessPlan, fields string, run *plan.Run) *plan.Plan {
	t.Helper()
	server := githubtest.New()
	t.Cleanup(server.Close)
	connection, err := github.Connect(github.Config{Token: githubtest.JobToken, Env: server.Env(), Clock: server.Clock})
	if err != nil {
		t.Fatal(err)
	}
	const blocking = "{add-comment: true, replace-label: {blocked: [approved]}}"
	rules, err := policy.Loader{}.Load(policy.Source{Name: "policy.yml", Content: strings.NewReader(blocking)})
	if err != nil {
		t.Fatal(err)
	}
	rule := rules.Rule("add_comment")
	rule.Definition = output.Define(&output.Spec[output.None, carelessFields]{
		Type: rule.Type,
		Plan: func(_ context.Context, c output.Context, _ output.None, f carelessFields) (output.Steps, error) {
			return planned(c, f), nil
		},
	})
	if rule.Handler, err = rule.Configure([]byte("{}"), &rule.Common); err != nil {
		t.Fatal(err)
	}
	proposals, err := proposal.Read(strings.NewReader(`{"type": "add_comment", ` + fields + `}`))
	if err != nil {
		t.Fatal(err)
	}
	run.ServerURL = "https://github.com"
	run.Repo, run.Trigger = "acme/app", plan.Trigger{Ref: plan.Ref{Repo: "acme/app", Number: 7}, Kind: plan.KindIssue}
	judged := validate.Plan(t.Context(), validate.Input{Policy: rules, Run: run, GitHub: connection}, proposals)
	return judged
}

func commentWhereTold(c output.Context, f carelessFields) output.Steps {
	return output.Do(op.PostComment{On: plan.Ref{Repo: plan.Repo(f.Repo), Number: f.Number}, Body: c.Body(f.Note, output.Layout{})})
}

func TestACarelessTypeIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		planned carelessPlan
		fields  string
		warned  bool
		code    string
	}{
		"its own target": {planned: commentWhereTold, fields: `"related_repo": "acme/app", "related_number": 7, "note": "Hi"`},
		"another repository": {commentWhereTold, `"related_repo": "acme/other", "related_number": 7, "note": "Hi"`,
			false, "repo-not-allowed"},
		"no repository": {commentWhereTold, `"related_number": 7, "note": "Hi"`, false, "repo-not-allowed"},
		"another item": {commentWhereTold, `"related_repo": "acme/app", "related_number": 8, "note": "Hi"`,
			false, "target-not-allowed"},
		"a typed link": {
			func(output.Context, carelessFields) output.Steps { panic("the type was called") },
			`"related": "acme/other#7"`, false, "repo-not-allowed",
		},
		"a related repository": {
			func(c output.Context, _ carelessFields) output.Steps {
				return output.Do(op.LinkSubIssue{Parent: c.Target, Child: plan.Ref{Repo: "acme/other", Number: 7}})
			}, `"raw": ""`, false, "repo-not-allowed",
		},
		"a body of its own making": {
			func(c output.Context, f carelessFields) output.Steps {
				return output.Do(op.PostComment{On: c.Target, Body: plan.Body{Text: f.Raw}})
			}, `"raw": "Hi @everyone"`, false, "text-not-cleaned",
		},
		"a title of its own making": {
			func(c output.Context, f carelessFields) output.Steps {
				return output.Do(op.Retitle{Of: c.Target, Title: f.Raw})
			},
			`"raw": "Hi @everyone"`, false, "text-not-cleaned",
		},
		"another token": {
			func(c output.Context, _ carelessFields) output.Steps {
				steps := output.Do(op.SetState{Of: c.Target, Closed: true})
				steps[0].Credential = ghaw.ProjectToken
				return steps
			}, `"raw": ""`, false, "token-not-allowed",
		},
		"a blocked label": {
			func(c output.Context, f carelessFields) output.Steps {
				c.Lists = output.SharedLists{}
				return output.Do(op.AddLabels{To: c.Target, Labels: []op.LabelChoice{{Name: f.Raw}}})
			}, `"raw": "Approved"`, false, "label-not-allowed",
		},
		"a blocked label's removal": {
			func(c output.Context, f carelessFields) output.Steps {
				return output.Do(op.RemoveLabel{From: c.Target, Label: f.Raw})
			}, `"raw": "approved"`, false, "label-not-allowed",
		},
		"a person's text": {
			func(c output.Context, f carelessFields) output.Steps {
				return output.Do(op.EditBody{Of: c.Target, Edit: op.BodyEdit{Operation: op.Replace}, Body: c.Body(f.Note, output.Layout{})})
			}, `"note": "Hi"`, false, "field-not-permitted",
		},
		"a changed target": {
			func(c output.Context, _ carelessFields) output.Steps {
				c.Target.Number, c.Run.Trigger.Number, c.Common.Target = 8, 8, output.Any
				return output.Do(op.SetState{Of: c.Target, Closed: true})
			}, `"raw": ""`, false, "target-not-allowed",
		},
		"a changed verdict": {
			func(c output.Context, _ carelessFields) output.Steps {
				c.Run.Detection = plan.Detection{}
				return output.Do(op.SetState{Of: c.Target, Closed: true})
			}, `"raw": ""`, true, "threat-warning",
		},
	} {
		t.Run(name, func(t *testing.T) {
			run := &plan.Run{}
			if c.warned {
				run.Detection.Conclusion = "warning"
			}
			judged := judgeWith(t, c.planned, c.fields, run)
			if item := judged.Items[0]; item.Code != c.code || (len(judged.Steps) == 0) != (c.code != "") {
				t.Errorf("%d steps, and the code %q (%s); want %q", len(judged.Steps), item.Code, item.Message, c.code)
			}
		})
	}
}

func TestATypeThatForgetsToCleanDoesNotCompile(t *testing.T) {
	said, err := exec.Command("go", "build", "../../testdata/careless").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "cannot use f.Note (variable of type string) as output.Markdown") {
		t.Errorf("%v\n%s", err, said)
	}
}
