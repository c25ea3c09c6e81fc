package artifact

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

// ZipType is the media type of an artifact that holds a folder of files.
const ZipType = "application/zip"

// ErrNameTaken means that this attempt of the run has an artifact of that name already, or has begun one.
var ErrNameTaken = errors.New("this attempt of the run has an artifact of that name already")

// Upload is an artifact as it is to be stored.
type Upload struct {
	Name      string
	MediaType string
	Content   *io.SectionReader
	// Expires is zero for the repository's own retention period.
	Expires time.Time
}

// Digest is the one that the artifact will be listed with.
func (u Upload) Digest() (string, error) {
	sum := sha256.New()
	_, err := io.Copy(sum, io.NewSectionReader(u.Content, 0, u.Content.Size()))
	return fmt.Sprintf("sha256:%x", sum.Sum(nil)), err
}

// Matches reports whether a listed artifact has this name and content. Where the service gives no digest, the size must do.
func (a Artifact) Matches(name, digest string, size int64) bool {
	return a.Name == name && (a.Digest == digest || a.Digest == "" && a.Size == size)
}

// Upload stores an artifact of the run that is executing, and returns its ID. Nothing lists it until it is whole.
func (s *Service) Upload(ctx context.Context, upload Upload) (int64, error) {
	digest, err := upload.Digest()
	if err != nil {
		return 0, err
	}
	address, err := s.create(ctx, upload)
	if err != nil {
		return 0, err
	}
	if err := retried(ctx, s.hub, func(client *http.Client) error { return put(ctx, client, address, upload) }); err != nil {
		return 0, err
	}
	id, err := s.finalize(ctx, upload, digest)
	if err == nil {
		return id, nil
	}
	// A request whose reply was lost may have finished it, and then the next one is refused.
	listed, _ := s.List(ctx)
	if found, exists := Newest(listed, upload.Name); exists && found.Matches(upload.Name, digest, upload.Content.Size()) {
		return found.ID, nil
	}
	return 0, err
}

func (s *Service) create(ctx context.Context, upload Upload) (address string, err error) {
	request := struct {
		backendIDs
		Name      string    `json:"name"`
		Version   int       `json:"version"`
		MediaType string    `json:"mime_type"`
		Expires   time.Time `json:"expires_at,omitzero"`
	}{s.ids, upload.Name, 7, upload.MediaType, upload.Expires.UTC().Truncate(time.Second)}
	var reply struct {
		OK        bool   `json:"ok"`
		SignedURL string `json:"signed_upload_url"`
	}
	err = s.call(ctx, "CreateArtifact", request, &reply)
	if refused, ok := errors.AsType[*refusal](err); ok && refused.status == http.StatusConflict {
		return "", ErrNameTaken
	} else if err == nil && !reply.OK {
		return "", errors.New("the artifact service would not begin it")
	}
	return reply.SignedURL, err
}

func put(ctx context.Context, client *http.Client, address string, upload Upload) error {
	size := upload.Content.Size()
	var body io.Reader = io.NewSectionReader(upload.Content, 0, size)
	if size == 0 {
		body = http.NoBody // else it would go with no length, which the storage refuses
	}
	header := http.Header{"X-Ms-Blob-Type": {"BlockBlob"}, "Content-Type": {upload.MediaType}}
	return send(ctx, client, http.MethodPut, address, header, body, size, func(*http.Response) error { return nil })
}

func (s *Service) finalize(ctx context.Context, upload Upload, digest string) (int64, error) {
	request := struct {
		backendIDs
		Name string `json:"name"`
		Size string `json:"size"`
		Hash string `json:"hash"`
	}{s.ids, upload.Name, strconv.FormatInt(upload.Content.Size(), 10), digest}
	var reply struct {
		OK bool        `json:"ok"`
		ID json.Number `json:"artifact_id"`
	}
	if err := s.call(ctx, "FinalizeArtifact", request, &reply); err != nil {
		return 0, err
	} else if !reply.OK {
		return 0, errors.New("the artifact service would not finish it")
	}
	return reply.ID.Int64()
}
