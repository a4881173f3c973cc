package catalog

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// Lexicons returns the published word lists of a language: those that the user's pack names,
// or else the built-in ones. A replay gets those of its record, since a later release may pin others.
func (c *Catalog) Lexicons(code string) ([]lang.Lexicon, error) {
	return c.lexicons.Get(code, func() ([]lang.Lexicon, error) {
		current, err := c.currentLexicons(code)
		if err != nil {
			return nil, err
		}
		digests, recorded := c.RecordedLexicons[code]
		if recorded {
			current = pinned(digests, current)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.asked[code] = []cache.Digest{}
		for _, lexicon := range current {
			c.asked[code] = append(c.asked[code], cache.FromHex(lexicon.SHA256))
		}
		return current, nil
	})
}

func (c *Catalog) currentLexicons(code string) ([]lang.Lexicon, error) {
	if pack := c.Languages[code].Pack; pack != nil && pack.Lexicons() != nil {
		return pack.Lexicons(), nil
	}
	folder, err := fs.Sub(c.Folders, cmp.Or(iso.Broader(code), code))
	if err != nil {
		return nil, err
	}
	lexicons, err := lang.ReadLexicons(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return lexicons, err
}

// pinned describes recorded lexicons. One that is no longer known has no URL, and must come from the cache or a mirror.
func pinned(digests []cache.Digest, known []lang.Lexicon) []lang.Lexicon {
	lexicons := make([]lang.Lexicon, len(digests))
	for i, digest := range digests {
		lexicons[i].SHA256 = digest.Hex()
		for _, lexicon := range known {
			if lexicon.SHA256 == digest.Hex() {
				lexicons[i] = lexicon
			}
		}
	}
	return lexicons
}

// WithLexicons returns the sorted codes of the languages that have published word lists.
func (c *Catalog) WithLexicons() (codes []string, err error) {
	candidates := slices.Collect(maps.Keys(c.RecordedLexicons))
	if c.RecordedLexicons == nil {
		candidates = slices.Collect(maps.Keys(c.Languages))
		folders, _ := fs.ReadDir(c.Folders, ".") // A program that embeds the engine may have none.
		for _, folder := range folders {
			candidates = append(candidates, folder.Name())
		}
	}
	slices.Sort(candidates)
	for _, code := range slices.Compact(candidates) {
		lexicons, err := c.Lexicons(code)
		if err != nil {
			return nil, err
		}
		if len(lexicons) > 0 {
			codes = append(codes, code)
		}
	}
	return codes, nil
}

// AskedLexicons returns the digests of the lexicons of each language that was asked about,
// for the run's record. It has no URLs, which may hold credentials.
func (c *Catalog) AskedLexicons() map[string][]cache.Digest {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.asked)
}
