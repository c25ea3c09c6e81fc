package sanitize_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// filler makes keys at run time, so that no scanner finds one in this file.
func filler(length int) string { return strings.Repeat("A2B3C4D5", 12)[:length] }

func TestKeysAreFoundByTheirShape(t *testing.T) {
	for _, key := range []string{
		"ghp_" + filler(36), "ghs_" + filler(36), "ghr_" + filler(76), "ghs_123_eyJ" + filler(20) + "." + filler(40) + "." + filler(40),
		"github_pat_" + filler(22) + "_" + filler(59), "glpat-" + filler(20), "npm_" + filler(36), "AKIA" + filler(16),
		"AIzaSy" + filler(33),
		"ya29." + filler(60), "AccountKey=" + filler(86) + "==", "sk-" + filler(48), "sk-proj-" + filler(60), "sk-ant-api03-" + filler(90),
		"sk_live_" + filler(24), "xoxb-1234567890-" + filler(30), "pypi-AgEIcHlwaS5vcmc" + filler(60),
		"-----BEGIN RSA PRIVATE" + " KEY-----\n+" + filler(64) + "\n+" + filler(9) + "\n+-----END RSA PRIVATE KEY-----",
		"-----BEGIN PRIVATE" + ` KEY-----\n` + filler(64), "AGE-SECRET-KEY-1" + filler(58),
		"-----BEGIN ENCRYPTED PRIVATE" + " KEY-----\r\n" + filler(64) + "\r\n-----END ENCRYPTED PRIVATE KEY-----",
		"-----BEGIN RSA PRIVATE" + " KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC," + filler(32) + "\n\n" + filler(64),
		"-----BEGIN EC PRIVATE" + ` KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: DES-EDE3-CBC,AB\n\n` + filler(64) + `\n` + filler(64),
		"-----BEGIN PGP PRIVATE" + " KEY BLOCK-----\n> Version: 2\n> Comment: Mira - work\n>\n> " + filler(64) + "\n> " + filler(8) +
			"\n> =A2B3\n> -----END PGP PRIVATE KEY BLOCK-----",
		"---- BEGIN SSH2 ENCRYPTED PRIVATE" + " KEY ----\nComment: \"rsa\"\n" + filler(70) + "\n---- END SSH2 ENCRYPTED PRIVATE KEY ----",
		"Private-Lines: 2\n" + filler(64) + "\n" + filler(12) + "\nPrivate-MAC",
	} {
		if got, count := (sanitize.Secrets{}).Redact(`key="` + key + `"`); got != `key="***REDACTED***"` || count != 1 {
			t.Errorf("%s became %s", key, got)
		}
	}
}

func TestWhatOnlyLooksLikeAKeyIsKept(t *testing.T) {
	for _, text := range []string{
		"ghp_short", "ghp_" + strings.Repeat("x", 36), "AKIAIOSFODNN7EXAMPLE", "Zm9vAKIA" + filler(16), "AKIA" + filler(20),
		"npm_config_registry_that_is_a_very_long_name_indeed",
		"task-" + filler(48), "sk-learn-is-a-library-with-a-long-list-of-estimators-and-more",
		"-----BEGIN PRIVATE" + " KEY-----\n...\n-----END PRIVATE KEY-----",
		"-----BEGIN CERTIFICATE-----\n" + filler(64), "da39a3ee5e6b4b0d3255bfef95601890afd80709",
	} {
		if got, count := (sanitize.Secrets{""}).Redact(text); got != text || count != 0 {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestValuesAreFoundInBase64(t *testing.T) {
	for _, user := range []string{"x-access-token:", "a:", "abc:"} {
		encoded := base64.StdEncoding.EncodeToString([]byte(user + runToken))
		if got, count := rules.Secrets.Redact(encoded); count != 1 || len(got)-len(sanitize.Redacted) > len(encoded)-len(runToken) {
			t.Errorf("%s became %s", encoded, got)
		}
	}
}

func TestOverlappingSecretsLeaveNothing(t *testing.T) {
	if got, count := (sanitize.Secrets{"abcdefgh",
		"efghijkl"}).Redact("<abcdefghijkl> abcdefgh"); got != "<***REDACTED***> ***REDACTED***" || count != 2 {
		t.Errorf("got %s, %d", got, count)
	}
}
