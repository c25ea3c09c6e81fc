package project

import (
	"context"
	"encoding/json"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type projectStatusFields struct {
	Body output.Markdown `json:"body" is:"required" min:"1" help:"The update, in Markdown."`
	projectField
	Status     string `json:"status" enum:"ON_TRACK,AT_RISK,OFF_TRACK,COMPLETE,INACTIVE" default:"ON_TRACK" help:"How the project stands."`
	StartDate  string `json:"start_date" max:"10" help:"When the project started, as YYYY-MM-DD."`
	TargetDate string `json:"target_date" max:"10" help:"When it is due, as YYYY-MM-DD."`
}

func init() {
	output.Register(output.Spec[projectKey, projectStatusFields]{
		Type: output.Type{
			Name: "create_project_status_update", Help: "Post a status update in a project. " + needsProjectToken,
			Max: 10, Footer: true, Reviewable: true, Token: ghaw.ProjectToken,
			Example: output.Example{
				Policy:   `{project: "https://github.com/orgs/acme/projects/5"}`,
				Proposal: `{"status": "AT_RISK", "body": "Two blockers are still open."}`,
			},
		},
		Plan: func(ctx context.Context, c output.Context, o projectKey, f projectStatusFields) (output.Steps, error) {
			for _, date := range []string{f.StartDate, f.TargetDate} {
				if date != "" && !view.IsDate(date) {
					return nil, plan.Refuse("invalid-proposal", "%q is not a date of the form YYYY-MM-DD.", date)
				}
			}
			project, _, err := o.open(ctx, c, f.Project)
			var steps output.Steps
			steps.Do(op.PostProjectStatus{
				Project: project, Status: f.Status, StartDate: f.StartDate, TargetDate: f.TargetDate, Body: c.Body(f.Body, output.Layout{}),
			})
			return steps, err
		},
		Outputs: func(_ projectKey, _ *plan.Run, items []plan.Item) map[string]string {
			var updates []map[string]string
			for _, operation := range output.HeldOperations[op.PostProjectStatus](items...) {
				updates = append(updates, map[string]string{
					"id": operation.Receipt.NodeID, "project_url": operation.Receipt.URL, "status": operation.Op.Status,
					"start_date": operation.Op.StartDate, "target_date": operation.Op.TargetDate,
				})
			}
			if updates == nil {
				return nil
			}
			encoded, _ := json.Marshal(updates) // strings always encode
			return map[string]string{"status-update-id": updates[len(updates)-1]["id"], "created-status-updates": string(encoded)}
		},
	})
}
