package record

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// number is an item's number or a comment's ID: GitHub's own, or a stand-in for something that is only proposed.
// In a proposal, a stand-in is a temporary ID, so the output file is all that the recorder needs to remember.
type number int64

// Stand-ins count up from these, which are far above GitHub's own. An item's number must fit GraphQL's 32 bits.
const (
	firstItem    number = 900_000_000
	firstComment number = 9_000_000_000_000
	standIns     number = 1_000_000
)

func (n number) isStandIn() bool {
	return n > firstItem && n < firstItem+standIns || n > firstComment && n < firstComment+standIns
}

func (n number) String() string { return strconv.FormatInt(int64(n), 10) }

func (n number) temporaryID() string { return "aw_" + n.String() }

// MarshalJSON implements json.Marshaler.
func (n number) MarshalJSON() ([]byte, error) {
	if n.isStandIn() {
		return json.Marshal(n.temporaryID())
	}
	return json.Marshal(int64(n))
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *number) UnmarshalJSON(encoded []byte) error {
	*n = parseNumber(strings.TrimPrefix(strings.Trim(string(encoded), `"`), "aw_"))
	if *n == 0 {
		return fmt.Errorf("%s is not a number", encoded)
	}
	return nil
}

// parseNumber gives 0 for anything but a positive number.
func parseNumber(digits string) number {
	parsed, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return 0
	}
	return number(parsed)
}

// The global IDs of stand-ins, and of the labels that the recorder knows only by name, have these after GitHub's prefix.
const (
	standInMark = "_recorded"
	labelPrefix = "LA" + standInMark + ":"
)

func (n number) nodeID(prefix string) string { return prefix + standInMark + n.String() }

func standInOf(nodeID string) number {
	// From a discussion comment's URL, gh builds GitHub's own form: a list in MessagePack that ends with the comment's ID.
	if encoded, isComment := strings.CutPrefix(nodeID, "DC_"); isComment {
		const size = 8
		if packed, err := base64.RawURLEncoding.DecodeString(encoded); err == nil && len(packed) > size {
			if n := number(binary.BigEndian.Uint64(packed[len(packed)-size:]) & math.MaxInt64); n.isStandIn() {
				return n
			}
		}
	}
	_, digits, _ := strings.Cut(nodeID, standInMark)
	return parseNumber(digits)
}

// place is an issue, a pull request or a discussion.
type place struct {
	Repo   plan.Repo
	Number number
}

func (p place) is(other place) bool { return p.Number == other.Number && p.Repo.Is(other.Repo) }

// key is the same for every spelling of the repository.
func (p place) key() place {
	return place{Repo: plan.Repo(strings.ToLower(string(p.Repo))), Number: p.Number}
}

// String is the form that a proposal's fields take.
func (p place) String() string {
	if p.Number.isStandIn() {
		return p.Number.temporaryID()
	}
	return string(p.Repo) + "#" + p.Number.String()
}

const (
	repoPattern = `[\w.-]+/[\w.-]+`
	// pagePattern captures the repository, the number, and the ID of a comment or a review.
	pagePattern = `https?://[\w.:-]+/(` + repoPattern + `)/(?:issues|pull|discussions)/(\d+)(?:#[a-z_]+-?(\d+))?`
)

var page = regexp.MustCompile(`^` + pagePattern + `$`)

// parsePage reads the address of an item's page, and the comment on it if there is one.
func parsePage(address string) (place, number) {
	parts := page.FindStringSubmatch(address)
	if parts == nil {
		return place{}, 0
	}
	return place{Repo: plan.Repo(parts[1]), Number: parseNumber(parts[2])}, parseNumber(parts[3])
}

var (
	markdownLink = regexp.MustCompile(`\[([^\[\]]*)\]\((` + pagePattern + `)\)`)
	citation     = regexp.MustCompile(`<` + pagePattern + `>|` + pagePattern + `|(?:(?:` + repoPattern + `)?#|\b)900\d{6}\b`)
	temporaryID  = regexp.MustCompile(`#aw_(9\d+)\b`)
)

// cite puts temporary IDs where the text names a stand-in, so that the writer can fill in what GitHub gives.
func (l *ledger) cite(text string) string {
	if !strings.Contains(text, "900") {
		return text
	}
	// An item's temporary ID becomes "#101", which would be no use as the address of a link.
	text = markdownLink.ReplaceAllStringFunc(text, func(link string) string {
		parts := markdownLink.FindStringSubmatch(link)
		label, cited := parts[1], l.citePage(parts[2])
		switch {
		case !strings.HasPrefix(cited, "#"):
			return link
		case l.cite(label) == cited:
			return cited
		}
		return label + " (" + cited + ")"
	})
	return citation.ReplaceAllStringFunc(text, func(found string) string {
		if address := strings.Trim(found, "<>"); page.MatchString(address) {
			if cited := l.citePage(address); cited != address {
				return cited
			}
		} else if n := parseNumber(found[strings.LastIndex(found, "#")+1:]); l.standIn(n) != nil {
			return "#" + n.temporaryID()
		}
		return found
	})
}

func (l *ledger) citePage(address string) string {
	at, commentID := parsePage(address)
	switch comment := l.standIn(commentID); {
	case comment != nil && comment.TemporaryID != 0:
		return "#" + commentID.temporaryID()
	case l.standIn(at.Number) != nil:
		return "#" + at.Number.temporaryID()
	case comment != nil:
		// A review and its comments have no temporary ID, so the pull request's page has to do.
		address, _, _ = strings.Cut(address, "#")
	}
	return address
}

// spell undoes cite, for text that is read back.
func (l *ledger) spell(text string) string {
	return temporaryID.ReplaceAllStringFunc(text, func(found string) string {
		n := parseNumber(strings.TrimPrefix(found, "#aw_"))
		switch p := l.standIn(n); {
		case p == nil:
			return found
		case p.Type == addComment:
			return l.commentURL(p)
		}
		return "#" + n.String()
	})
}
