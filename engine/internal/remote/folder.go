package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/etymon-nlp/etymon/engine/internal/memo"
	"github.com/etymon-nlp/etymon/internal/platform"
)

// folder is a store on a file system, which may be NFS. All that it makes gets
// the group and permissions of its root, whatever the writer's umask, so that
// those who share the root share the rest.
type folder struct {
	root string
	made memo.Tasks[string] // by path
}

func (f *folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

// explain tells an object that is absent from a root that is, as when a disk is not mounted.
func (f *folder) explain(err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if _, err := os.Stat(f.root); err != nil {
		return errors.New("there is no such folder")
	}
	return errAbsent
}

func (f *folder) prepare() error {
	parent, err := os.Stat(filepath.Dir(f.root))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s to make it in", filepath.Dir(f.root))
	}
	if _, missing := os.Stat(f.root); err != nil || missing == nil {
		return err
	}
	if err := os.Mkdir(f.root, 0o777); errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	// A group's folder, but not one such as /tmp, in which anyone may write.
	if parent.Mode()&0o022 == 0o020 {
		inherit(f.root, parent, folderBits)
	}
	return nil
}

// A sticky bit is not handed down, as it would keep colleagues from repairing a file.
const (
	folderBits = fs.ModePerm | fs.ModeSetgid
	fileBits   = 0o666
)

// inherit does what it can: some file systems have no owners, and a folder may be a colleague's.
func inherit(path string, from fs.FileInfo, bits fs.FileMode) {
	_ = os.Chown(path, -1, groupOf(from))
	_ = os.Chmod(path, from.Mode()&bits)
}

func (f *folder) makeFolder(dir string, root fs.FileInfo) error {
	if dir == f.root {
		return nil
	}
	return f.made.Do(dir, func() error {
		if err := f.makeFolder(filepath.Dir(dir), root); err != nil {
			return err
		}
		if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		inherit(dir, root, folderBits) // also if it was there: its maker may have been killed
		return nil
	})
}

func (f *folder) size(_ context.Context, name string) (int64, error) {
	info, err := os.Stat(f.path(name))
	if err != nil {
		return 0, f.explain(err)
	}
	return info.Size(), nil
}

func (f *folder) get(_ context.Context, name string, offset int64) (io.ReadCloser, error) {
	file, err := os.Open(f.path(name))
	if err != nil {
		return nil, f.explain(err)
	}
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func (f *folder) put(_ context.Context, name string, content *io.SectionReader, replace bool) error {
	path := f.path(name)
	root, err := os.Stat(f.root)
	if err != nil {
		return err
	}
	if err := f.makeFolder(filepath.Dir(path), root); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	inherit(partial.Name(), root, fileBits)
	_, err = io.Copy(partial, content)
	// NFS may report a failed write only on syncing or closing.
	if err = errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if !replace {
		// A link is atomic on NFS too. SMB and FAT have none, so there the last of two writers wins.
		err := os.Link(partial.Name(), path)
		if err == nil {
			return nil
		}
		if _, missing := os.Lstat(path); errors.Is(err, fs.ErrExist) || missing == nil {
			return errTaken
		}
	}
	return platform.Rename(partial.Name(), path)
}

func (f *folder) list(_ context.Context, folder string, visit func(name string)) error {
	entries, err := os.ReadDir(f.path(folder))
	for _, entry := range entries {
		visit(entry.Name())
	}
	if err = f.explain(err); errors.Is(err, errAbsent) {
		return nil
	}
	return err
}
