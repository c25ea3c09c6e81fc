package view

import (
	"context"
	"strings"
	"time"
)

// Post is a text on GitHub that has an author.
type Post interface {
	Written() (author, text string)
}

// Written implements Post.
func (s Subject) Written() (author, text string) { return s.Author, s.Body }

// Written implements Post.
func (c Comment) Written() (author, text string) { return c.Author, c.Body }

// Written implements Post.
func (r Review) Written() (author, text string) { return r.Author, r.Body }

// Written implements Post.
func (e ProjectEntry) Written() (author, text string) { return e.Author, e.Body }

// Written implements Post.
func (c BranchCommit) Written() (author, text string) { return c.Author, c.Message }

// Opened is something that was opened and is no item: an advisory or a project.
type Opened struct {
	URL, Author, Text string
	Open              bool
	CreatedAt         time.Time
}

// Written implements Post.
func (o Opened) Written() (author, text string) { return o.Author, o.Text }

// Account is the part of GitHub that tells who we are.
type Account interface {
	Login(ctx context.Context) (string, error)
}

// Ours picks, in order, the posts that our login wrote and whose text is marked. Either test alone proves nothing:
// anyone can paste a marker, and other workflows write under the same login.
// The test of the text is a key's In or RunIn, or ghaw.PostedFor. The login is read only if some text passes it.
func Ours[P Post](ctx context.Context, account Account, posts []P, marked func(text string) bool) ([]P, error) {
	var ours []P
	for _, post := range posts {
		author, text := post.Written()
		if !marked(text) {
			continue
		}
		login, err := account.Login(ctx)
		if err != nil {
			return nil, err
		}
		if strings.EqualFold(author, login) {
			ours = append(ours, post)
		}
	}
	return ours, nil
}

// AnyText is the test for Ours where the author is all that matters.
func AnyText(string) bool { return true }
