package finding

import (
	"math"
	"slices"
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

// What speaks for or against two texts being one finding. Their shared terms and their shared phrases each add up to 1.
const (
	// These two are earned in full if all that each text's first, or last, sentence says is somewhere in the other text.
	claimBonus  = 0.3
	remedyBonus = 0.2

	sameFaultBonus      = 0.15
	sameSuggestionBonus = 0.25
	otherFixPenalty     = 0.2
	// otherTitlePenalty is paid in full by two titles that share no term.
	otherTitlePenalty = 0.3
	// lengthPenalty goes with the logarithm of the number of terms beyond fewTerms, since long texts share more by chance.
	lengthPenalty = 0.3
	fewTerms      = 16

	// closeEnough is the least similarity at which two texts are one finding.
	closeEnough = 0.8
)

// pair is two findings on the same code.
type pair struct {
	a, b wording
	code code
}

func (p pair) turned() pair { return pair{p.b, p.a, p.code} }

func (p pair) eachWay(holds func(pair) bool) bool { return holds(p) && holds(p.turned()) }

func (p pair) least(measure func(pair) float64) float64 { return min(measure(p), measure(p.turned())) }

// similarity tells how alike the findings are. It stays below 3.
func (p pair) similarity() float64 {
	if p.apart() {
		return 0
	}
	a, b := p.a, p.b
	score := p.overlap() + a.phrases.cosine(b.phrases)
	score += claimBonus * p.least(func(p pair) float64 { return p.a.claim.share(p.b.terms) })
	score += remedyBonus * p.least(pair.remedyShared)
	score -= lengthPenalty * math.Log(max(float64(len(a.terms)+len(b.terms))/fewTerms, 1))
	if len(a.terms.and(b.terms).without(p.code.terms).where(isFault)) > 0 {
		score += sameFaultBonus
	}
	if len(a.suggestion) > 0 && slices.Equal(a.suggestion, b.suggestion) {
		score += sameSuggestionBonus
	}
	if p.eachWay(pair.ownFix) {
		score -= otherFixPenalty
	}
	if a.titled && b.titled {
		score -= otherTitlePenalty * (1 - a.claim.cosine(b.claim))
	}
	return score
}

func (p pair) weigh(terms set) int {
	sum := 0
	for term := range terms {
		weight := plainWeight
		switch {
		case p.code.terms[term]:
			weight = codeWeight
		case p.a.quoted[term] && p.b.quoted[term], isFault(term):
			weight = tellingWeight
		case commonStems()[term]:
			weight = commonWeight
		}
		// All findings on a piece of code use its names.
		if p.code.near[term] && !p.code.terms[term] {
			weight /= 2
		}
		sum += weight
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

func (p pair) remedyShared() float64 {
	return float64(p.weigh(p.a.remedy.and(p.b.terms))) / float64(max(p.weigh(p.a.remedy), 1))
}

// ownFix reports whether a's fix adds something to the line that b never mentions.
func (p pair) ownFix() bool { return len(p.a.fix.without(p.code.tokens).without(p.b.tokens)) > 0 }

// apart reports whether the findings differ in a way that no likeness can make up for.
func (p pair) apart() bool {
	shared := p.a.terms.and(p.b.terms)
	weight := p.weigh(shared) + p.sharedSpans()
	if len(shared) < 2 || weight < leastShared {
		return true
	}
	// They are about different things on the line.
	ownSubject := func(p pair) bool { return len(p.a.subject.and(p.code.terms).without(p.b.terms)) > 0 }
	// They are one sentence with different words in its blanks, as in "x may be nil" and "y may be nil".
	ownBlank := func(p pair) bool {
		return len(p.a.claim.without(p.b.terms).where(func(term string) bool {
			return weight < terse && p.sharedSpans() == 0 || p.a.quoted[term] || p.code.terms[term] || unicode.IsDigit(rune(term[0]))
		})) > 0
	}
	phrasedAlike := max(p.a.phrases.share(p.b.phrases), p.b.phrases.share(p.a.phrases)) >= 0.5
	// One is about the second argument, and the other about the third.
	ownOrdinal := func(p pair) bool { return len(p.a.claim.and(ordinals()).without(p.b.terms)) > 0 }
	return p.eachWay(ownSubject) || p.eachWay(ownOrdinal) || phrasedAlike && p.eachWay(ownBlank)
}
