package githubtest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Artifact is an upload of a workflow run of acme/app.
type Artifact struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	// Run defaults to RunID.
	Run string `json:"run"`
	// Files are zipped for download. With Content, that is served in their place: as a zip, or if Raw as one file.
	Files   map[string]string `json:"files"`
	Content []byte            `json:"content"`
	Raw     bool              `json:"raw"`
	// Digest and Size override what the listing says.
	Digest    string    `json:"digest"`
	Size      int       `json:"size"`
	Expired   bool      `json:"expired"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
	MediaType string    `json:"media_type"`
	// Pending is set from CreateArtifact until FinalizeArtifact. Creating it again starts it afresh, unless it is Held.
	Pending bool `json:"pending"`
	Held    bool `json:"held"`
	// EarlierAttempt frees its name for another artifact of the run.
	EarlierAttempt bool `json:"earlier_attempt"`
	// Unsigned is listed by the results service, which then gives no URL for it, as has happened in re-runs.
	Unsigned bool `json:"unsigned"`
	// FromFork marks that of a run for a fork's pull request.
	FromFork bool `json:"from_fork"`
	// Event is what started such a run. It defaults to pull_request.
	Event string `json:"event"`
	// Repo is set for one of another repository.
	Repo string `json:"repo"`
}

const (
	twirp = "POST /twirp/github.actions.results.api.v1.ArtifactService/"
	// An artifact is listed with the IDs of the job that uploaded it, and found again only by those.
	runBackendID, jobBackendID, uploaderBackendID = "run-backend", "job-backend", "uploader-backend"
)

var runtimeToken = "header." +
	base64.RawURLEncoding.EncodeToString([]byte(`{"scp":"Actions.Example Actions.Results:`+runBackendID+":"+jobBackendID+`"}`)) +
	".signature"

type backendIDs struct {
	Run string `json:"workflow_run_backend_id"`
	Job string `json:"workflow_job_run_backend_id"`
}

// AddArtifact stores an artifact as uploaded just now.
func (s *Server) AddArtifact(artifact Artifact) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	artifact.ID, artifact.Run, artifact.CreatedAt = s.state.newID(), cmp.Or(artifact.Run, RunID), s.Clock.Now()
	s.state.Artifacts = append(s.state.Artifacts, &artifact)
}

func (a *Artifact) bytes() []byte {
	if a.Content != nil {
		return a.Content
	}
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(a.Files)) {
		member, _ := writer.Create(name) // writing to memory can't fail
		_, _ = member.Write([]byte(a.Files[name]))
	}
	_ = writer.Close()
	return archive.Bytes()
}

func (a *Artifact) digest() string {
	return cmp.Or(a.Digest, fmt.Sprintf("sha256:%x", sha256.Sum256(a.bytes())))
}

func (a *Artifact) size() int { return cmp.Or(a.Size, len(a.bytes())) }

func (a *Artifact) json() object {
	run, _ := strconv.Atoi(a.Run) // a seed gives a number
	return object{
		"id": a.ID, "name": a.Name, "size_in_bytes": a.size(), "expired": a.Expired, "created_at": timeJSON(a.CreatedAt),
		"digest":       a.digest(),
		"workflow_run": object{"id": run, "repository_id": 1, "head_repository_id": map[bool]int{false: 1, true: 99}[a.FromFork]},
	}
}

func (s *Server) artifactsOf(run string) []*Artifact {
	return slices.DeleteFunc(slices.Clone(s.state.Artifacts), func(a *Artifact) bool { return a.Run != run || a.Pending })
}

// executingRun is the one run that the results service reaches.
func (s *Server) executingRun() string { return cmp.Or(s.state.repo(Home).ExecutingRun, RunID) }

func (s *Server) signedURL(a *Artifact) string {
	return fmt.Sprintf("%s/%d?sig=signed-secret", s.blobs.URL, a.ID)
}

func init() {
	completers = append(completers, func(s *Server) {
		for _, artifact := range s.state.Artifacts {
			artifact.Run = cmp.Or(artifact.Run, RunID)
			s.settle(&artifact.ID, &artifact.CreatedAt)
		}
	})
	route(twirp+"ListArtifacts", "", func(q *request) reply {
		q.decode(&backendIDs{})
		return ok(object{"artifacts": each(q.artifactsOf(q.executingRun()), func(a *Artifact) object {
			return object{
				"workflow_run_backend_id": runBackendID, "workflow_job_run_backend_id": uploaderBackendID, "name": a.Name,
				"database_id": strconv.FormatInt(a.ID, 10), "size": strconv.Itoa(a.size()), "created_at": timeJSON(a.CreatedAt),
				"digest": a.digest(),
			}
		})})
	})
	route(twirp+"GetSignedArtifactURL", "", func(q *request) reply {
		var body struct {
			backendIDs
			Name string
		}
		q.decode(&body)
		for _, artifact := range slices.Backward(q.artifactsOf(q.executingRun())) {
			if artifact.Name == body.Name && artifact.Unsigned {
				return reply{http.StatusNotFound, object{"code": "not_found", "msg": "workflow run not found"}}
			}
			if artifact.Name == body.Name && body.backendIDs == (backendIDs{runBackendID, uploaderBackendID}) {
				return ok(object{"signed_url": q.signedURL(artifact)})
			}
		}
		return reply{http.StatusNotFound, object{"code": "not_found", "msg": "artifact not found"}}
	})
	route("GET R/actions/runs/{run}/artifacts", "actions=read", func(q *request) reply {
		all := q.artifactsOf(q.http.PathValue("run"))
		return ok(object{"total_count": len(all), "artifacts": page(q, all, (*Artifact).json)})
	})
	route("GET R/actions/artifacts", "actions=read", func(q *request) reply {
		name := q.http.URL.Query().Get("name")
		all := slices.DeleteFunc(slices.Clone(q.state.Artifacts), func(a *Artifact) bool {
			return a.Pending || name != "" && a.Name != name || cmp.Or(a.Repo, Home) != q.repo.name
		})
		slices.SortStableFunc(all, func(a, b *Artifact) int { return b.CreatedAt.Compare(a.CreatedAt) })
		return ok(object{"total_count": len(all), "artifacts": page(q, all, (*Artifact).json)})
	})
	route("GET R/actions/artifacts/{id}/zip", "actions=read", func(q *request) reply {
		for _, artifact := range q.state.Artifacts {
			if artifact.ID == q.number("id") && !artifact.Expired {
				q.header.Set("Location", q.signedURL(artifact))
				return reply{status: http.StatusFound}
			}
		}
		return refusal(http.StatusGone, "Artifact has expired")
	})
}

// serveBlob is the storage host, which must never see a credential.
func (s *Server) serveBlob(w http.ResponseWriter, r *http.Request) {
	content, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	s.mutex.Lock()
	name, put := r.Method+" /blob", r.Method == http.MethodPut
	s.log = append(s.log, Logged{Name: name, Write: put})
	if r.Header.Get("Authorization") != "" {
		s.complain("a credential was sent to the blob host")
	}
	fault := s.dueFault(name)
	var found Artifact
	for _, artifact := range s.state.Artifacts {
		if strconv.FormatInt(artifact.ID, 10) == strings.TrimPrefix(r.URL.Path, "/") && r.URL.Query().Get("sig") == "signed-secret" {
			found = *artifact
			if put && artifact.Pending && slices.Contains([]FaultKind{"", LostJSON, LostHTML, Drop, Hang}, fault.Kind) {
				artifact.Content = content
			}
		}
	}
	s.mutex.Unlock()

	switch {
	case fault.spoil(w, r):
	case fault.Kind != "":
		w.WriteHeader(http.StatusServiceUnavailable)
	case found.ID == 0 || found.Pending != put:
		w.WriteHeader(http.StatusNotFound)
	case put && (r.Header.Get("X-Ms-Blob-Type") != "BlockBlob" || r.ContentLength < 0):
		w.WriteHeader(http.StatusBadRequest)
	case put:
		w.WriteHeader(http.StatusCreated)
	default:
		w.Header().Set("Content-Type", map[bool]string{false: "application/zip", true: "application/octet-stream"}[found.Raw])
		_, _ = w.Write(found.bytes()) // the client may have gone
	}
}
