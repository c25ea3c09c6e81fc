package plan

// CreateCheckRun reports a completed check on a commit.
type CreateCheckRun struct {
	// On is the repository, or the pull request whose head the commit is.
	On                           Ref
	SHA, Name, Conclusion, Title string
	// Summary's key becomes the run's external ID.
	Summary, Details Body
}

// Describe implements Op.
func (op CreateCheckRun) Describe() Description {
	return Description{Kind: "create-check-run", Action: "Report a check on", Target: op.On, Fields: Fields(
		Field{Name: "Name", Value: op.Name}, Field{Name: "Commit", Value: op.SHA}, Field{Name: "Conclusion", Value: op.Conclusion},
		Field{Name: "Title", Value: op.Title}, BodyField("Summary", op.Summary), BodyField("Details", op.Details))}
}
