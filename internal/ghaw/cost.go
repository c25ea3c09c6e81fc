package ghaw

import (
	"cmp"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// CostPlaceholders words what the run cost, under the names of gh-aw's footer templates.
func CostPlaceholders(workflow plan.Workflow) map[string]string {
	cost := workflow.Cost
	agent, detection, evals := cmp.Or(amount(cost.Agent), amount(cost.Total)), amount(cost.Detection), amount(cost.Evals)
	model := strings.TrimPrefix(path.Base("/"+workflow.Model), "/")
	values := map[string]string{"ai_model": workflow.Model, "ai_model_short": model, "ai_credits_unit": "AIC"}
	for _, part := range []struct {
		name, before, after string
		amount              float64
		format              func(float64) string
	}{
		{"ai_credits", "", "", Spent(cost).Credits, credits},
		{"agent_ai_credits", Around(" · ", workflow.Engine, "") + Around(" · ", model, "") + " · ", " AIC", agent, credits},
		{"threat_detection_ai_credits", " · ⌖ ", " AIC", detection, credits},
		{"evals_ai_credits", " · ◇ ", " AIC", evals, credits},
		{"ambient_context", " · ⊞ ", "", amount(cost.AmbientContext), compact},
		{"effective_tokens", " · ● ", "", amount(cost.EffectiveTokens), compact},
	} {
		var exact, formatted string
		if part.amount > 0 {
			exact, formatted = strconv.FormatFloat(part.amount, 'f', -1, 32), part.format(part.amount)
		}
		values[part.name], values[part.name+"_formatted"], values[part.name+"_suffix"] = exact, formatted,
			Around(part.before, formatted, part.after)
	}
	values["ai_credits_suffix"] = values["agent_ai_credits_suffix"] + values["threat_detection_ai_credits_suffix"] +
		values["evals_ai_credits_suffix"] + values["ambient_context_suffix"]
	// Workflows that were compiled before there were credits count tokens.
	values["cost_suffix"] = cmp.Or(values["ai_credits_suffix"], values["effective_tokens_suffix"])
	return values
}

// Spent adds up what a run's jobs report.
func Spent(cost plan.Cost) plan.Spending {
	agent := cmp.Or(amount(cost.Agent), amount(cost.Total))
	return plan.Spending{Credits: agent + amount(cost.Detection) + amount(cost.Evals), Tokens: amount(cost.EffectiveTokens)}
}

// amount reads a figure that the agent's job reports. Anything but a plausible number is 0.
func amount(text string) float64 {
	if number, err := strconv.ParseFloat(text, 64); err == nil && number > 0 && number < 1e12 {
		return number
	}
	return 0
}

func credits(amount float64) string { return "~" + strconv.FormatFloat(math.Ceil(amount), 'f', 0, 64) }

func compact(count float64) string {
	unit := ""
	switch {
	case count >= 1e6:
		count, unit = count/1e6, "M"
	case count >= 1e3:
		count, unit = count/1e3, "K"
	}
	return strings.TrimSuffix(strconv.FormatFloat(count, 'f', 1, 64), ".0") + unit
}

// Around puts text between before and after, unless it is empty.
func Around(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}
