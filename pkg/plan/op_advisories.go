package plan

import "encoding/json"

// DraftAdvisory makes a draft of a repository security advisory, which only its maintainers can see.
type DraftAdvisory struct {
	Repo              Repo
	Summary, Severity string
	Body              Body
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
func (op DraftAdvisory) Describe() Description {
	affected, _ := json.MarshalIndent(op.Vulnerabilities, "", "  ") // strings always encode
	// The first field is what a live run's summary shows, which anyone may be able to read.
	return Description{Kind: "draft-advisory", Action: "Draft a security advisory in", Target: Ref{Repo: op.Repo}, Fields: Fields(
		Field{Name: "State", Value: "draft"}, Field{Name: "Summary", Value: op.Summary}, Field{Name: "Severity", Value: op.Severity}, ListField("Weaknesses", op.CWEs),
		BodyField("Description", op.Body), Field{Name: "Affected", Value: string(affected), Format: Code})}
}
