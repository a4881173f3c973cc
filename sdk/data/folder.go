package data

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
)

// WriteFolder writes some files of a folder as the archive that stands for it in a
// [File]. That has no times, owners or modes, so equal folders give equal bytes.
func WriteFolder(to io.Writer, folder string, names []string) error {
	archive := zip.NewWriter(to)
	for _, name := range names {
		header := &zip.FileHeader{Name: name, Method: zip.Store}
		header.SetMode(0o755)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		file, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		_, err = io.Copy(entry, file)
		_ = file.Close()
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
