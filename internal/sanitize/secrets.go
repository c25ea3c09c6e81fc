package sanitize

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// Redacted stands in place of a secret.
const Redacted = "***REDACTED***"

// Secrets are the values that must appear nowhere.
type Secrets []string

// keyShape is a kind of credential that can be told by its look.
type keyShape struct {
	prefix string
	// rest must match what follows the prefix.
	rest func() *regexp.Regexp
	// wordly marks a prefix that is a key's only at the start of a word, since it turns up in names and in base64.
	wordly bool
}

var (
	githubToken = lazy.Regexp(`^[A-Za-z0-9]{36,}`)
	awsKeyID    = lazy.Regexp(`^[A-Z2-7]{16}\b`)
	stripeKey   = lazy.Regexp(`^[A-Za-z0-9]{24,}`)
)

// The parts of a private key in PEM, OpenPGP or SSH2 armor, which may be quoted, in a diff or in a JSON string.
const (
	keyGap   = `(?:[\s>+]|\\[nr])`
	keyLabel = `[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?[ -]----`
	// A header ends before two dashes, so that no search reads on through the next key.
	keyHeaders = `(?:` + keyGap + `+(?:Proc-Type|DEK-Info|Version|Comment|Subject|Hash|Charset|MessageID):(?:-?[^\r\n-])*?)*`
	keyLines   = `(?:` + keyGap + `+[A-Za-z0-9+/=]{40,})+`
	keyEnd     = `(?:(?:` + keyGap + `+[A-Za-z0-9+/=]+){0,2}` + keyGap + `*----[ -]END ` + keyLabel + `)?`
)

var armoredKey = lazy.Regexp(`^` + keyLabel + keyHeaders + keyLines + keyEnd)

var keyShapes = []keyShape{
	{"ghp_", githubToken, false},
	{"gho_", githubToken, false},
	{"ghu_", githubToken, false},
	{"ghr_", githubToken, false},
	{"ghs_", lazy.Regexp(`^(?:\d+_eyJ[\w-]{8,200}\.[\w-]{8,}\.[\w-]{8,}|[A-Za-z0-9]{36,})`), false},
	{"github_pat_", lazy.Regexp(`^[A-Za-z0-9]{22}_[A-Za-z0-9]{59,}`), false},
	{"glpat-", lazy.Regexp(`^[\w-]{20,}`), true},
	{"npm_", githubToken, true},
	{"pypi-AgEIcHlwaS5vcmc", lazy.Regexp(`^[\w-]{50,}`), false},
	{"AKIA", awsKeyID, true},
	{"ASIA", awsKeyID, true},
	{"AIzaSy", lazy.Regexp(`^[\w-]{33}`), true},
	{"ya29.", lazy.Regexp(`^[\w-]{50,}`), true},
	{"AccountKey=", lazy.Regexp(`^[A-Za-z0-9+/]{86}==`), false},
	{"sk-", lazy.Regexp(`^(?:(?:ant-[a-z]+\d\d|proj|svcacct|admin)-[\w-]{40,}|[A-Za-z0-9]{48}\b)`), true},
	{"sk_live_", stripeKey, true},
	{"rk_live_", stripeKey, true},
	{"xox", lazy.Regexp(`^[abprs]-\d{8,14}-[A-Za-z0-9-]{20,}`), true},
	{"AGE-SECRET-KEY-1", lazy.Regexp(`^[A-Z0-9]{58}`), false},
	{"-----BEGIN ", armoredKey, false},
	{"---- BEGIN ", armoredKey, false},
	{"Private-Lines: ", lazy.Regexp(`^\d{1,3}` + keyLines + `(?:` + keyGap + `+[A-Za-z0-9+/=]+` + keyGap + `+Private-MAC)?`), false},
}

// Redact replaces every secret in source, and counts them. Beside the values themselves
// it finds them within base64, and any key of a well-known shape.
func (s Secrets) Redact(source string) (string, int) {
	found := s.find(source)
	if len(found) == 0 {
		return source, 0
	}
	var text strings.Builder
	done := 0
	for _, secret := range found {
		text.WriteString(source[done:secret.start])
		text.WriteString(Redacted)
		done = secret.end
	}
	return text.String() + source[done:], len(found)
}

// find lists where the secrets are, in order. Those that overlap count as one.
func (s Secrets) find(text string) []span {
	var found []span
	for _, secret := range s {
		if secret == "" || len(text) < len(secret) {
			continue
		}
		for _, form := range append(base64Forms(secret), secret) {
			found = appendMatches(found, text, form, func(at int) (int, bool) { return at + len(form), true })
		}
	}
	for _, shape := range keyShapes {
		found = appendMatches(found, text, shape.prefix, func(at int) (int, bool) { return shape.read(text, at) })
	}
	slices.SortFunc(found, func(a, b span) int { return a.start - b.start })
	merged := found[:0]
	for _, secret := range found {
		if last := len(merged) - 1; last >= 0 && secret.start < merged[last].end {
			merged[last].end = max(merged[last].end, secret.end)
		} else {
			merged = append(merged, secret)
		}
	}
	return merged
}

// appendMatches asks read whether each occurrence of prefix starts a secret, and goes on from the end that it gives.
func appendMatches(found []span, text, prefix string, read func(start int) (end int, isSecret bool)) []span {
	for at := 0; ; {
		next := strings.Index(text[at:], prefix)
		if next < 0 {
			return found
		}
		start := at + next
		end, isSecret := read(start)
		at = end
		if isSecret {
			found = append(found, span{start, end})
		}
	}
}

// read passes over the whole of a placeholder too: reading on from each prefix within one would take quadratic time.
func (k keyShape) read(text string, start int) (end int, isSecret bool) {
	end = start + len(k.prefix)
	// A letter after a backslash is a line break or a tab in JSON.
	if k.wordly && isAlphanumeric(byteAt(text, start-1)) && byteAt(text, start-2) != '\\' {
		return end, false
	}
	match := k.rest().FindString(text[end:])
	return end + len(match), match != "" && !isPlaceholder(match)
}

// isPlaceholder knows the keys that documentation shows.
func isPlaceholder(key string) bool {
	return strings.HasSuffix(key, "EXAMPLE") || strings.HasSuffix(key, "xxxxxxxxxxxx") || strings.HasSuffix(key, "XXXXXXXXXXXX")
}

// minEncoded is the shortest secret whose encoded forms won't turn up by chance.
const minEncoded = 16

// base64Forms are the three ways in which a secret shows in encoded text, as in the header that git stores after a checkout.
func base64Forms(secret string) []string {
	if len(secret) < minEncoded {
		return nil
	}
	forms := make([]string, 3, 4)
	for shift := range forms {
		whole := secret[shift:]
		forms[shift] = base64.StdEncoding.EncodeToString([]byte(whole[:len(whole)-len(whole)%3]))
	}
	return forms
}
