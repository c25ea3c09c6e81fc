package write

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	register(Executor[op.DispatchWorkflow]{
		Permission: "actions: write", Additive: true,
		Find: func(ctx context.Context, j *Job, o op.DispatchWorkflow) (*plan.Receipt, error) {
			return j.findDispatch(ctx, o.Key, j.workflowReceipt(o))
		},
		Write: func(ctx context.Context, j *Job, o op.DispatchWorkflow) (plan.Receipt, error) {
			return j.sendOnce(ctx, o.Key, func() (plan.Receipt, error) { return j.startWorkflow(ctx, o) })
		},
	})
	register(Executor[op.DispatchEvent]{
		Permission: "contents: write", Additive: true,
		Find: func(ctx context.Context, j *Job, o op.DispatchEvent) (*plan.Receipt, error) {
			return j.findDispatch(ctx, o.Key, j.dispatchReceipt(o.Repo, ""))
		},
		Write: func(ctx context.Context, j *Job, o op.DispatchEvent) (plan.Receipt, error) {
			return j.sendOnce(ctx, o.Key, func() (plan.Receipt, error) {
				body := map[string]any{"event_type": o.Type, "client_payload": j.inputs(o.Payload, o.Repo)}
				return j.dispatchReceipt(o.Repo, ""), j.GitHub.Do(ctx, http.MethodPost, github.Path("repos/%s/dispatches", o.Repo), body,
					nil)
			})
		},
	})
}

func (j *Job) findDispatch(ctx context.Context, key plan.Key, receipt plan.Receipt) (*plan.Receipt, error) {
	if h, err := j.history(ctx, key); err != nil || !h.sent {
		return nil, err
	}
	return &receipt, nil
}

// dispatchReceipt points at the list of runs in which the dispatched one is.
func (j *Job) dispatchReceipt(repo plan.Repo, page string) plan.Receipt {
	return created(plan.Receipt{
		Ref: plan.Ref{Repo: repo}, Kind: plan.KindDispatch, URL: j.Run.ServerURL + "/" + string(repo) + "/actions" + page,
	})
}

func (j *Job) workflowReceipt(o op.DispatchWorkflow) plan.Receipt {
	return j.dispatchReceipt(o.Repo, github.Path("/workflows/%s", o.File))
}

// inputs gives an input that is only a temporary ID the bare number, as a workflow's own inputs take it.
func (j *Job) inputs(payload op.Payload, there plan.Repo) map[string]json.RawMessage {
	return payload.Render(func(id plan.TempID, whole bool) string {
		receipt, _ := j.receiptOf(id) // the dispatch has waited for it
		if whole && receipt.Number != 0 && receipt.Repo.Is(there) {
			return strconv.Itoa(receipt.Number)
		}
		return receipt.Cite(there)
	})
}

func (j *Job) startWorkflow(ctx context.Context, o op.DispatchWorkflow) (plan.Receipt, error) {
	const details = "return_run_details"
	path := github.Path("repos/%s/actions/workflows/%s/dispatches", o.Repo, o.File)
	body := map[string]any{"ref": o.GitRef, "inputs": j.inputs(o.Payload, o.Repo), details: true}
	var run struct {
		ID  int64  `json:"workflow_run_id"`
		URL string `json:"html_url"`
	}
	err := j.GitHub.Do(ctx, http.MethodPost, path, body, &run)
	if github.Says(err, github.NoRunDetails) {
		// An older server refuses the field, and with it the request.
		delete(body, details)
		err = j.GitHub.Do(ctx, http.MethodPost, path, body, nil)
	}
	receipt := j.workflowReceipt(o)
	if run.ID != 0 {
		receipt.ID, receipt.URL = run.ID, run.URL
	}
	return receipt, err
}
