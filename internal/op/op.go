// Package op states each kind of write as data. Package write carries them out.
package op

import "github.com/safeoutputs/safe-outputs/internal/view"

// Creator is an Op that makes an item. Later proposals that target the item are checked against what it will be.
type Creator interface {
	Creates() view.Subject
}
