package validate

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

const defaultMaxMentions = 50

var (
	// contentHosts serve github.com's files, attachments and avatars. Other hosts under contentDomains do more, such as proxying.
	contentHosts = strings.Fields(`avatars.githubusercontent.com gist.githubusercontent.com media.githubusercontent.com
		objects.githubusercontent.com private-user-images.githubusercontent.com raw.githubusercontent.com
		repository-images.githubusercontent.com user-images.githubusercontent.com`)
	contentDomains = []string{"githubusercontent.com"}

	// With no list in the policy, links may go where gh-aw lets them. Anyone can serve a host under defaultLinkDomains
	// and read its log, so no image loads from there.
	defaultDomains     = slices.Concat(contentHosts, []string{"github.com", "githubassets.com"})
	defaultLinkDomains = slices.Concat(contentDomains, []string{"github.io", "github.dev", "codespaces.new"})
)

// textRules says what this proposal's text may do.
func (c *call) textRules(ctx context.Context) (sanitize.Rules, error) {
	settings := c.judge.Policy.TextSettings
	rules := sanitize.Rules{
		MaxMentions: defaultMaxMentions, MaxClosing: settings.MaxBotMentions, Commands: settings.AllowedCommands,
		Secrets: c.judge.GitHub.Secrets(),
	}
	switch server := serverDomains(c.Run); {
	case len(settings.AllowedDomains) == 0:
		rules.Domains, rules.LinkDomains = slices.Concat(server, defaultDomains), defaultLinkDomains
	case slices.Contains(server, "github.com"):
		rules.Domains, rules.LinkDomains = slices.Concat(server, settings.AllowedDomains, contentHosts), contentDomains
	default:
		rules.Domains = slices.Concat(server, settings.AllowedDomains)
	}
	if !settings.ClosingKeywords && (c.rule.Delivers || c.rule.Merges) {
		rules.MaxClosing = 0
	}
	if settings.AllowedReferences != nil {
		rules.MayReference = c.mayReference
	}
	if settings.Mentions.Max != nil {
		rules.MaxMentions = *settings.Mentions.Max
	}
	if mentions := settings.Mentions; mentions.Enabled == nil || *mentions.Enabled {
		rules.Mentions = c.knownPeople()
		if (mentions.Collaborators || len(mentions.AllowedTeams) > 0) && c.mentionsOthers(rules) {
			logins, err := c.lookUpPeople(ctx)
			if err != nil {
				return rules, err
			}
			rules.Mentions = append(rules.Mentions, slices.DeleteFunc(logins, op.IsApp)...)
		}
	}
	return rules, nil
}

// serverDomains are those of the GitHub that we run on.
func serverDomains(run *plan.Run) []string {
	var hosts []string
	for _, address := range []string{run.ServerURL, run.APIURL} {
		if parsed, err := url.Parse(address); err == nil && parsed.Hostname() != "" {
			hosts = append(hosts, parsed.Hostname())
		}
	}
	return hosts
}

func (c *call) mayReference(repo string) bool {
	allowed := c.judge.Policy.AllowedReferences
	if slices.Contains(allowed, "repo") && (repo == "" || c.Run.Repo.Is(plan.Repo(repo))) {
		return true
	}
	return plan.MatchesAny(allowed, cmp.Or(repo, string(c.Target.Repo)))
}

// knownPeople are those who may be notified by the policy's own list and by the event.
func (c *call) knownPeople() []string {
	mentions := c.judge.Policy.Mentions
	var logins []string
	for _, login := range mentions.Allowed {
		logins = append(logins, strings.TrimPrefix(login, "@"))
	}
	if mentions.AllowContext == nil || *mentions.AllowContext {
		involved := slices.Clone(c.Run.Trigger.Participants)
		if c.rule.Creates == plan.KindComment && c.Subject != nil && c.Subject.Author != "" {
			involved = append(involved, c.Subject.Author)
		}
		// A mention can set a bot to work, so only the policy's list allows one.
		logins = append(logins, slices.DeleteFunc(involved, op.IsApp)...)
	}
	if plan.HasName(logins, "copilot-swe-agent") {
		logins = append(logins, "copilot")
	}
	return logins
}

// mentionsOthers reports whether the proposal names anyone whom the rules don't allow.
func (c *call) mentionsOthers(rules sanitize.Rules) bool {
	found := false
	c.rule.Fields().MapText(c.values, "", func(text string, kind shape.Text, _ string) string {
		if kind == shape.Markdown && !found {
			_, changes := rules.Markdown(text)
			found = slices.ContainsFunc(changes, func(change sanitize.Change) bool { return change.Rule == sanitize.RuleMention })
		}
		return text
	})
	return found
}

// lookUpPeople lists the allowed teams' members and the collaborators. A list that the token can't read allows nobody.
func (c *call) lookUpPeople(ctx context.Context) ([]string, error) {
	mentions := c.judge.Policy.Mentions
	view, held := c.ViewAs(cmp.Or(plan.Credential(mentions.Token), ghaw.MentionsToken))
	if !held {
		view = c.View
	}
	type group struct {
		name   string
		logins []string
		err    error
	}
	var groups []*group
	var reads sync.WaitGroup
	read := func(name string, list func() ([]string, error)) {
		g := &group{name: name}
		groups = append(groups, g)
		reads.Go(func() { g.logins, g.err = list() })
	}
	if mentions.Collaborators {
		read("the collaborators of "+string(c.Run.Repo), func() ([]string, error) { return view.Collaborators(ctx, c.Run.Repo) })
	}
	for _, name := range mentions.AllowedTeams {
		org, team, qualified := strings.Cut(strings.TrimPrefix(name, "@"), "/")
		if !qualified {
			org, team = c.Run.Repo.Owner(), org
		}
		read("the members of "+org+"/"+team, func() ([]string, error) { return view.TeamMembers(ctx, org, team) })
	}
	reads.Wait()

	var logins []string
	for _, g := range groups {
		if plan.Temporary(g.err) {
			return nil, g.err
		}
		if g.err != nil && !c.Offline(g.err, "whether those mentioned are among "+g.name) {
			c.Warn("Mentions of %s are not allowed, since the list could not be read: %v. Set %s to a token that can read it.",
				g.name, g.err, ghaw.MentionsToken)
		}
		logins = append(logins, g.logins...)
	}
	return logins, nil
}
