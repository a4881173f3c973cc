package slurm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

// folder is all that an engine and its jobs share:
//
//	lock                    held by the engine; a dead engine's folder is adopted
//	files/DIGEST/NAME       inputs and plugins, copied from the cache once
//	tickets/KEY.STATE.BY    an order for each stage, waiting for a shape or taken by a job
//	tasks/KEY/JOB/          a stage's log, outputs and then receipt
//	checkpoints/KEY/        what an unfinished stage has saved
//	jobs/JOB/               a job's specification, status and Slurm's output
//
// It may be on NFS, so every change of state is a rename, and news is found by
// opening a file or listing a folder: a stat may answer from a stale cache.
type folder string

// layout is part of a folder's name, so that no release reads another layout.
const layout = "v1"

const (
	specName    = "brief.json"
	statusName  = "status.json"
	outputName  = "slurm.out"
	receiptName = "receipt.json"
)

var sections = []string{"files", "tickets", "tasks", "checkpoints", "jobs"}

func (f folder) path(elements ...string) string {
	return filepath.Join(string(f), filepath.Join(elements...))
}

// short names a key or a digest in the folder.
func short(d cache.Digest) string { return d.Hex()[:32] }

type ticketState string

const (
	waiting ticketState = "waiting"
	running ticketState = "running"
	done    ticketState = "done"
)

// ticket is the name of an order's file.
type ticket struct {
	key   string
	state ticketState
	// by is the shape of job that it waits for, or else the job that took it.
	by string
}

func (f folder) ticketPath(t ticket) string {
	return f.path("tickets", t.key+"."+string(t.state)+"."+t.by)
}

// tickets lists the tickets. One that is being moved may be missing or listed twice.
func (f folder) tickets() (tickets []ticket, err error) {
	entries, err := os.ReadDir(f.path("tickets"))
	for _, entry := range entries {
		if parts := strings.Split(entry.Name(), "."); len(parts) == 3 && parts[0] != "" {
			tickets = append(tickets, ticket{parts[0], ticketState(parts[1]), parts[2]})
		}
	}
	return tickets, err
}

// withdraw removes the tickets that are waiting, and lists the rest.
func (f folder) withdraw() ([]ticket, error) {
	tickets, _ := f.tickets() // the second listing reports an error
	for _, t := range tickets {
		if t.state == waiting {
			_ = os.Remove(f.ticketPath(t)) // unless a job has just taken it
		}
	}
	return f.tickets()
}

// move reports whether the caller was the one to give a ticket its new state.
func (f folder) move(from, to ticket) bool {
	if os.Rename(f.ticketPath(from), f.ticketPath(to)) == nil {
		return true
	}
	// NFS reports a failure if it had to repeat a rename that worked.
	_, err := os.ReadFile(f.ticketPath(to))
	return err == nil
}

// replace writes a file so that a reader sees all of it or none.
func replace(path string, mode os.FileMode, write func(*os.File) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".new")
	if err != nil {
		return err
	}
	if err = errors.Join(write(file), file.Chmod(mode), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

func writeJSON[T any](path string, value T) error {
	return replace(path, 0o600, func(file *os.File) error { return json.NewEncoder(file).Encode(value) })
}

func readJSON[T any](path string) (value T, err error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		// NFS remembers that a file was absent until its folder is opened.
		_, _ = os.ReadDir(filepath.Dir(path))
		content, err = os.ReadFile(path)
	}
	if err == nil {
		err = json.Unmarshal(content, &value)
	}
	return value, err
}

// digest hashes a file, and copies it to a writer on the way.
func digest(ctx context.Context, path string, to io.Writer) (cache.Digest, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	sum, err := cache.SumStream(io.TeeReader(file, to))
	return sum, cmp.Or(ctx.Err(), err)
}

// explainFolder gives the remedy for a folder that cannot be written, in the same words for every stage.
func explainFolder(err error) error {
	errno, _ := errors.AsType[syscall.Errno](err)
	switch errno {
	case syscall.ENOSPC, syscall.EDQUOT:
		return fmt.Errorf("%w; free some space there, or set another folder in the profile", errno)
	case syscall.EROFS, syscall.ENOLCK, syscall.ENOSYS:
		return fmt.Errorf("%w; set a folder in the profile whose files can be written and locked", errno)
	}
	return err
}

var errAltered = errors.New("changed on its way between this machine and the job; run again")

// copyChecked copies a file that must have a digest.
func copyChecked(ctx context.Context, from, to string, want cache.Digest, mode os.FileMode) error {
	return replace(to, mode, func(file *os.File) error {
		found, err := digest(ctx, from, file)
		if err == nil && found != want {
			return &os.PathError{Op: "the file", Path: from, Err: errAltered}
		}
		return err
	})
}
