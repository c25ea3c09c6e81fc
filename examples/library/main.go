// Command library applies an agent's proposals from Go: library POLICY PROPOSALS. The variables of a job say where.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/pkg/apply"
	"github.com/safeoutputs/safe-outputs/pkg/github"
	"github.com/safeoutputs/safe-outputs/pkg/plan"
	"github.com/safeoutputs/safe-outputs/pkg/policy"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: library POLICY PROPOSALS")
	}
	result, err := applyFiles(context.Background(), os.Args[1], os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range result.Items {
		fmt.Println(item.Type, item.Outcome, item.URL)
	}
	if result.Lost() {
		os.Exit(1)
	}
}

func applyFiles(ctx context.Context, policyPath, proposalsPath string) (result plan.Result, err error) {
	env := map[string]string{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	// The agent's patches lie beside its output. A root keeps its links from leading out of that folder.
	folder, err := os.OpenRoot(filepath.Dir(proposalsPath))
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	connection, connectErr := github.Connect(github.Config{Token: env["GH_TOKEN"], Env: env})
	run, runErr := plan.NewRun(plan.RunOptions{Env: env, Files: folder.FS()})
	policyText, policyErr := os.ReadFile(policyPath)
	output, outputErr := os.ReadFile(proposalsPath)
	if err := errors.Join(connectErr, runErr, policyErr, outputErr); err != nil {
		return result, err
	}
	rules, policyErr := policy.NewLoader(connection, run).Load(policy.Source{Name: policyPath, Content: bytes.NewReader(policyText)})
	proposals, outputErr := validate.ReadProposals(bytes.NewReader(output))
	if err := errors.Join(policyErr, outputErr); err != nil {
		return result, err
	}
	judged := validate.Plan(ctx, validate.Input{Policy: rules, Run: run, GitHub: connection}, proposals)
	return apply.Apply(ctx, connection, judged, nil), nil
}
