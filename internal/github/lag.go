package github

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// newFor is how long after its creation GitHub may still deny that a thing exists.
const newFor = 30 * time.Second

// newcomers are the things that the job has just created.
type newcomers struct {
	mutex sync.Mutex
	all   []newcomer
}

type newcomer struct {
	plan.Receipt
	until time.Time
}

// Created tells of a new thing. For a while, a request that GitHub refuses for not knowing it yet is sent again.
func (h *Hub) Created(receipt plan.Receipt) {
	h.newcomers.mutex.Lock()
	defer h.newcomers.mutex.Unlock()
	h.newcomers.all = append(h.newcomers.all, newcomer{receipt, h.config.Clock.Now().Add(newFor)})
}

// tooEarly reports whether a request was refused only because it came hard on the heels of a creation.
func (h *Hub) tooEarly(request *http.Request, body []byte, failure *Error) bool {
	h.newcomers.mutex.Lock()
	defer h.newcomers.mutex.Unlock()
	now := h.config.Clock.Now()
	h.newcomers.all = slices.DeleteFunc(h.newcomers.all, func(n newcomer) bool { return now.After(n.until) })
	denied := func(n newcomer) bool { return n.deniedBy(failure, request.URL.Path, body) }
	return !failure.Unclear() && slices.ContainsFunc(h.newcomers.all, denied)
}

func (n newcomer) deniedBy(failure *Error, path string, body []byte) bool {
	if n.NodeID != "" && Says(failure, unknownNode) && strings.Contains(failure.Message, "'"+n.NodeID+"'") {
		return true
	}
	switch n.Kind {
	case plan.KindBranch:
		return Says(failure, unknownHead)
	case plan.KindDiscussion:
		return Says(failure, unknownNode) && strings.Contains(failure.Message, fmt.Sprintf(" %d.", n.Number))
	case plan.KindIssue, plan.KindPullRequest:
		under := func(item string) bool { return strings.Contains(path+"/", item+"/") }
		// A relation between issues names the second in its body.
		named := under(IssuePath(n.Ref)) || under(PullPath(n.Ref)) || bytes.Contains(body, []byte(`_id":`+strconv.FormatInt(n.ID, 10)+"}"))
		return named && failure.Status == http.StatusNotFound && !Says(failure, noParent) && !Says(failure, NoSuchLabel)
	default:
		return false
	}
}
