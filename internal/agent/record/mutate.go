package record

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/record/graphql"
)

func (r *Recorder) serveGraphQL(ctx context.Context, c *call, body []byte) error {
	document, err := graphql.Parse(body)
	if err == nil && !document.Writes() && document.Root().Selects("search") {
		document, err = graphql.Parse([]byte(r.writer.inSearch(string(body))))
	}
	if err != nil {
		c.reply(http.StatusOK, object{"errors": []object{{"message": err.Error()}}})
		return nil
	}
	if !document.Writes() {
		return r.serveQuery(ctx, c, document)
	}
	// The mutations of one document are saved together, or not at all.
	data, selected := object{}, document.Root().Fields("")
	called := make([]string, len(selected))
	for i, field := range selected {
		called[i] = field.Name
	}
	err = r.write(ctx, c, "mutation "+strings.Join(slices.Compact(called), ", "), func() (err error) {
		for _, field := range selected {
			if data[field.Key], err = c.mutate(ctx, field); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		c.reply(http.StatusOK, object{"data": data})
		return nil
	}
	f := r.failureOf(err)
	kind, isAnswer := errorTypes[f.status]
	if !isAnswer {
		return err
	}
	c.reply(http.StatusOK, object{"data": nil, "errors": []object{{"type": kind, "message": f.message}}})
	return nil
}

// errorTypes has the statuses that GraphQL reports in a reply of status 200.
var errorTypes = map[int]string{
	http.StatusBadRequest: "UNPROCESSABLE", http.StatusUnprocessableEntity: "UNPROCESSABLE",
	http.StatusNotFound: "NOT_FOUND", http.StatusForbidden: "FORBIDDEN",
}

func (c *call) mutate(ctx context.Context, field graphql.Field) (any, error) {
	if field.Name == "__typename" {
		return "Mutation", nil
	}
	at := slices.IndexFunc(writes, func(r row) bool { return r.name == field.Name })
	if at < 0 {
		return nil, noType("this write")
	}
	input, _ := field.Argument("input").(object)
	if err := c.findNodes(ctx, input); err != nil {
		return nil, err
	}
	encoded, _ := json.Marshal(input) // it was read from JSON
	answer, err := writes[at].handle(ctx, c, encoded)
	if err != nil {
		return nil, err
	}
	payload, _ := answer.(object)
	payload["__typename"] = strings.ToUpper(field.Name[:1]) + field.Name[1:] + "Payload"
	payload["clientMutationId"] = input["clientMutationId"]
	return field.Select(payload), nil
}
