package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/vault"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		o := Options{token: shellToken(w.Env)}
		command := &cobra.Command{
			Use:   "check POLICY...",
			Short: "Load each policy, and say what it lets an agent do",
			Long: `Load each policy, and print what it lets an agent do and the permissions that the job needs. Warn of wide grants.
A policy is a .yml file, a workflow's .md, or gh-aw's compiled .json or .lock.yml. Expressions are accepted, not evaluated.
For a workflow that passes a policy to the action, also compare the job's permissions with those.
With GH_TOKEN or GITHUB_TOKEN and a repository, also name the allowed labels that don't exist.`,
			Example: "  safe-outputs check policy.yml .github/workflows/*.lock.yml",
			Args:    withAdvice(cobra.MinimumNArgs(1), "name at least one policy or workflow"),
			RunE: func(command *cobra.Command, paths []string) error {
				return newJob(w, o).check(command.Context(), paths)
			},
		}
		command.Flags().StringVar(&o.ceilingFile, "ceiling", "", ceilingHelp)
		command.Flags().StringVar(&o.repo, "repo", "", "the repository whose labels are looked up (default $GITHUB_REPOSITORY)")
		command.Flags().StringVar(&o.format, "format", "text", "text or json")
		return command
	})
}

func (j *job) check(ctx context.Context, paths []string) error {
	if err := errors.Join(checkFormat(j.format), j.connect()); err != nil {
		return err
	}
	j.repo = cmp.Or(j.repo, j.Env["GITHUB_REPOSITORY"])
	if j.repo != "" {
		if _, err := plan.ParseRepo(j.repo); err != nil {
			return err
		}
	}
	ceiling, err := j.loadCeiling(ctx, policy.Loader{})
	if err != nil {
		return err
	}
	var all []report.Checked
	var texts []string
	var failure error
	for _, path := range paths {
		policies, err := j.loadUnder(ceiling, path)
		if err != nil {
			j.log.Annotate(runner.Error, err.Error())
			all, failure = append(all, report.Checked{File: path, Errors: strings.Split(err.Error(), "\n")}), exitBadInput
			continue
		}
		for _, held := range policies {
			warnings := slices.Concat(held.WideGrants(), j.missingLabels(ctx, held.Policy))
			if held.use.Job != "" {
				warnings = append(warnings, held.use.ComparePermissions(held.Policy)...)
			}
			checked, text := report.Check(path, held.use.Job, held.Policy, warnings)
			all, texts = append(all, checked), append(texts, text)
		}
	}
	return cmp.Or(printAs(j.format, j.vault, j.Process, all, strings.Join(texts, "")), failure)
}

// loadUnder loads a file's policies, each narrowed by the ceiling if there is one.
func (j *job) loadUnder(ceiling *policy.Policy, path string) ([]heldPolicy, error) {
	policies, err := loadPolicies(policy.Loader{Vault: j.vault.Keep}, path)
	for i := 0; err == nil && ceiling != nil && i < len(policies); i++ {
		policies[i].Policy, err = policies[i].Under(ceiling)
	}
	return policies, err
}

// missingLabels names the allowed labels that an agent would propose in vain.
func (j *job) missingLabels(ctx context.Context, p *policy.Policy) []policy.Finding {
	var found []policy.Finding
	for _, rule := range p.Proposable() {
		lists := rule.AllowedLabels()
		repo, err := plan.ParseRepo(cmp.Or(rule.Common.TargetRepo, j.repo))
		if j.token == "" || err != nil || len(lists) == 0 {
			continue
		}
		labels, err := read.With(j.hub.Reader(j.token)).Labels(ctx, repo)
		if err != nil {
			message := fmt.Sprintf("The labels of %s can't be read: %s.", repo, strings.TrimSuffix(explain(err), "."))
			found = append(found, policy.Finding{Key: rule.Key(), Message: message})
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(lists)) {
			for _, name := range lists[key] {
				fits := func(label view.Label) bool { return plan.Matches(name, label.Name) }
				if !strings.Contains(name, "${{") && !slices.ContainsFunc(labels, fits) {
					message := fmt.Sprintf("%s has no label %q.", repo, name)
					found = append(found, policy.Finding{Key: rule.Key() + "." + key, Message: message})
				}
			}
		}
	}
	return found
}

// printAs prints a command's answer, without secrets: as text, or for the format json as data.
func printAs[T any](format string, secrets *vault.Vault, w *Process, data T, text string) error {
	if format != "json" {
		if text != "" {
			secrets.Log(w.Stdout).Print(text)
		}
		return nil
	}
	encoded, err := json.MarshalIndent(data, "", "  ")
	if err == nil {
		text, _ = secrets.Secrets().Redact(string(encoded))
		_, err = fmt.Fprintln(w.Stdout, text)
	}
	return err
}
