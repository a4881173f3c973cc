package lang

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// Lexicon is a published word list of a language, pinned so that everyone gets
// the same bytes. A pack's table of these is its entry in the catalogue.
type Lexicon struct {
	URL     string `json:"url"`
	SHA256  string `json:"sha256"`          // in lower-case hexadecimal
	Bytes   int    `json:"bytes,omitempty"` // 0 if it is not stated
	Licence string `json:"licence,omitempty"`
	Credit  string `json:"credit,omitempty"` // who made it
}

// ReadLexicons returns the lexicons that the pack at the root of fsys names, without loading the pack.
func ReadLexicons(fsys fs.FS) ([]Lexicon, error) {
	l, err := newLoader(fsys)
	if err != nil {
		return nil, err
	}
	err = l.loadLexicons()
	return l.lexicons, err
}

// Lexicons returns the lexicons that the pack names.
func (p *Pack) Lexicons() []Lexicon { return p.lexicons }

func (l *loader) loadLexicons() error {
	_, err := l.table("lexicons", []string{"url", "sha256", "bytes", "licence", "credit"}, func(row data.Row) error {
		lexicon := Lexicon{URL: row.Get("url"), Licence: row.Get("licence"), Credit: row.Get("credit")}
		link, err := url.Parse(lexicon.URL)
		if err != nil || (link.Scheme != "http" && link.Scheme != "https") {
			return errors.New("a url starts with https:// or http://; give a file on this machine to the workflow's lexicons")
		}
		lexicon.SHA256 = strings.TrimPrefix(strings.ToLower(row.Get("sha256")), "sha256:")
		digest, err := hex.DecodeString(lexicon.SHA256)
		if err != nil || len(digest) != sha256.Size {
			return errors.New("sha256 is 64 hexadecimal digits, as `sha256sum FILE` prints them")
		}
		lexicon.Bytes, err = row.Int("bytes")
		if err != nil {
			return fmt.Errorf("bytes is the size of the file, not %q", row.Get("bytes"))
		}
		l.lexicons = append(l.lexicons, lexicon)
		return nil
	})
	return err
}
