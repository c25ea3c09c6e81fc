package validate

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

const (
	maxData = 16 << 10
	// frameRoom is kept free for what goes around a body, so that fitting it later doesn't cut the data off.
	frameRoom = 8 << 10
)

// checkData checks a proposal's data against the policy.
func (c *call) checkData(proposal.Proposal) error {
	data := c.routing.Data
	if data == nil || string(data) == "null" {
		c.routing.Data = nil
		return nil
	}
	body, _ := c.values["body"].(string)
	block, appended := ghaw.CutData(body)
	appended = appended && sameJSON([]byte(block.JSON), data)
	switch rule := c.rule.Data; {
	case rule == nil && appended:
		c.routing.Data = nil // the field adds nothing to the text, and a compiled policy may not say that data is on
		return nil
	case rule == nil:
		return plan.Refuse("data-not-allowed",
			"The proposal has data, and the policy doesn't allow it. To allow it, set data: to true or to a schema.")
	case len(data) > maxData:
		return plan.Refuse("data-too-large", "The data is over the limit of 16 KiB.")
	case appended:
		c.values["body"], c.collapsesData = block.Text, block.Collapsed
	}
	if err := c.rule.Data.Validator.ValidateJSON(data); err != nil {
		return plan.Refuse("invalid-proposal", "The data doesn't fit the policy's schema: %v.", err)
	}
	return nil
}

func sameJSON(a, b []byte) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}

// attachData adds the data to the cleaned body as a JSON fence, from which a later run can read it back.
func (c *call) attachData(context.Context) error {
	if c.routing.Data == nil {
		return nil
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, c.routing.Data, "", "  "); err != nil || indented.Len() > 2*maxData {
		indented = *bytes.NewBuffer(c.routing.Data)
	}
	// The encoder has escaped < and >, so the data can't imitate a marker.
	block := sanitize.Fence("json", c.Clean(strings.ReplaceAll(indented.String(), "`", `\u0060`), shape.Code, "data"))
	block = ghaw.LabelData(block, c.rule.Data.Collapse || c.collapsesData)

	var fields map[string]json.RawMessage
	if err := json.Unmarshal(c.Fields, &fields); err != nil {
		return err
	}
	whole := c.cleanedBody()
	body, cut := c.Text.Fit(whole, plan.MaxBody-frameRoom-sanitize.Length(block))
	if cut && !slices.Equal(sanitize.Suggestions(whole), sanitize.Suggestions(body)) {
		return plan.Refuse("suggestion-too-long",
			"The text and its data are too long together, and a suggestion is never cut. "+
				"Shorten them, or split them into several comments.")
	} else if cut {
		c.Warn("The text was cut to leave room for the data. The result holds all of it.")
		c.Item.Text = whole
	}
	var err error
	if fields["body"], err = json.Marshal(plan.Paragraphs(body, block)); err == nil {
		c.Fields, err = json.Marshal(fields)
	}
	return err
}
