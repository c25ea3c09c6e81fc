package githubtest

import (
	"strings"
	"time"
)

// Suggestion is a change that awaits a maintainer.
type Suggestion struct {
	Action     string    `json:"action"`
	State      string    `json:"state"`
	TargetID   int64     `json:"target_id"`
	Value      any       `json:"target_value"`
	Rationale  string    `json:"rationale"`
	Confidence string    `json:"confidence"`
	CreatedAt  time.Time `json:"created_at"`
}

func init() {
	issueRead("suggestions", func(q *request, issue *Issue) reply {
		if !q.repo.TakesSuggestions || issue.Pull != nil {
			return notFound()
		}
		return ok(page(q, issue.Suggestions, func(s *Suggestion) object {
			return object{
				"action": s.Action, "state": s.State, "target_id": s.TargetID, "target_value": s.Value, "created_at": timeJSON(s.CreatedAt),
			}
		}))
	})
}

// grounds are what a request gives for a change.
type grounds struct {
	Rationale, Confidence string
	Suggest               bool
}

// groundsIn reads the grounds in a GraphQL input.
func (r *Repo) groundsIn(input arguments, suggestMember string) (grounds, error) {
	given := grounds{Rationale: input.text("rationale"), Confidence: input.text("confidence"), Suggest: input[suggestMember] == true}
	if r.RefusesGrounds && given != (grounds{}) {
		return given, graphQLError{"", "Variable $input was provided invalid value for rationale (Field is not defined)"}
	}
	return given, nil
}

// holds keeps a change as a suggestion if it is to be one. Where suggestions are off, the worst is assumed: the flag is ignored.
func (q *request) holds(issue *Issue, given grounds, suggestion Suggestion) bool {
	suggestion.Rationale, suggestion.Confidence = given.Rationale, strings.ToUpper(given.Confidence)
	held := issue.repo.TakesSuggestions && (given.Suggest || issue.repo.HoldsUnsure && suggestion.Confidence == "LOW")
	if held {
		suggestion.State, suggestion.CreatedAt = "pending", q.Clock.Now()
		issue.Suggestions = append(issue.Suggestions, &suggestion)
	}
	return held
}
