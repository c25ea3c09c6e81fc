package finding

import "math"

type set map[string]bool

func setOf(members []string) set {
	s := set{}
	for _, member := range members {
		s[member] = true
	}
	return s
}

func (s set) where(keep func(string) bool) set {
	kept := set{}
	for member := range s {
		if keep(member) {
			kept[member] = true
		}
	}
	return kept
}

func (s set) and(other set) set { return s.where(func(member string) bool { return other[member] }) }

func (s set) without(other set) set {
	return s.where(func(member string) bool { return !other[member] })
}

// share is how much of s is in other, from 0 to 1.
func (s set) share(other set) float64 { return float64(len(s.and(other))) / float64(max(len(s), 1)) }

// cosine is 1 for equal sets, and 0 for those with nothing in common.
func (s set) cosine(other set) float64 { return math.Sqrt(s.share(other) * other.share(s)) }
