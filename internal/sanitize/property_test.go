package sanitize_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

type fataler interface {
	Fatalf(format string, args ...any)
}

var (
	temporaryID = regexp.MustCompile(`#aw_\w+`)
	anyMarker   = regexp.MustCompile(`<!--\s*(gh-aw|safe-outputs)-[\w-]+(:|\s*-->)`)
)

// requireSound holds for any text at all.
func requireSound(t fataler, text string, limit int) {
	strict := rules
	strict.MaxClosing, strict.MayReference = 1, func(repo string) bool { return repo == "" }
	for name, clean := range map[string]func(string) (string, []sanitize.Change){
		"markdown": strict.Markdown, "title": strict.Title, "plain": strict.Plain, "code": strict.Code,
	} {
		once, changes := clean(text)
		if twice, more := clean(once); twice != once || more != nil {
			t.Fatalf("%s: %q\n once %q\ntwice %q by %v", name, text, once, twice, more)
		}
		if strings.Contains(once, runToken) || anyMarker.MatchString(once) || !utf8.ValidString(once) {
			t.Fatalf("%s: %q became %q", name, text, once)
		}
		if name == "markdown" && utf8.ValidString(text) && (once != text) != (changes != nil) {
			t.Fatalf("%q became %q, and the report is %v", text, once, changes)
		}
	}
	cleaned, _ := strict.Markdown(text)
	sanitize.FindInProse(cleaned, temporaryID)
	fitted, cut := strict.Fit(cleaned, limit)
	if again, _ := strict.Markdown(fitted); again != fitted || sanitize.Length(fitted) > limit || cut != (fitted != cleaned) {
		t.Fatalf("%q fitted to %d is %q, and cleaned again %q", cleaned, limit, fitted, again)
	}
}

func TestCleaningTwiceEqualsCleaningOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "document"), 0))
		requireSound(t, hostileDocument(random)+rapid.StringN(0, 3, -1).Draw(t, "tail"), rapid.IntRange(0, 300).Draw(t, "limit"))
	})
}

func TestHarmlessDocumentsAreUnchanged(t *testing.T) {
	words := rapid.StringMatching(`[\p{Cyrillic}\p{Greek}\p{Han}\p{Arabic}a-v0-9]{1,8}[.,!?]?`).Filter(func(word string) bool {
		return !strings.Contains(word, "\u061c")
	})
	sentence := rapid.Map(rapid.SliceOfN(words, 1, 8), func(words []string) string { return strings.Join(words, " ") })
	code := rapid.Map(rapid.Uint64(), func(seed uint64) string {
		hostile := hostileDocument(rand.New(rand.NewPCG(seed, 0)))
		return sanitize.Fence("text", strings.NewReplacer(runToken, "token", "gh-aw", "some").Replace(hostile))
	})
	sample := rapid.Map(rapid.SampledFrom(harmless), ticks)
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfNDistinct(rapid.OneOf(sentence, code, sample), 1, 6, rapid.ID).Draw(t, "parts")
		document := strings.Join(parts, "\n\n")
		if got, changes := rules.Markdown(document); got != document {
			t.Fatalf("%q\nbecame %q by %v", document, got, changes)
		}
	})
}

func FuzzCleaning(f *testing.F) {
	for _, text := range harmless {
		f.Add(ticks(text), uint8(100))
	}
	for _, c := range mended {
		f.Add(ticks(c.given), uint8(50))
	}
	f.Fuzz(func(t *testing.T, text string, limit uint8) { requireSound(t, text, int(limit)) })
}
