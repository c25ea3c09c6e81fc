package adopt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

const messagesVariable = ghaw.EnvMessages

// rewritePolicy adds the limits that the compiler drops, and takes every expression out of JSON text.
func (a *adoption) rewritePolicy() error {
	config := a.step.At("env", policy.CompiledVariable)
	values := &values{taken: a.step.At("env")}
	text, err := values.lift(config.Text())
	if err != nil {
		return err
	}
	if text, err = a.carryLimits(text); err != nil {
		return err
	}
	texts := map[entry]string{config: text}
	variables := []entry{config, a.job.At("env", messagesVariable), a.step.At("env", messagesVariable)}
	for _, variable := range variables {
		// The limits that were just added may hold expressions too.
		if texts[variable], err = values.lift(cmp.Or(texts[variable], variable.Text())); err != nil {
			return err
		}
		if texts[variable] != variable.Text() {
			a.editor.Replace(variable, variable.Key.Value+": "+strconv.Quote(texts[variable]))
		}
	}
	if len(values.lines) > 0 {
		a.editor.Before(config, values.lines...)
		a.changed("Expressions reach the policy as data, in %s.", strings.Join(values.names, ", "))
	}
	return nil
}

// values are the variables that take the place of expressions.
type values struct {
	// taken holds the step's variables.
	taken        entry
	names, lines []string
	last         int
}

// token matches a JSON string, with the colon that makes it a key, or an expression outside any string.
var token = lazy.Regexp(`(?s)("(?:[^"\\]|\\.)*")(\s*:)?|\$\{\{(.*?)\}\}`)

// lift replaces each value that holds an expression by the name of a variable. The runner pastes an expression's
// result into the text as it is, so a quote in that result would end the JSON string and could add keys.
func (v *values) lift(text string) (string, error) {
	var failure error
	lifted := token().ReplaceAllStringFunc(text, func(match string) string {
		if !strings.Contains(match, "${{") {
			return match
		}
		parts := token().FindStringSubmatch(match)
		value, quoted, colon, bare := match, parts[1], parts[2], strings.TrimSpace(parts[3])
		switch {
		case colon != "":
			failure = fmt.Errorf("its policy has an expression in the key %s. Use a fixed name", quoted)
		case quoted != "":
			failure = cmp.Or(failure, json.Unmarshal([]byte(quoted), &value))
		case strings.HasPrefix(bare, "toJSON("):
			// A variable gives a list as text with commas.
			value = "${{ join(fromJSON(" + bare + "), ',') }}"
		}
		return `{"$env":"` + v.name(value) + `"}`
	})
	return lifted, failure
}

func (v *values) name(value string) string {
	for {
		v.last++
		if name := policy.ValuePrefix + strconv.Itoa(v.last); !v.taken.At(name).Exists() {
			v.names, v.lines = append(v.names, name), append(v.lines, name+": "+strconv.Quote(value))
			return name
		}
	}
}
