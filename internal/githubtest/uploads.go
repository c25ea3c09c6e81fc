package githubtest

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

func init() {
	route(twirp+"CreateArtifact", "", createArtifact)
	route(twirp+"FinalizeArtifact", "", finalizeArtifact)
}

func twirpRefusal(status int, code, message string) reply {
	return reply{status, object{"code": code, "msg": message}}
}

// artifactNamed finds the one of this attempt of the executing run, finished or not.
func (q *request) artifactNamed(name string) *Artifact {
	at := slices.IndexFunc(q.state.Artifacts, func(a *Artifact) bool {
		return a.Run == q.executingRun() && a.Name == name && !a.EarlierAttempt
	})
	if at < 0 {
		return nil
	}
	return q.state.Artifacts[at]
}

func createArtifact(q *request) reply {
	var body struct {
		backendIDs
		Name      string
		Version   int
		MediaType string    `json:"mime_type"`
		ExpiresAt time.Time `json:"expires_at"`
	}
	q.decode(&body)
	artifact := q.artifactNamed(body.Name)
	switch {
	case body.backendIDs != backendIDs{runBackendID, jobBackendID}:
		return twirpRefusal(http.StatusForbidden, "permission_denied", "the token is for another job")
	case body.Name == "" || strings.ContainsAny(body.Name, "\":<>|*?\\/\r\n"):
		return twirpRefusal(http.StatusBadRequest, "invalid_argument", "the artifact's name is not valid")
	case artifact == nil:
		artifact = &Artifact{ID: q.state.newID(), Name: body.Name, Run: q.executingRun(), Pending: true}
		q.state.Artifacts = append(q.state.Artifacts, artifact)
	case !artifact.Pending || artifact.Held:
		return twirpRefusal(http.StatusConflict, "already_exists", "an artifact with this name already exists on the workflow run")
	}
	artifact.Content, artifact.CreatedAt, artifact.ExpiresAt = nil, q.Clock.Now(), body.ExpiresAt
	artifact.MediaType, artifact.Raw = body.MediaType, body.MediaType != "application/zip"
	return ok(object{"ok": true, "signed_upload_url": q.signedURL(artifact)})
}

func finalizeArtifact(q *request) reply {
	var body struct {
		backendIDs
		Name, Size, Hash string
	}
	q.decode(&body)
	artifact := q.artifactNamed(body.Name)
	if artifact == nil || !artifact.Pending || artifact.Content == nil {
		return twirpRefusal(http.StatusNotFound, "not_found", "no upload of this name is under way")
	}
	if body.Size != strconv.Itoa(artifact.size()) || body.Hash != artifact.digest() {
		q.complain("the artifact %s was finished with a wrong size or hash", body.Name)
	}
	artifact.Pending, artifact.Files = false, map[string]string{artifact.Name: string(artifact.Content)}
	if !artifact.Raw {
		artifact.Files = q.unzip(artifact.Content)
	}
	return ok(object{"ok": true, "artifact_id": strconv.FormatInt(artifact.ID, 10)})
}

// unzip lets a test see what was uploaded.
func (s *Server) unzip(content []byte) map[string]string {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		s.complain("an upload is not a zip file: %v", err)
		return nil
	}
	files := map[string]string{}
	for _, member := range archive.File {
		var text []byte
		file, err := member.Open()
		if err == nil {
			text, err = io.ReadAll(file)
		}
		files[member.Name] = string(text)
		if err != nil {
			s.complain("the member %s of an upload can't be read: %v", member.Name, err)
		}
	}
	return files
}
