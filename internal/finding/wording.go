package finding

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// maxWording is how many bytes of a finding are compared. A finding makes its point long before that.
const maxWording = 4000

// wording is a text, reduced to what is compared.
type wording struct {
	// phrases are the pairs of adjacent words in its prose.
	phrases set
	// terms are the kinds of fault that it names, and the stems of its other words that carry meaning.
	terms set
	// claim has the terms of its first sentence, and remedy those of its last. titled is set if the first is as short as a title.
	claim, remedy set
	titled        bool
	// spans are the pieces of code between backticks, and quoted their terms. subject has those that come before the remedy.
	spans, quoted, subject set
	// tokens are all of its names and operators, as they are spelled. fix has those of the code that it ends with.
	tokens, fix set
	// suggestion has the tokens of its fenced code, in order.
	suggestion []string
}

var (
	wordPattern  = lazy.Regexp(`\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+|[^\s\pZ\pP\pS\p{Han}\p{Katakana}\p{Hiragana}]+`)
	tokenPattern = lazy.Regexp("\\w+|[^\\w\\s(),;.{}\"'`]+")
	spanPattern  = lazy.Regexp("`[^`\n]+`")
	fencePattern = lazy.Regexp("(?s)```[^\n]*(.*?)(?:```|$)")
	sentenceEnd  = lazy.Regexp(`[.!?]\s+|[。\n]`)
	// framePattern finds what a reviewer puts around every finding: a label such as "**Impact:**" or "issue (blocking):",
	// a hidden comment, a link's address.
	framePattern = lazy.Regexp(`(?m)^[^\w\x60\n]*\w+( \w+){0,2}( ?\([^)\n]{1,30}\))?\*{0,2}:[\s*]+|` +
		`<!--.*?-->|https?://\S+|</?(details|summary|sub|b|br)>`)
)

// titleWords is the most words that a title has.
const titleWords = 8

func wordingOf(text string) wording {
	text = text[:min(len(text), maxWording)]
	// A suggestion repeats the line, and often fixes its other faults too, so its words would make any two findings alike.
	prose := framePattern().ReplaceAllString(fencePattern().ReplaceAllString(text, "\n"), " ")
	spans := spanPattern().FindAllString(prose, -1)
	w := wording{
		phrases: adjacent(wordsOf(prose)), terms: termsOf(prose), tokens: tokensOf(text),
		spans: setOf(spans), quoted: termsOf(strings.Join(spans, " ")),
	}
	var earlier, fixes []string
	for _, sentence := range sentenceEnd().Split(prose, -1) {
		// A remedy may be only an operator, as in "Use `<`."
		terms, quotes := termsOf(sentence), spanPattern().FindAllString(sentence, -1)
		if len(terms)+len(quotes) == 0 {
			continue
		}
		if w.claim == nil {
			w.claim, w.titled = terms, len(wordsOf(sentence)) <= titleWords
		}
		if len(terms) > 0 {
			w.remedy = terms
		}
		earlier, fixes = append(earlier, fixes...), quotes
	}
	if w.subject = termsOf(strings.Join(earlier, " ")); len(earlier) == 0 {
		w.subject = w.quoted
	}
	for _, fence := range fencePattern().FindAllStringSubmatch(text, -1) {
		w.suggestion = append(w.suggestion, tokenPattern().FindAllString(fence[1], -1)...)
	}
	w.fix = tokensOf(strings.Join(slices.Concat(fixes, w.suggestion), " "))
	return w
}

var wordStart = lazy.Regexp(`([a-z0-9])([A-Z])`)

// code is what two findings are about.
type code struct {
	// terms and tokens are those of their lines, and near has the terms of the lines around them too.
	terms, tokens, near set
}

// nearLines is how far the names in the code show what all findings there are about.
const nearLines = 12

func codeAt(diff *Diff, lines Lines) code {
	read := func(margin int) string {
		text := diff.code(Lines{Start: lines.Start - margin, End: lines.End + margin, Old: lines.Old})
		return text[:min(len(text), maxWording)]
	}
	// Prose takes up the parts of a name such as checkOut one by one.
	terms := func(text string) set { return termsOf(text + " " + wordStart().ReplaceAllString(text, "$1 $2")) }
	own := read(0)
	return code{terms: terms(own), tokens: tokensOf(own), near: terms(read(nearLines))}
}

func adjacent(words []string) set {
	pairs := set{}
	for i := 1; i < len(words); i++ {
		pairs[words[i-1]+" "+words[i]] = true
	}
	return pairs
}

func tokensOf(text string) set { return setOf(tokenPattern().FindAllString(text, -1)) }

func termsOf(text string) set {
	terms, previous := set{}, ""
	for _, word := range wordsOf(text) {
		stem := english.Stem(word, true)
		if topic := topics()[previous+" "+stem]; topic != "" {
			terms[topic] = true
		}
		if topic := topics()[stem]; topic != "" {
			terms[topic] = true
		} else if !isFiller(word, stem) {
			terms[stem] = true
		}
		previous = stem
	}
	return terms
}

// wordsOf splits text into words. Han characters have no spaces between them, so each adjacent pair stands for a word.
func wordsOf(text string) []string {
	var words []string
	for _, word := range wordPattern().FindAllString(hanFillers.Replace(strings.ToLower(text)), -1) {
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
