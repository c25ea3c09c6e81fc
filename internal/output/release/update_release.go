// Package release holds the output types that edit releases.
package release

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

type updateReleaseFields struct {
	Tag       string           `json:"tag" max:"256" help:"The release's tag. Leave it out for the release that started the run."`
	Operation op.BodyOperation `json:"operation" enum:"append,prepend,replace,replace-island" default:"append" help:"Where the text goes in the notes, if the policy leaves the choice."`
	Body      output.Markdown  `json:"body" is:"required" min:"1" help:"The text, in Markdown."`
}

// maxReleaseNotes is GitHub's limit, in characters.
const maxReleaseNotes = 125_000

func init() {
	output.Register(output.Spec[output.OperationKeys, updateReleaseFields]{
		Type: output.Type{
			Name: "update_release", Help: "Add to a release's notes, or replace them.", Max: 1, Repos: true, Footer: true, Reviewable: true,
			Example: output.Example{
				Policy: `{footer: false}`, Proposal: `{"tag": "v2.1.0", "operation": "prepend", "body": "## Highlights\n\nThe parser is ` +
					`twice as fast."}`,
			},
		},
		Permissions: output.Writes[output.OperationKeys]("contents"),
		Grant:       output.OperationKeys.Grant,
		Plan:        planUpdateRelease,
	})
}

func planUpdateRelease(ctx context.Context, c output.Context, keys output.OperationKeys, f updateReleaseFields) (output.Steps, error) {
	tag := f.Tag
	if tag == "" {
		var err error
		if tag, err = triggeringTag(ctx, c); err != nil {
			return nil, err
		}
	}
	// The field's default is part of the hidden key, so it stays. It yields in silence to an operation that takes nothing away.
	if f.Operation == op.Append && keys.Operation != "" && keys.Operation != op.Replace && keys.AllowedOperations == nil {
		f.Operation = keys.Operation
	}
	o := op.EditRelease{
		Repo: c.Target.Repo, Tag: tag, Operation: keys.Choose(c, f.Operation),
		Island: c.Run.Workflow.ID, Body: c.Body(f.Body, output.Layout{}),
	}
	switch release, err := c.View.Release(ctx, o.Repo, tag); {
	case c.Offline(err, "that the release exists"):
	case errors.Is(err, plan.ErrNotFound):
		return nil, plan.Refuse("target-not-found",
			"%s has no release with the tag %q. A tag alone is no release, and only a token with contents: write sees drafts.", o.Repo, tag)
	case err != nil:
		return nil, err
	case !o.Body.Key.In(release.Body) && sanitize.Length(o.Notes(release.Body, o.Body.Draft())) > maxReleaseNotes:
		return nil, plan.Refuse("body-too-long",
			"The notes of %s would pass GitHub's limit of %d characters. Write less, or use the operation replace.", tag, maxReleaseNotes)
	}
	return output.Do(o), nil
}

// triggeringTag is that of a release event, or of a manual run's input release_url or release_id, as in gh-aw.
func triggeringTag(ctx context.Context, c output.Context) (string, error) {
	var event struct {
		Release struct {
			Tag string `json:"tag_name"`
		}
		Inputs struct {
			URL string      `json:"release_url"`
			ID  json.Number `json:"release_id"`
		}
	}
	_ = json.Unmarshal(c.Run.Event, &event) // there may be no event, or inputs of other types
	_, escaped, _ := strings.Cut(event.Inputs.URL, "/releases/tag/")
	linked, _ := url.PathUnescape(escaped) // a malformed URL names none
	if tag := cmp.Or(event.Release.Tag, linked); tag != "" {
		return tag, nil
	}
	id, err := event.Inputs.ID.Int64()
	if err != nil {
		return "", plan.Refuse("target-missing", "No release started this run, so the proposal must give tag.")
	}
	release, err := c.View.ReleaseByID(ctx, c.Target.Repo, id)
	if err != nil {
		return "", err
	}
	return release.Tag, nil
}
