package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// emptyAnswer explains an answer that didn't arrive. The runner passes an empty input just as it passes one that wasn't given.
const emptyAnswer = "Check that the agent's job sets that output: the runner drops one that holds a secret"

// checkAnswer refuses inputs that would do nothing.
func (j *job) checkAnswer() error {
	switch {
	case j.answer != "" && j.agentOutput != "":
		return errors.New("both an answer and a file of proposals are given. Keep one")
	case j.answer == "" && j.answerAs != "":
		return errors.New("answer-as is set, and the answer is empty. " + emptyAnswer)
	}
	return nil
}

func (j *job) readAnswer(answer io.Reader) ([]proposal.Proposal, error) {
	rules := slices.DeleteFunc(j.rules.Proposable(), func(rule *policy.Rule) bool { return rule.Implicit })
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Key())
	}
	declared := "The policy declares: " + strings.Join(names, ", ")

	var form proposal.Form
	switch named := j.rules.Rule(strings.ToLower(j.answerAs)); {
	case named != nil && !named.Internal:
		form = formOf(named)
	case j.answerAs != "":
		return nil, fmt.Errorf("answer-as is %q, which is no type of the policy%s. %s",
			j.answerAs, shape.DidYouMean(j.answerAs, names), declared)
	case len(rules) == 1:
		form = formOf(rules[0])
	}
	form.IsType = func(name string) bool { return j.rules.Rule(name) != nil || output.Lookup(name) != nil }
	proposals, err := proposal.ReadAnswer(answer, form)
	if errors.Is(err, proposal.ErrNoForm) {
		err = fmt.Errorf("%w. Set answer-as. %s", err, declared)
	}
	return proposals, err
}

// formOf takes for the text a type's body, or else the one Markdown field that it requires.
func formOf(rule *policy.Rule) proposal.Form {
	keys := validate.Shape(rule.Definition).Keys
	form := proposal.Form{Type: rule.Name, Has: func(field string) bool {
		return slices.ContainsFunc(keys, func(key shape.Key) bool { return key.Answers(field) })
	}}
	texts := slices.DeleteFunc(slices.Clone(keys), func(key shape.Key) bool { return key.Text != shape.Markdown || !key.Is("required") })
	if form.Has("body") {
		form.Text = "body"
	} else if len(texts) == 1 {
		form.Text = texts[0].Name
	}
	return form
}
