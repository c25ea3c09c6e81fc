package artifact

import (
	"context"
	"errors"
	"net/http"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// OwnRun is the artifacts of the run that is executing. In a re-run, the results service has answered 404 for those
// of an earlier attempt (actions/download-artifact#486), which REST still served.
type OwnRun struct {
	Service *Service
	REST    OtherRun
}

// List implements Source.
func (r OwnRun) List(ctx context.Context) ([]Artifact, error) {
	listed, err := r.Service.List(ctx)
	if !isNotFound(err) {
		return listed, err
	}
	listed, restErr := r.REST.List(ctx)
	return listed, bothFailed(err, restErr)
}

func (r OwnRun) locate(ctx context.Context, artifact Artifact) (string, error) {
	address, err := r.Service.locate(ctx, artifact)
	if !isNotFound(err) {
		return address, err
	}
	address, restErr := r.REST.locate(ctx, artifact)
	return address, bothFailed(err, restErr)
}

func isNotFound(err error) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && refused.status == http.StatusNotFound
}

func bothFailed(serviceErr, restErr error) error {
	if !plan.HasCode(restErr, plan.CodePermission, plan.CodeNotFound) && !errors.Is(restErr, plan.ErrOffline) {
		return restErr
	}
	return plan.Fail(plan.CodeUnavailable, "%v, as it may for an earlier attempt's artifact. "+
		"Grant the job actions: read, so that it can ask the API, or re-run all jobs", serviceErr)
}
