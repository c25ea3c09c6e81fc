package finding

import (
	"maps"
	"math"
	"unicode"
)

// The weights of terms. These and the other numbers here were tuned on the tuning pairs in testdata alone.
const (
	// codeWeight is for a word from the code itself, which any finding on that line might use.
	codeWeight = 4
	// commonWeight is for a word that programmers use of almost anything.
	commonWeight = 7
	plainWeight  = 20
	// tellingWeight is for a kind of fault, and for a name from elsewhere that both texts quote, which is mostly the remedy.
	tellingWeight = 40

	// leastShared keeps two terse findings from matching on a single word.
	leastShared = plainWeight + commonWeight
	// terse is the shared weight below which any word that differs may be the point.
	terse = 4 * plainWeight
)

// What speaks for or against two texts being one finding, beside their overlap, which runs from 0 to 1.
const (
	// claimBonus is earned in full if all that each first sentence says is somewhere in the other text.
	claimBonus   = 0.25
	sameFixBonus = 0.25

	otherFixPenalty   = 0.15
	otherTitlePenalty = 0.2
	otherCodePenalty  = 0.2
	// lengthPenalty is for each time that the number of terms, beyond fewTerms, grows e-fold: long texts share more by chance.
	lengthPenalty = 0.25
	fewTerms      = 16

	// closeEnough is the least similarity at which two texts are one finding.
	closeEnough = 0.5
)

// pair is two findings on the same code.
type pair struct{ a, b, code wording }

func (p pair) turned() pair { return pair{p.b, p.a, p.code} }

func (p pair) eachWay(holds func(pair) bool) bool { return holds(p) && holds(p.turned()) }

// similarity tells how alike the findings are. It stays below 2.
func (p pair) similarity() float64 {
	if p.apart() {
		return 0
	}
	score := p.overlap() + claimBonus*min(p.claimShared(), p.turned().claimShared())
	score -= lengthPenalty * math.Log(max(float64(len(p.a.terms)+len(p.b.terms))/fewTerms, 1))
	if fix := p.newCode(); len(fix) > 0 && maps.Equal(fix, p.turned().newCode()) {
		score += sameFixBonus
	}
	if p.eachWay(func(p pair) bool { return len(p.newCode().without(p.b.tokens)) > 0 }) {
		score -= otherFixPenalty
	}
	if p.ownTitle() || p.turned().ownTitle() {
		score -= otherTitlePenalty
	}
	if p.eachWay(func(p pair) bool { return p.ownCode(p.a.quoted) }) {
		score -= otherCodePenalty
	}
	return score
}

func (p pair) weigh(terms set) int {
	sum := 0
	for term := range terms {
		switch {
		case p.code.terms[term]:
			sum += codeWeight
		case p.a.quoted[term] && p.b.quoted[term], isFault(term):
			sum += tellingWeight
		case commonStems()[term]:
			sum += commonWeight
		default:
			sum += plainWeight
		}
	}
	return sum
}

// sharedSpans is the weight of the pieces of code that both quote alike. Each counts as one more term.
func (p pair) sharedSpans() int { return plainWeight * len(p.a.spans.and(p.b.spans)) }

// overlap is the cosine of the weighted terms.
func (p pair) overlap() float64 {
	weigh := func(terms set) float64 { return float64(p.weigh(terms) + p.sharedSpans()) }
	return weigh(p.a.terms.and(p.b.terms)) / math.Sqrt(weigh(p.a.terms)*weigh(p.b.terms))
}

// claimShared is how much of a's first sentence is anywhere in b.
func (p pair) claimShared() float64 {
	return float64(p.weigh(p.a.claim.and(p.b.terms))) / float64(max(p.weigh(p.a.claim), 1))
}

// newCode is what a's fix adds to the line.
func (p pair) newCode() set { return p.a.fix.without(p.code.tokens) }

// ownCode reports whether some of a's terms name a part of the line that b never mentions.
func (p pair) ownCode(terms set) bool { return len(terms.and(p.code.terms).without(p.b.terms)) > 0 }

// ownTitle reports whether both have titles, and what sets a's apart is nowhere in b.
func (p pair) ownTitle() bool {
	own := p.a.claim.without(p.b.claim)
	return p.a.titled && p.b.titled && len(own) > 0 && len(own.and(p.b.terms)) == 0
}

// apart reports whether the findings differ in a way that no likeness can make up for.
func (p pair) apart() bool {
	shared := p.a.terms.and(p.b.terms)
	weight := p.weigh(shared) + p.sharedSpans()
	// They are about different things on the line.
	ownSubject := func(p pair) bool { return p.ownCode(p.a.subject) }
	// They are one sentence with different words in its blanks, as in "x may be nil" and "y may be nil".
	ownBlank := func(p pair) bool {
		return len(p.a.claim.without(p.b.terms).where(func(term string) bool {
			return weight < terse || p.a.quoted[term] || unicode.IsDigit(rune(term[0]))
		})) > 0
	}
	// One is about the second argument, and the other about the third.
	ownOrdinal := func(p pair) bool { return len(p.a.claim.and(ordinals()).without(p.b.terms)) > 0 }
	return len(shared) < 2 || weight < leastShared || p.eachWay(ownSubject) || p.eachWay(ownOrdinal) ||
		p.phrasedAlike() && p.eachWay(ownBlank)
}

// phrasedAlike reports whether the texts are for the most part the same words in the same order.
func (p pair) phrasedAlike() bool {
	a, b := p.a.words, p.b.words
	adjacent := map[[2]string]bool{}
	for i := 1; i < len(a); i++ {
		adjacent[[2]string(a[i-1:])] = true
	}
	shared := 0
	for i := 1; i < len(b); i++ {
		if adjacent[[2]string(b[i-1:])] {
			shared++
		}
	}
	return 2*shared >= min(len(a), len(b))-1
}
