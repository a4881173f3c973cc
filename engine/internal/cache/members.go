package cache

import (
	"archive/zip"
	"fmt"
	"io"
	"path/filepath"
)

// Member is a file of a folder.
type Member struct {
	Name   string `json:"name"`
	Digest Digest `json:"digest"`
}

// listing is what is remembered of a folder, so that a cached run need not read it.
type listing struct {
	Members []Member `json:"members"`
}

// Members stores each file of a folder's archive by itself, and lists them.
func (c *Cache) Members(folder Digest) ([]Member, error) {
	name := "members " + string(folder)
	known, found, err := Recall[listing](c, name)
	if found {
		var digests []Digest
		for _, member := range known.Members {
			digests = append(digests, member.Digest)
		}
		found, err = c.Has(digests...)
	}
	if found || err != nil {
		return known.Members, err
	}
	members, err := c.unpack(folder)
	if err != nil {
		return nil, err
	}
	return members, Remember(c, name, listing{members})
}

func (c *Cache) unpack(folder Digest) (members []Member, err error) {
	path, err := c.Path(folder)
	if err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	var drafts []Draft
	for _, entry := range archive.File {
		content, err := OpenMember(entry)
		if err != nil {
			return nil, err
		}
		draft, err := c.Draft(content)
		_ = content.Close()
		if err != nil {
			return nil, err
		}
		drafts, members = append(drafts, draft), append(members, Member{entry.Name, draft.Digest})
	}
	return members, c.Put(drafts...)
}

// OpenMember opens a file of a folder's archive. The archive may have come from an export,
// so a name that leads out of the folder is refused, and so is content that could swell.
func OpenMember(entry *zip.File) (io.ReadCloser, error) {
	if !filepath.IsLocal(entry.Name) || entry.Method != zip.Store {
		return nil, fmt.Errorf("a folder is damaged: it has an entry %q", entry.Name)
	}
	return entry.Open()
}
