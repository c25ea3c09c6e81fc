package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// obeyDetection holds a replay to the verdict that threat detection gave in the proposals' own run.
// The job's variables tell only of the run that is executing.
func (j *job) obeyDetection(ctx context.Context) error {
	detection := &j.run.Detection
	if j.runID == "" || j.runID == j.run.Executing && detection.Conclusion != "" {
		return nil
	}
	all, err := j.listArtifacts(ctx)
	if plan.Temporary(err) {
		return err
	} else if err != nil {
		j.log.Annotate(runner.Warning, "The verdict of threat detection, if the run had one, was not read: "+explain(err)+".")
		return nil
	}
	names := ghaw.DetectionArtifacts(j.artifactName)
	if !slices.ContainsFunc(all, func(a artifact.Artifact) bool { return slices.Contains(names, a.Name) }) {
		return nil
	}

	switch threat, err := j.readDetection(ctx, all, names); {
	case plan.Temporary(err):
		return err
	case err != nil:
		j.log.Annotate(runner.Error, fmt.Sprintf("The verdict of threat detection in run %s can't be read: %s.", j.runID, explain(err)))
		detection.Conclusion, detection.Reason = "failure", "verdict_unreadable"
	case threat:
		j.log.Annotate(runner.Error, "Threat detection found a threat in run "+j.runID+".")
		detection.Conclusion, detection.Reason = "failure", "threat_detected"
	default:
		detection.Conclusion = cmp.Or(detection.Conclusion, "success")
	}
	return nil
}

func (j *job) readDetection(ctx context.Context, all []artifact.Artifact, names []string) (threat bool, err error) {
	found, exists := artifact.Newest(all, names...)
	if !exists {
		return false, errors.New("its artifact has expired")
	}
	archive, err := j.openArtifact(ctx, found)
	if err != nil {
		return false, err
	}
	return ghaw.FoundThreat(archive)
}
