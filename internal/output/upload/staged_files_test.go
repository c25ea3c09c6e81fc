package upload

import (
	"bytes"
	"slices"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

func TestSecretScanSeesAcrossWindows(t *testing.T) {
	const secret, window = "a-secret-0123456789", 2 << 20
	scanned := func(content []byte) bool {
		scan := &secretScan{secrets: sanitize.Secrets{secret}}
		for chunk := range slices.Chunk(content, 32<<10) {
			if _, err := scan.Write(chunk); err != nil {
				t.Fatal(err)
			}
		}
		return scan.found()
	}
	clean := bytes.Repeat([]byte(" "), 2*window+100)
	if scanned(clean) {
		t.Error("a file of spaces holds a secret")
	}
	for _, at := range []int{0, window - len(secret), window - 1, window, len(clean) - len(secret)} {
		content := slices.Clone(clean)
		copy(content[at:], secret)
		if !scanned(content) {
			t.Errorf("the secret at %d was missed", at)
		}
	}
}
