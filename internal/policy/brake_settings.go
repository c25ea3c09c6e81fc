package policy

// BrakeSettings say when a run holds back.
type BrakeSettings struct {
	StopCommands []string `json:"stop-commands" pattern:"^/[\\w-]+$" help:"Commands such as /stop. Once someone with write access starts a comment with one, proposals for that item are skipped until such a person says /resume."`
	StopLabels   []string `json:"stop-labels" help:"Proposals for an item with one of these labels are skipped. * stands for any text, and case is ignored."`
	SkipRepeats  bool     `json:"skip-repeats" help:"Skip a comment that equals this workflow's last one on the item."`
}

// Stops reports whether people can stop the agent on an item.
func (s BrakeSettings) Stops() bool { return len(s.StopCommands)+len(s.StopLabels) > 0 }
