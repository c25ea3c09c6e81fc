// Package artifact reads and writes workflow artifacts: through the runner's results service for this run,
// which needs no permission, and through REST for another.
package artifact

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// MaxSize is the limit on an artifact as it is stored.
const MaxSize = 2 << 30

var errTooLarge = errors.New("it is over the limit of 2 GiB for an artifact")

// Artifact is an entry of a run's list.
type Artifact struct {
	ID        int64
	Name      string
	Size      int64
	CreatedAt time.Time
	// Digest is "sha256:…", or empty where the service gives none.
	Digest string
	// Expired marks one that is still listed, but whose content is gone.
	Expired bool
	// Run is the ID of the run that uploaded it, and OwnHead is set if that run's head is known to be no fork's. Only REST gives them.
	Run     string
	OwnHead bool

	backend backendIDs
}

// Source is where a run's artifacts are.
type Source interface {
	List(ctx context.Context) ([]Artifact, error)
	// locate gives a signed URL, which needs no credential and is a secret itself.
	locate(ctx context.Context, artifact Artifact) (string, error)
}

// Newest picks the latest artifact that has one of the names and hasn't expired.
// A run that was repeated can hold several of a name, and IDs aren't in time order.
func Newest(artifacts []Artifact, names ...string) (Artifact, bool) {
	named := slices.DeleteFunc(slices.Clone(artifacts), func(a Artifact) bool { return a.Expired || !slices.Contains(names, a.Name) })
	if len(named) == 0 {
		return Artifact{}, false
	}
	return slices.MaxFunc(named, func(a, b Artifact) int { return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID)) }), true
}

// Download spools an artifact to a temporary file, verifies its digest and opens it.
func Download(ctx context.Context, hub *github.Hub, source Source, artifact Artifact) (*Archive, error) {
	if artifact.Size > MaxSize {
		return nil, errTooLarge
	}
	spool, err := os.CreateTemp("", "safe-outputs-*")
	if err != nil {
		return nil, err
	}
	archive := &Archive{spool: spool}
	// A signed URL lasts a minute, so each attempt asks for its own. That request has had its retries.
	var unlocated error
	err = retried(ctx, hub, func(client *http.Client) error {
		var address string
		address, unlocated = source.locate(ctx, artifact)
		if unlocated != nil {
			return nil
		}
		return archive.fetch(ctx, client, address, artifact)
	})
	if err := cmp.Or(unlocated, err); err != nil {
		return nil, errors.Join(err, archive.Close())
	}
	return archive, nil
}

// temporary marks a failure that another attempt may not meet. It is an outage, and no fault of the input.
type temporary struct{ error }

func (t temporary) Unwrap() []error {
	return []error{plan.Fail(plan.CodeUnavailable, "%v. Re-run the job to finish the work.", t.error), t.error}
}

func retried(ctx context.Context, hub *github.Hub, attempt func(client *http.Client) error) error {
	for retry := hub.NewRetry(); ; {
		err := attempt(bare(hub))
		if _, ok := errors.AsType[temporary](err); !ok {
			return err
		}
		if again, _ := retry.Wait(ctx); !again {
			return err
		}
	}
}

// bare is the job's one client that has no credential to leak, and follows no redirect with one that a caller adds.
func bare(hub *github.Hub) *http.Client {
	client, _ := github.Remember(hub.Reader(""), "the client for artifacts", func() (*http.Client, error) {
		return newBareClient(30*time.Second, hub.TLS()), nil
	})
	return client
}

func newBareClient(maxSilence time.Duration, trust *tls.Config) *http.Client {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: maxSilence}).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return watchedConn{conn, maxSilence}, nil
	}
	return &http.Client{
		Timeout: 10 * time.Minute,
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, DialContext: dial, TLSClientConfig: trust, DisableCompression: true,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// watchedConn fails once nothing has moved either way for a while, so that a stalled transfer is tried again before the job's time is up.
type watchedConn struct {
	net.Conn
	maxSilence time.Duration
}

func (c watchedConn) Read(into []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.maxSilence)) // if it is closed, the read says so
	return c.Conn.Read(into)
}

func (c watchedConn) Write(content []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.maxSilence))
	return c.Conn.Write(content)
}

// send makes a request and hands over the reply. Its errors never hold the URL, which may be signed.
func send(
	ctx context.Context, client *http.Client, method, address string, header http.Header, body io.Reader, size int64,
	read func(*http.Response) error,
) error {
	request, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return errors.New("the artifact service gave a URL that isn't valid")
	}
	request.Header, request.ContentLength = header, size
	response, err := client.Do(request)
	if untrusted := github.Untrusted(err); untrusted != nil {
		return untrusted
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return temporary{fmt.Errorf("%s gave no reply: %w", request.URL.Host, failure.Err)}
	} else if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if response.StatusCode < http.StatusMultipleChoices {
		return read(response)
	}
	err = &refusal{host: request.URL.Host, status: response.StatusCode, message: twirpMessage(response.Body)}
	if response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= http.StatusInternalServerError {
		return temporary{err}
	}
	return err
}

type refusal struct {
	host, message string
	status        int
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%s answered %d: %s", r.host, r.status, cmp.Or(r.message, http.StatusText(r.status)))
}

func (a *Archive) fetch(ctx context.Context, client *http.Client, address string, artifact Artifact) error {
	return send(ctx, client, http.MethodGet, address, http.Header{}, nil, 0, func(response *http.Response) error {
		sum := sha256.New()
		size, err := io.Copy(io.MultiWriter(io.NewOffsetWriter(a.spool, 0), sum), io.LimitReader(response.Body, MaxSize+1))
		switch digest := "sha256:" + hex.EncodeToString(sum.Sum(nil)); {
		case err != nil:
			return temporary{fmt.Errorf("the download broke off: %w", err)}
		case size > MaxSize:
			return errTooLarge
		case artifact.Digest != "" && !strings.EqualFold(artifact.Digest, digest):
			return fmt.Errorf("its digest is %s, and the upload's was %s. It was damaged on the way: re-run the job",
				digest, artifact.Digest)
		}
		return a.index(artifact.Name, size, isZip(response))
	})
}

// isZip follows the rule of GitHub's own client. Anything else is one file, uploaded as it is.
func isZip(response *http.Response) bool {
	kind, _, _ := strings.Cut(strings.ToLower(response.Header.Get("Content-Type")), ";")
	return slices.Contains([]string{"application/zip", "application/x-zip-compressed", "application/zip-compressed"}, kind) ||
		strings.HasSuffix(strings.ToLower(response.Request.URL.Path), ".zip")
}

// DefaultName is that of the artifact that holds the agent's output, unless artifact-name gives another.
const DefaultName = "agent"
