package setup

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
)

// Pack zips a folder. As upload-artifact does, it leaves out hidden files. It follows no link, which could lead to a secret.
func Pack(to io.Writer, folder string) error {
	files := os.DirFS(folder)
	archive := zip.NewWriter(to)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := err == nil && path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil, hidden, !entry.Type().IsRegular():
			return err
		}
		member, err := archive.Create(path)
		if err != nil {
			return err
		}
		file, err := files.Open(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(member, file)
		return errors.Join(err, file.Close())
	})
	return errors.Join(err, archive.Close())
}
