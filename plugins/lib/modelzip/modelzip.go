// Package modelzip keeps a model of many files as one zip archive, with a JSON
// manifest that has the version of its format.
//
// Its errors of reading follow a file's name, as in "model.zip: is damaged".
package modelzip

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"
)

const (
	maxManifestBytes = 1 << 20
	maxPartBytes     = 2 << 30
)

// Format is one kind of model.
type Format struct {
	Title    string // as in "a loanword model"
	Manifest string // the manifest's name in the archive
	Version  int    // the latest that can be read
}

// Parts maps names in the archive to the paths of files. Written from the
// path "", a part is empty.
type Parts map[string]string

// Write saves a model. The manifest must have a field "version".
func (f Format) Write(path string, manifest any, parts Parts) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	// Zstandard opens several times as fast as Deflate. The manifest stays in that, so any release can read the version.
	archive.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor(zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)))
	w, err := archive.Create(f.Manifest)
	if err == nil {
		err = json.NewEncoder(w).Encode(manifest)
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		err = errors.Join(err, store(archive, name, parts[name]))
	}
	return errors.Join(err, archive.Close(), file.Close())
}

func store(archive *zip.Writer, name, path string) error {
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zstd.ZipMethodWinZip})
	if err != nil || path == "" {
		return err
	}
	r, err := os.Open(path)
	if err != nil {
		return err
	}
	defer r.Close()
	_, err = io.Copy(w, r)
	return err
}

// ReadManifest decodes the manifest of a model, unless a later release made it.
func (f Format) ReadManifest(path string, manifest any) error {
	var about struct{ Version int }
	content, err := f.manifest(path)
	if err == nil {
		err = json.Unmarshal(content, &about)
	}
	if err == nil && about.Version > f.Version {
		return fmt.Errorf("is a model of version %d, and this release reads up to version %d; install a newer etymon", about.Version, f.Version)
	}
	if err == nil {
		err = json.Unmarshal(content, manifest)
	}
	if err != nil {
		return fmt.Errorf("is not %s: %w", f.Title, err)
	}
	return nil
}

// Holds reports whether a file is a model of this format, of any version.
func (f Format) Holds(path string) bool {
	_, err := f.manifest(path)
	return err == nil
}

func (f Format) manifest(path string) ([]byte, error) {
	return read(path, f.Manifest, maxManifestBytes)
}

// Read returns one part of a model.
func Read(path, name string) ([]byte, error) {
	content, err := read(path, name, maxPartBytes)
	if err != nil {
		return nil, fmt.Errorf("is damaged: %s: %w", name, err)
	}
	return content, nil
}

func read(path, name string, maxBytes int64) ([]byte, error) {
	archive, err := openArchive(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	r, size, err := open(archive, name, maxBytes)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	const trusted = 64 << 20 // bytes of the declared size, which may be damaged
	content := bytes.NewBuffer(make([]byte, 0, min(size, trusted)+bytes.MinRead))
	_, err = content.ReadFrom(r)
	return content.Bytes(), err
}

func openArchive(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if err == nil {
		archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	}
	return archive, err
}

// Extract writes parts of a model to their paths, on up to threads cores.
func (f Format) Extract(path string, parts Parts, threads int) error {
	archive, err := openArchive(path)
	if err != nil {
		return fmt.Errorf("is not %s: %w", f.Title, err)
	}
	defer archive.Close()
	var group errgroup.Group
	group.SetLimit(threads)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		group.Go(func() error {
			if err := extract(archive, name, parts[name]); err != nil {
				return fmt.Errorf("is damaged: %s: %w", name, err)
			}
			return nil
		})
	}
	return group.Wait()
}

func extract(archive fs.FS, name, path string) error {
	r, _, err := open(archive, name, maxPartBytes)
	if err != nil {
		return err
	}
	defer r.Close()
	w, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, r)
	return errors.Join(err, w.Close())
}

// open relies on package zip to refuse content beyond the declared size.
func open(archive fs.FS, name string, maxBytes int64) (_ fs.File, size int64, _ error) {
	r, err := archive.Open(name)
	if err != nil {
		return nil, 0, err
	}
	info, err := r.Stat()
	if err != nil || info.Size() < 0 || info.Size() > maxBytes {
		return nil, 0, errors.Join(err, errors.New("it is larger than any model's part"), r.Close())
	}
	return r, info.Size(), nil
}
