package plan

// Creator is an Op that makes an item. Later proposals that target the item are checked against what it will be.
type Creator interface {
	Creates() Subject
}
