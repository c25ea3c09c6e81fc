package policy

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// TextSettings say what agent text may do.
type TextSettings struct {
	AllowedDomains    []string `json:"allowed-domains" is:"no-wildcard,empty-is-none" help:"Hosts that links and images may point to, with their subdomains, or names of ecosystems such as node. With *, any https link."`
	Mentions          Mentions `json:"mentions" help:"Who may be notified. With false, nobody."`
	AllowedReferences []string `json:"allowed-github-references" is:"empty-is-none" help:"If set, the repositories whose issues may be referred to. repo is this one, and patterns such as acme/* work. With [], none."`
	MaxBotMentions    int      `json:"max-bot-mentions" default:"10" min:"0" help:"The most closing keywords, such as fixes #1, that stay in force in one text."`
	ClosingKeywords   bool     `json:"closing-keywords" default:"true" help:"With false, no pull request or commit message closes an issue on the agent's word. That is the default beside close-issue: false."`
	AllowedCommands   []string `json:"allowed-commands" is:"empty-is-none" pattern:"^/?[A-Za-z][A-Za-z0-9_-]*$" help:"Slash commands that may start a line."`
	// URLs tells gh-aw's ingest whether to rewrite URLs in code. We never do: there they are inert.
	URLs string `json:"urls" is:"elsewhere"`
}

// Mentions say who agent text may notify.
type Mentions struct {
	Enabled       *bool        `json:"enabled" is:"shorthand" help:"With false, nobody is notified."`
	AllowContext  *bool        `json:"allow-context" alias:"allowContext" help:"With false, the people that the event names are not allowed."`
	Allowed       []string     `json:"allowed" is:"empty-is-none" help:"Logins that may be notified."`
	AllowedTeams  []string     `json:"allowed-teams" is:"empty-is-none" alias:"allowedTeams" pattern:"^@?([A-Za-z0-9_-]+/)?[A-Za-z0-9_.-]+$" help:"Teams whose members may be notified, as org/team, or as team in this repository's organization."`
	Collaborators bool         `json:"allowed-collaborators" alias:"allowedCollaborators,allow-team-members,allowTeamMembers" help:"Whether the repository's collaborators may be notified."`
	Max           *int         `json:"max" min:"0" help:"The most people that one text notifies. The default is 50."`
	Token         output.Token `json:"github-token" needs:"allowed-teams,allowed-collaborators" help:"The token that looks up teams and collaborators."`
	App           string       `json:"github-app" is:"elsewhere"`
}

var textVariables = []settingVariable{
	{variable: ghaw.EnvAllowedDomains, key: "allowed-domains"},
	{variable: ghaw.EnvAllowedReferences, key: "allowed-github-references", emptyCounts: true},
}

// settle checks and completes the settings after decoding.
func (s *TextSettings) settle(d *decoder) {
	var hosts []string
	for _, entry := range s.AllowedDomains {
		if !d.unevaluated(entry) {
			hosts = append(hosts, d.hostsOf(entry)...)
		}
	}
	slices.Sort(hosts)
	s.AllowedDomains = slices.Compact(hosts)

	for _, repo := range s.AllowedReferences {
		if repo != "repo" && repo != "*" && strings.Count(repo, "/") != 1 && !d.unevaluated(repo) {
			d.fail(nil, "allowed-github-references",
				"%q names no repository. Use owner/name, a pattern such as acme/*, or repo for this one", repo)
		}
	}
}

var hostEntry = regexp.MustCompile(`^(?:https?://)?(?:\*\.)?([a-z0-9_.-]+)(?::\d+)?/?$`)

// hostsOf reads an entry of allowed-domains.
func (d *decoder) hostsOf(entry string) []string {
	name := strings.ToLower(strings.TrimSpace(entry))
	switch match := hostEntry.FindStringSubmatch(name); {
	case name == sanitize.AnyHost, name == "localhost", name == "::1":
		return []string{name}
	case ecosystems[name] != "":
		return strings.Fields(ecosystems[name])
	case match == nil:
		d.fail(nil, "allowed-domains", "%q is no host. Write one such as docs.example.com or *.example.com, in ASCII and without a path",
			entry)
	case match[1] == name && !strings.Contains(name, "."):
		names := slices.Sorted(maps.Keys(ecosystems))
		d.fail(nil, "allowed-domains", "%q is no known ecosystem%s. Use a host, or one of: %s",
			entry, shape.DidYouMean(name, names), strings.Join(names, ", "))
	default:
		return []string{strings.Trim(match[1], ".")}
	}
	return nil
}
