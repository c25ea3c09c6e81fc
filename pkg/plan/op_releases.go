package plan

// EditRelease puts text into a release's notes.
type EditRelease struct {
	Repo      Repo
	Tag       string
	Operation BodyOperation
	Body      Body
}

// Describe implements Op.
func (op EditRelease) Describe() Description {
	return Description{Kind: "edit-release", Action: "Edit the notes of a release in", Target: Ref{Repo: op.Repo}, Fields: Fields(
		Field{Name: "Tag", Value: op.Tag}, Field{Name: "Operation", Value: string(op.Operation)}, BodyField("Notes", op.Body))}
}

// Notes gives existing with the rendered body put in.
func (op EditRelease) Notes(existing, rendered string) string {
	return BodyEdit{Operation: op.Operation, Key: op.Body.Key}.Apply(existing, rendered)
}
