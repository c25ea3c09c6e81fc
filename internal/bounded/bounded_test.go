package bounded_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
)

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	for _, saved := range []string{"aé", "\ufeffaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9"} {
		if text, err := bounded.Text(strings.NewReader(saved), 6, "a test"); text != "aé" || err != nil {
			t.Errorf("%q gives %q, %v", saved, text, err)
		}
	}
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	for _, saved := range []string{"a\xe9", "\ufeffa\xe9", "a\x00b\x00", "\x00a\x00b", "\xff\xfe\x00\x00a\x00\x00\x00"} {
		if text, err := bounded.Decode(saved); err == nil || !strings.Contains(err.Error(), "Save it as UTF-8") {
			t.Errorf("%q gives %q, %v", saved, text, err)
		}
	}
}

func TestReadStopsJustPastTheLimit(t *testing.T) {
	source := strings.NewReader(strings.Repeat("a", 4096))
	_, err := bounded.Read(source, 1024, "a test")
	if !errors.Is(err, bounded.ErrTooLarge) || err.Error() != "it is over the limit of 1 KiB for a test" || source.Len() != 4096-1025 {
		t.Errorf("%v, with %d bytes left", err, source.Len())
	}
}
