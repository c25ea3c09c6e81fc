package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

// imagePattern demands a digest: a tag could be moved, and then pinning the action by commit would pin nothing.
var imagePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9._:/-]*@sha256:[0-9a-f]{64}$`)

func pin(tag, folder, repository, image string) error {
	if imagePattern.MatchString(image) {
		image = "docker://" + image
	} else if image != "Dockerfile" {
		return fmt.Errorf("%q does not name an image by its digest", image)
	}
	pins := struct {
		Repository string            `json:"repository"`
		Tag        string            `json:"tag"`
		SHA256     map[string]string `json:"sha256"`
	}{repository, tag, map[string]string{}}
	for _, p := range platforms {
		binary, err := os.ReadFile(filepath.Join(folder, p.binary()))
		if err != nil {
			return err
		}
		pins.SHA256[p.binary()] = fmt.Sprintf("%x", sha256.Sum256(binary))
	}
	encoded, err := json.MarshalIndent(pins, "", "  ")
	if err != nil {
		return err
	}

	const fromSource = "  image: Dockerfile\n"
	action, err := os.ReadFile("action.yml")
	if err != nil {
		return err
	} else if bytes.Count(action, []byte(fromSource)) != 1 {
		return errors.New("action.yml doesn't say \"image: Dockerfile\". Release from a commit of main")
	}
	return errors.Join(
		os.WriteFile("action.yml", bytes.Replace(action, []byte(fromSource), []byte("  image: "+image+"\n"), 1), 0o644),
		os.WriteFile(filepath.Join("node", "release.json"), append(encoded, '\n'), 0o644))
}
