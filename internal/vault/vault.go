// Package vault holds a job's tokens by name, and every value that must appear nowhere.
package vault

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

// Vault is safe for concurrent use once the policy is loaded.
type Vault struct {
	// Mask, if set, is told of each token that is kept from then on.
	Mask func(token string)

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

// New takes the tokens and secrets that the variables hold.
func New(env runner.Env) *Vault {
	v := &Vault{tokens: map[plan.Credential]string{}}
	for _, credential := range ghaw.Tokens {
		v.Keep(credential, env[string(credential)])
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

// Keep stores a token under its name. An empty one is not stored.
func (v *Vault) Keep(name plan.Credential, token string) {
	token = strings.TrimSpace(token)
	if token != "" {
		v.tokens[name] = token
		v.hide(token)
		if v.Mask != nil {
			v.Mask(token)
		}
	}
}

// Token gives the token of a name, and reports whether there is one.
func (v *Vault) Token(name plan.Credential) (string, bool) {
	token, held := v.tokens[name]
	return token, held
}

func (v *Vault) hide(secret string) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	secret = strings.TrimSpace(secret)
	if len(secret) >= minSecret && !slices.Contains(v.values, secret) {
		// The longest goes first, in case one holds another.
		v.values = slices.SortedFunc(slices.Values(append(slices.Clip(v.values), secret)), func(a, b string) int { return len(b) - len(a) })
	}
}

// Secrets lists the values that must appear nowhere.
func (v *Vault) Secrets() sanitize.Secrets {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.values
}

// Log prints to out, without secrets.
func (v *Vault) Log(out io.Writer) *runner.Log {
	return &runner.Log{Out: out, Redact: func(text string) string {
		text, _ = v.Secrets().Redact(text)
		return text
	}}
}

// Redact removes secrets from the parts of a result that may quote the agent or GitHub. The rest was cleaned.
func (v *Vault) Redact(result *plan.Result) {
	secrets := v.Secrets()
	redact := func(texts ...*string) {
		for _, text := range texts {
			*text, _ = secrets.Redact(*text)
		}
	}
	redact(&result.Error)
	for i := range result.Items {
		item := &result.Items[i]
		redact(&item.Type, &item.Message, &item.OutputID, (*string)(&item.TemporaryID), (*string)(&item.Repo), (*string)(&item.Pending))
		for j := range item.Warnings {
			redact(&item.Warnings[j])
		}
		for j := range item.TextChanges {
			redact(&item.TextChanges[j].Field, &item.TextChanges[j].Detail)
		}
		for j := range item.Operations {
			o := &item.Operations[j]
			redact(&o.Message)
			if o.Receipt == nil {
				continue
			}
			for k := range o.Receipt.Changes {
				redact(&o.Receipt.Changes[k].Before, &o.Receipt.Changes[k].After)
			}
		}
	}
}
