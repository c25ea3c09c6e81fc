package op

import (
	"encoding/json"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// DraftAdvisory makes a draft of a repository security advisory, which only its maintainers can see.
type DraftAdvisory struct {
	Repo              plan.Repo
	Summary, Severity string
	Body              plan.Body
	CWEs              []string
	Vulnerabilities   []Vulnerability
}

// Vulnerability is a product that an advisory affects, in the form that both proposals and GitHub use.
type Vulnerability struct {
	Package    Package  `json:"package" is:"required" help:"The affected package."`
	Vulnerable string   `json:"vulnerable_version_range,omitempty" max:"1024" help:"The affected versions, such as < 1.2.3."`
	Patched    string   `json:"patched_versions,omitempty" max:"1024" help:"The versions that resolve it."`
	Functions  []string `json:"vulnerable_functions,omitempty" items:"100" max:"1024" help:"The affected functions."`
}

// Package names a package in its ecosystem.
type Package struct {
	Ecosystem string `json:"ecosystem" is:"required" enum:"rubygems,npm,pip,maven,nuget,composer,go,rust,erlang,actions,pub,swift,other" help:"The package's ecosystem."`
	Name      string `json:"name,omitempty" max:"1024" help:"The package's name."`
}

// Describe implements Op.
func (o DraftAdvisory) Describe() plan.Description {
	affected, _ := json.MarshalIndent(o.Vulnerabilities, "", "  ") // strings always encode
	// The first field is what a live run's summary shows, which anyone may be able to read.
	return plan.Description{Kind: "draft-advisory", Action: "Draft a security advisory in", Target: plan.Ref{Repo: o.Repo},
		Effects: plan.Effects{Reviewable: true},
		Fields: plan.Fields(
			plan.Field{Name: "State", Value: "draft"}, plan.Field{Name: "Summary", Value: o.Summary},
			plan.Field{Name: "Severity", Value: o.Severity}, plan.ListField("Weaknesses", o.CWEs),
			plan.BodyField("Description", o.Body), plan.Field{Name: "Affected", Value: string(affected), Format: plan.Code})}
}
