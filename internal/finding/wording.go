package finding

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// The weights of terms, and the bounds. They were tuned on testdata/tuning.yml alone.
const (
	// commonWeight is for a word that programmers use of almost anything.
	commonWeight = 5
	// codeWeight is for a word from the code itself, which any finding on that line might use.
	codeWeight  = 6
	plainWeight = 20
	// tellingWeight is for a kind of fault, and for a name from elsewhere that both texts quote, which is mostly the remedy.
	tellingWeight = 40

	// leastShared keeps two terse findings from matching on a single word.
	leastShared = plainWeight + commonWeight
	// terse is the shared weight below which any word that differs may be the point.
	terse = 4 * plainWeight
	// closeEnough is the least similarity at which two texts are one finding.
	closeEnough = 0.3
)

// maxWording is how many bytes of a finding are compared. A finding makes its point long before that.
const maxWording = 4000

// wording is a text, reduced to what is compared.
type wording struct {
	// words are all of the text's words, in order and in lower case.
	words []string
	// terms are the kinds of fault that the text names, and the stems of its other words that carry meaning.
	terms map[string]bool
	// quoted are the stems of the words that stand between backticks.
	quoted map[string]bool
}

var (
	wordPattern  = regexp.MustCompile(`\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+|[^\s\pZ\pP\pS\p{Han}\p{Katakana}\p{Hiragana}]+`)
	quotePattern = regexp.MustCompile("`[^`\n]+`")
	// framePattern finds what a reviewer puts around every finding: a label such as **Impact:**, a hidden comment, a link's address.
	framePattern = lazy.Regexp(`(?m)^\W*\*\*[^*\n]{1,20}(:\*\*|\*\*:)|<!--.*?-->|https?://\S+|</?(details|summary|sub|b|br)>`)
)

func wordingOf(text string) wording {
	text = framePattern().ReplaceAllString(text[:min(len(text), maxWording)], " ")
	w := wording{words: wordsOf(text), terms: map[string]bool{}, quoted: map[string]bool{}}
	previous := ""
	for _, word := range w.words {
		stem := english.Stem(word, true)
		if topic := topics()[previous+" "+stem]; topic != "" {
			w.terms[topic] = true
		}
		if topic := topics()[stem]; topic != "" {
			w.terms[topic] = true
		} else if !isFiller(word, stem) {
			w.terms[stem] = true
		}
		previous = stem
	}
	for _, word := range wordsOf(strings.Join(quotePattern.FindAllString(text, -1), " ")) {
		w.quoted[english.Stem(word, true)] = true
	}
	return w
}

// wordsOf splits text into words. Han characters have no spaces between them, so each adjacent pair stands for a word.
func wordsOf(text string) []string {
	var words []string
	for _, word := range wordPattern.FindAllString(hanFillers.Replace(strings.ToLower(text)), -1) {
		runes := []rune(word)
		switch {
		case unicode.Is(unicode.Hiragana, runes[0]): // endings and particles
		case len(runes) > 2 && unicode.Is(unicode.Han, runes[0]):
			for i := range len(runes) - 1 {
				words = append(words, string(runes[i:i+2]))
			}
		default:
			words = append(words, word)
		}
	}
	return words
}

// similarity tells how alike two findings on the same code are, from 0 to 1.
func similarity(a, b, code wording) float64 {
	weigh := func(term string) int {
		switch {
		case code.terms[term]:
			return codeWeight
		case a.quoted[term] && b.quoted[term], isTopic(term):
			return tellingWeight
		case commonStems()[term]:
			return commonWeight
		}
		return plainWeight
	}
	var shared, sharedTerms, inA, inB int
	for term := range a.terms {
		inA += weigh(term)
		if b.terms[term] {
			shared += weigh(term)
			sharedTerms++
		}
	}
	for term := range b.terms {
		inB += weigh(term)
	}
	// differ reports whether each text has a term of some kind that the other lacks.
	differ := func(kind func(w wording, term string) bool) bool { return a.hasMore(b, kind) && b.hasMore(a, kind) }
	switch {
	case sharedTerms < 2 || shared < leastShared:
		return 0
	case differ(func(w wording, term string) bool { return w.quoted[term] && code.terms[term] }):
		return 0 // they are about different things on the line
	case a.phrasedLike(b) && differ(func(w wording, term string) bool { return shared < terse || w.quoted[term] || isNumber(term) }):
		return 0 // they are one sentence with different words in its blanks, as in "x may be nil" and "y may be nil"
	}
	return float64(shared) / math.Sqrt(float64(inA*inB))
}

func isNumber(term string) bool { return unicode.IsDigit(rune(term[0])) }

// hasMore reports whether w has a term of some kind that other lacks.
func (w wording) hasMore(other wording, kind func(w wording, term string) bool) bool {
	for term := range w.terms {
		if !other.terms[term] && kind(w, term) {
			return true
		}
	}
	return false
}

// phrasedLike reports whether the texts are for the most part the same words in the same order.
func (w wording) phrasedLike(other wording) bool {
	pairs := map[[2]string]bool{}
	for i := 1; i < len(w.words); i++ {
		pairs[[2]string(w.words[i-1:])] = true
	}
	shared := 0
	for i := 1; i < len(other.words); i++ {
		if pairs[[2]string(other.words[i-1:])] {
			shared++
		}
	}
	return 2*shared >= min(len(w.words), len(other.words))-1
}
