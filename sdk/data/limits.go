package data

import (
	"fmt"
	"io"
	"unicode/utf8"
)

// Input past these limits is refused. docs/limits.md lists them for users.
const (
	MaxLineBytes     = 16 << 20 // of a line of text, or a row of a table
	MaxWordRunes     = 1000     // of a word in a table or a treebank
	maxColumns       = 1 << 14  // of a table, as in Excel
	maxWorkbookBytes = 1 << 30  // of an XLSX file, packed or unpacked
	maxDimensions    = 1 << 13  // of a word vector
)

// Real text shrinks tenfold at most. A small file that claims to be hundreds
// of times larger would fill the memory before it ended.
const (
	maxExpansion  = 500
	freeExpansion = 32 << 20 // bytes that any file may unpack to
	// maxWindow is what the zstd program itself accepts by default.
	maxWindow = 128 << 20
)

// MaxUnpacked returns the most bytes that so many compressed ones may stand for.
func MaxUnpacked(packed int64) int64 { return max(freeExpansion, maxExpansion*packed) }

var errExpansion = fmt.Errorf("unpacks to more than the limit of %d times its size; if it is sound, give it unpacked", maxExpansion)

// CheckWord refuses a word of more than [MaxWordRunes] characters. The error
// calls it by what.
func CheckWord(what, word string) error {
	if len(word) > MaxWordRunes && utf8.RuneCountInString(word) > MaxWordRunes {
		return fmt.Errorf("the %s is longer than the limit of %d characters", what, MaxWordRunes)
	}
	return nil
}

// counter counts the bytes that are read through it.
type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

// expansionGuard fails once the unpacked bytes outgrow the packed ones.
type expansionGuard struct{ packed, unpacked *counter }

func (g expansionGuard) Read(p []byte) (int, error) {
	if g.unpacked.bytes > MaxUnpacked(g.packed.bytes) {
		return 0, errExpansion
	}
	return g.unpacked.Read(p)
}
