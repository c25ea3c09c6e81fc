package discussion

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	codeDiscussionsOff = "discussions-off"
	defaultCategory    = "Announcements"
)

// findCategory looks a category up by ID, then by name, then by slug.
func findCategory(forum *view.Forum, wanted string) (view.Category, bool) {
	for _, fits := range []func(view.Category) bool{
		func(category view.Category) bool { return category.ID == wanted },
		func(category view.Category) bool { return strings.EqualFold(category.Name, wanted) },
		func(category view.Category) bool { return strings.EqualFold(category.Slug, wanted) },
	} {
		if at := slices.IndexFunc(forum.Categories, fits); at >= 0 {
			return forum.Categories[at], true
		}
	}
	return view.Category{}, false
}

// chooseCategory gives the policy's category, or else the proposal's. As in gh-aw, one that
// doesn't exist gives way to Announcements, and that to the repository's first.
func chooseCategory(ctx context.Context, c output.Context, configured, proposed string) (view.Category, error) {
	wanted := cmp.Or(configured, proposed)
	forum, err := c.View.Forum(ctx, c.Target.Repo)
	switch {
	case c.Offline(err, "that discussions are turned on, and that the category exists"):
		return view.Category{Name: cmp.Or(wanted, defaultCategory)}, nil
	case err != nil:
		return view.Category{}, err
	case len(forum.Categories) == 0:
		return view.Category{}, plan.Refuse(codeDiscussionsOff, "%s has discussions turned off. Turn them on in its settings.",
			c.Target.Repo)
	}
	chosen, exists := findCategory(forum, wanted)
	if !exists {
		announcements, _ := findCategory(forum, defaultCategory)
		chosen = cmp.Or(announcements, forum.Categories[0])
		if wanted != "" {
			c.Warn("%s has no discussion category %q, so %s is used. Create the category, or name another.",
				c.Target.Repo, wanted, chosen.Name)
		}
	}
	if other, _ := findCategory(forum, proposed); configured != "" && proposed != "" && other != chosen {
		c.Warn("The category %q was left out: the policy sets category to %q.", proposed, configured)
	}
	return chosen, nil
}
