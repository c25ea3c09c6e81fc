package output

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Item is a field that names a further item, by number or temporary ID. It arrives resolved, in a repository that the policy allows.
type Item struct {
	named string
	ref   plan.Ref
}

// Link is an Item that may also be written as owner/name#number, or as the URL of an issue.
type Link struct{ Item }

// Repo is a field that names a further repository. It arrives authorized.
type Repo struct {
	named string
	repo  plan.Repo
}

// ShapeKind implements shape.Kinded.
func (Item) ShapeKind() shape.Kind { return shape.Item }

// ShapeKind implements shape.Kinded.
func (Link) ShapeKind() shape.Kind { return shape.Scalar }

// ShapeKind implements shape.Kinded.
func (Repo) ShapeKind() shape.Kind { return shape.String }

// UnmarshalText takes the name, which the engine then resolves.
func (i *Item) UnmarshalText(text []byte) error {
	i.named = strings.TrimSpace(string(text))
	return nil
}

// UnmarshalText takes the name, which the engine then authorizes.
func (r *Repo) UnmarshalText(text []byte) error {
	r.named = string(text)
	return nil
}

// Given reports whether the proposal has the field.
func (i Item) Given() bool { return i.named != "" }

// Ref is the item, or the zero Ref if the proposal lacks the field.
func (i Item) Ref() plan.Ref { return i.ref }

// Repo is the repository, or empty if the proposal lacks the field.
func (r Repo) Repo() plan.Repo { return r.repo }

type resolver interface {
	resolve(c Context, field string) error
}

func (i *Item) resolve(c Context, _ string) (err error) {
	if i.Given() {
		i.ref, err = c.Resolve(ItemRef(i.named))
	}
	return err
}

func (r *Repo) resolve(c Context, _ string) (err error) {
	if r.named != "" {
		r.repo, err = c.Authorize(r.named)
	}
	return err
}

var (
	ownIssuePattern  = regexp.MustCompile(`^#?([1-9][0-9]{0,8})$`)
	fullIssuePattern = regexp.MustCompile(`^([\w.-]+/[\w.-]+)#([1-9][0-9]{0,8})$`)
	issuePathPattern = regexp.MustCompile(`^/([\w.-]+/[\w.-]+)/issues/([1-9][0-9]{0,8})/?(?:[#?].*)?$`)
)

func (l *Link) resolve(c Context, field string) (err error) {
	if id, isTemporary := plan.ParseTempID(l.named); isTemporary {
		l.named = string(id)
		return l.Item.resolve(c, field)
	}
	if l.named == "" || ownIssuePattern.MatchString(l.named) {
		l.named = strings.TrimPrefix(l.named, "#")
		return l.Item.resolve(c, field)
	}
	pattern := fullIssuePattern
	path, isURL := strings.CutPrefix(l.named, c.Run.ServerURL)
	if isURL {
		pattern = issuePathPattern
	}
	match := pattern.FindStringSubmatch(path)
	if match == nil {
		return plan.Refuse("invalid-proposal", "%s is %q. Give a number, a temporary ID, owner/name#number, or the URL of an issue on %s.",
			field, l.named, c.Run.ServerURL)
	}
	l.ref.Number, _ = strconv.Atoi(match[2]) // the pattern allows only a few digits
	l.ref.Repo, err = c.Authorize(match[1])
	return err
}

// resolveFields resolves every Item, Link and Repo within value.
func resolveFields(c Context, value reflect.Value, field string) error {
	if value.CanInterface() {
		if named, resolves := value.Addr().Interface().(resolver); resolves {
			return named.resolve(c, field)
		}
	}
	var err error
	switch value.Kind() {
	case reflect.Struct:
		for i := 0; err == nil && i < value.NumField(); i++ {
			name, _, _ := strings.Cut(value.Type().Field(i).Tag.Get("json"), ",")
			err = resolveFields(c, value.Field(i), name)
		}
	case reflect.Slice:
		for i := 0; err == nil && i < value.Len() && value.Index(i).Kind() == reflect.Struct; i++ {
			err = resolveFields(c, value.Index(i), field)
		}
	case reflect.Pointer:
		if !value.IsNil() {
			err = resolveFields(c, value.Elem(), field)
		}
	}
	return err
}
