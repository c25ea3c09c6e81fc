package artifact

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
)

// Service is the runner's results service. It reaches only the run that is executing.
type Service struct {
	hub           *github.Hub
	origin, token string
	ids           backendIDs
}

type backendIDs struct {
	Run string `json:"workflow_run_backend_id"`
	Job string `json:"workflow_job_run_backend_id"`
}

// NewService takes the values of ACTIONS_RESULTS_URL and ACTIONS_RUNTIME_TOKEN. It makes no request.
func NewService(hub *github.Hub, resultsURL, token string) (*Service, error) {
	address, err := url.Parse(resultsURL)
	if err != nil || address.Host == "" {
		return nil, errors.New("ACTIONS_RESULTS_URL is not a URL")
	}
	var claims struct {
		Scopes string `json:"scp"`
	}
	parts := append(strings.Split(token, "."), "")
	payload, err := base64.RawURLEncoding.DecodeString(parts[1])
	if err != nil || json.Unmarshal(payload, &claims) != nil {
		return nil, errors.New("ACTIONS_RUNTIME_TOKEN is not a JWT")
	}
	for scope := range strings.FieldsSeq(claims.Scopes) {
		if ids := strings.Split(scope, ":"); len(ids) == 3 && ids[0] == "Actions.Results" {
			return &Service{hub: hub, origin: address.Scheme + "://" + address.Host, token: token,
				ids: backendIDs{Run: ids[1], Job: ids[2]}}, nil
		}
	}
	return nil, errors.New("ACTIONS_RUNTIME_TOKEN gives no access to artifacts")
}

const maxServiceReply = 8 << 20

// camelKey matches a key in protobuf JSON's other spelling, in which a server may answer.
var (
	camelKey = regexp.MustCompile(`"[a-z]+(?:[A-Z][a-z]*)+"\s*:`)
	capital  = regexp.MustCompile(`[A-Z]`)
)

// call makes one Twirp request, with retries.
func (s *Service) call(ctx context.Context, method string, request, reply any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	address := s.origin + "/twirp/github.actions.results.api.v1.ArtifactService/" + method
	header := http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + s.token}}
	return retried(ctx, s.hub, func(client *http.Client) error {
		size := int64(len(body))
		return send(ctx, client, http.MethodPost, address, header, bytes.NewReader(body), size, func(response *http.Response) error {
			text, err := io.ReadAll(io.LimitReader(response.Body, maxServiceReply))
			text = camelKey.ReplaceAllFunc(text, func(key []byte) []byte { return bytes.ToLower(capital.ReplaceAll(key, []byte("_$0"))) })
			if err = errors.Join(err, json.Unmarshal(text, reply)); err != nil {
				return temporary{fmt.Errorf("the artifact service's reply to %s can't be read: %w", method, err)}
			}
			return nil
		})
	})
}

func twirpMessage(body io.Reader) string {
	var failure struct{ Msg string }
	_ = json.NewDecoder(io.LimitReader(body, 4096)).Decode(&failure) // the status says enough without it
	return failure.Msg
}

// List implements Source.
func (s *Service) List(ctx context.Context) ([]Artifact, error) {
	var reply struct {
		Artifacts []struct {
			backendIDs
			// A json.Number also reads the strings that protobuf JSON makes of 64-bit integers.
			ID        json.Number `json:"database_id"`
			Size      json.Number `json:"size"`
			Name      string      `json:"name"`
			CreatedAt time.Time   `json:"created_at"`
			Digest    string      `json:"digest"`
		}
	}
	err := s.call(ctx, "ListArtifacts", s.ids, &reply)
	artifacts := make([]Artifact, len(reply.Artifacts))
	for i, entry := range reply.Artifacts {
		artifacts[i] = Artifact{Name: entry.Name, CreatedAt: entry.CreatedAt, Digest: entry.Digest, backend: entry.backendIDs}
		artifacts[i].ID, _ = entry.ID.Int64() // zero values are left out
		artifacts[i].Size, _ = entry.Size.Int64()
	}
	return artifacts, err
}

func (s *Service) locate(ctx context.Context, artifact Artifact) (string, error) {
	request := struct {
		backendIDs
		Name string `json:"name"`
	}{artifact.backend, artifact.Name}
	var reply struct {
		SignedURL string `json:"signed_url"`
	}
	err := s.call(ctx, "GetSignedArtifactURL", request, &reply)
	return reply.SignedURL, err
}
