// Package read answers the questions of package view with requests to GitHub.
package read

import (
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Client adds the reads to a client. Each fact is fetched once.
type Client struct{ *github.Client }

var _ view.GitHub = (*Client)(nil)

// With reads through client.
func With(client *github.Client) *Client { return &Client{client} }

// Fresh is the same client without its memory.
func (c *Client) Fresh() *Client { return With(c.Client.Fresh()) }
