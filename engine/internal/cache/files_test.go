package cache

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestFolderOfTheUsersIsNotTakenForACache(t *testing.T) {
	dir := t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, "files"), 0o777))
	if c, err := Open(dir, Waiting{}); err == nil {
		t.Error("it was opened", c.Close())
	}
}

// damaged returns a cache in which another process stored a file, which was then overwritten.
func damaged(t *testing.T, modified time.Time) (*Cache, Digest) {
	c := open(t)
	digest, err := c.PutBytes(make([]byte, smallFile+1))
	path := c.filePath(digest)
	check(t, errors.Join(err, c.Close(), os.Chmod(path, 0o666), os.WriteFile(path, []byte("rot"), 0o666), os.Chtimes(path, modified, modified)))
	return reopen(t, c.Dir), digest
}

func TestEditedFileIsNoHit(t *testing.T) {
	c, digest := damaged(t, time.Now())
	if has, err := c.Has(digest); has || err != nil {
		t.Errorf("got %t, %v", has, err)
	}
}

func TestRottenFileIsFoundWhenItIsRead(t *testing.T) {
	c, digest := damaged(t, sealTime)
	if content, err := c.Read(digest); !IsMissing(err) {
		t.Errorf("got %q, %v", content, err)
	}
}

func TestOfferedResultYieldsToTheCachesOwn(t *testing.T) {
	c := open(t)
	check(t, c.PutResult(Sum(nil), resultWith("1"), "project"))
	_, err := c.OfferResult(Sum(nil), resultWith("2"), "project")
	check(t, err)
	if result, _, err := c.Result(Sum(nil)); string(result.Values["value"]) != "1" {
		t.Errorf("got %s, %v", result.Values["value"], err)
	}
}

func TestMemberThatLeadsOutOfItsFolderIsRefused(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateHeader(&zip.FileHeader{Name: "../outside", Method: zip.Store})
	check(t, errors.Join(err, archive.Close()))
	c := open(t)
	folder, err := c.PutBytes(packed.Bytes())
	check(t, err)
	if members, err := c.Members(folder); err == nil {
		t.Errorf("got %v", members)
	}
}
