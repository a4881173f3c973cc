package data

import (
	"bytes"
	"slices"
	"strings"
)

// lineSplitter cuts at LF, and at CR too in a file whose start has more CRs alone than LFs.
type lineSplitter struct {
	decided, cr bool
	searched    int // so that a long line is not searched again after each read
}

// split is a [bufio.SplitFunc].
func (s *lineSplitter) split(buf []byte, atEOF bool) (int, []byte, error) {
	if !s.decided {
		lf := bytes.Count(buf, []byte("\n"))
		if lf == 0 && !atEOF && len(buf) < bufferSize {
			return 0, nil, nil
		}
		s.decided, s.cr = true, bytes.Count(buf, []byte("\r"))-bytes.Count(buf, []byte("\r\n"))-bytes.Count(buf, []byte("\r\r\n")) > lf
	}
	end := s.searched + s.lineEnd(buf[s.searched:])
	if !atEOF && (end == len(buf) || end == len(buf)-1 && buf[end] == '\r') {
		s.searched = end
		return 0, nil, nil
	}
	s.searched = 0
	switch {
	case len(buf) == 0:
		return 0, nil, nil
	case bytes.HasPrefix(buf[end:], []byte("\r\n")):
		return end + 2, buf[:end], nil
	}
	line := buf[:end]
	for len(line) > 0 && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	return min(end+1, len(buf)), line, nil
}

// lineEnd returns where the first line ends, or else the length. It looks a
// stretch at a time, since a file may have no ending of one kind.
func (s *lineSplitter) lineEnd(text []byte) (end int) {
	const stretchBytes = 512
	for stretch := range slices.Chunk(text, stretchBytes) {
		stretch, _, found := bytes.Cut(stretch, []byte("\n"))
		if before, _, cr := bytes.Cut(stretch, []byte("\r")); cr && s.cr {
			stretch, found = before, true
		}
		end += len(stretch)
		if found {
			break
		}
	}
	return end
}

// cutAtStrayCR deals with a CR inside a line. In running text it is a space, so
// that lines stay in step. In a table it is dropped at the end of a cell, where
// pasting columns leaves it, and otherwise ends a row.
func cutAtStrayCR(text string, running bool) (line, rest string) {
	if running {
		return strings.ReplaceAll(text, "\r", " "), ""
	}
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '\r')
		if next < 0 {
			return strings.ReplaceAll(text, "\r", ""), ""
		}
		at += next
		if at+1 == len(text) || !strings.ContainsRune("\t,;", rune(text[at+1])) {
			return strings.ReplaceAll(text[:at], "\r", ""), text[at+1:]
		}
	}
}
