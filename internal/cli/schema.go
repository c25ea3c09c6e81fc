package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/schema"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		var o Options
		var strict bool
		command := &cobra.Command{
			Use:   "schema",
			Short: "Print the JSON Schema of the output that a policy accepts, or of policy files",
			Long: `With --policy, print the JSON Schema of an agent_output.json that the policy accepts, for agents with structured output.
Without it, print the schema of policy files, for editors.`,
			Example: "  safe-outputs schema --policy policy.yml > output.schema.json",
			Args:    onlyFlags,
			RunE: func(command *cobra.Command, _ []string) error {
				if strict && !command.Flags().Changed("policy") {
					return errors.New("--strict is for the schema of an agent's output. Pass --policy FILE too")
				} else if !command.Flags().Changed("policy") {
					return printJSON(w, schema.PolicyFile())
				}
				return printOutputSchema(command.Context(), newJob(w, o), strict)
			},
		}
		command.Flags().StringVar(&o.policyFile, "policy", "", "the policy whose output is described")
		command.Flags().BoolVar(&strict, "strict", false,
			"require every field, with null for an absent one, as some models' structured output demands")
		return command
	})
}

func printOutputSchema(ctx context.Context, j *job, strict bool) error {
	in, err := j.prepareOffline(ctx)
	if err != nil {
		return err
	}
	output := schema.Output(in.Policy)
	if strict {
		if err := schema.MakeStrict(output); err != nil {
			return err
		}
	}
	return printJSON(j.Process, output)
}

func printJSON(w *Process, value any) error {
	encoded, err := report.JSON(value)
	if err == nil {
		_, err = w.Stdout.Write(encoded)
	}
	return err
}
