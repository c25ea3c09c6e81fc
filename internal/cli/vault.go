package cli

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// vault holds the job's tokens by name, and every value that must appear nowhere.
type vault struct {
	mutex  sync.Mutex
	tokens map[plan.Credential]string
	values sanitize.Secrets
}

// minSecret is shorter than any real token. Hiding shorter values would only damage text.
const minSecret = 8

// secretName matches the variables whose names say that they hold a secret.
var secretName = regexp.MustCompile(`(?i)(^|[_-])(TOKEN|PAT|SECRET|PASSWORD|PASSWD|PASSPHRASE|(API|ACCESS|PRIVATE|SECRET)[_-]?KEY)$`)

// stockPasswords are what a job gives its throwaway database. They guard nothing, and are common words in text and code.
var stockPasswords = []string{"changeme", "password", "postgres"}

func newVault(env runner.Env) *vault {
	v := &vault{tokens: map[plan.Credential]string{}}
	for _, credential := range ghaw.Tokens {
		v.keep(credential, env[string(credential)])
	}
	for name, value := range env {
		if secretName.MatchString(name) && !slices.Contains(stockPasswords, strings.ToLower(value)) {
			v.hide(value)
		}
	}
	for name := range strings.SplitSeq(env[ghaw.EnvSecretNames], ",") {
		v.hide(env["SECRET_"+strings.TrimSpace(name)])
	}
	return v
}

func (v *vault) keep(name plan.Credential, token string) {
	if token = strings.TrimSpace(token); token != "" {
		v.tokens[name] = token
		v.hide(token)
	}
}

func (v *vault) hide(secret string) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if secret = strings.TrimSpace(secret); len(secret) >= minSecret && !slices.Contains(v.values, secret) {
		// The longest goes first, in case one holds another.
		v.values = slices.SortedFunc(slices.Values(append(slices.Clip(v.values), secret)), func(a, b string) int { return len(b) - len(a) })
	}
}

func (v *vault) secrets() sanitize.Secrets {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.values
}

// log prints to out, without secrets.
func (v *vault) log(out io.Writer) *runner.Log {
	return &runner.Log{Out: out, Redact: func(text string) string {
		text, _ = v.secrets().Redact(text)
		return text
	}}
}
