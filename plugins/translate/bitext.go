package translate

import (
	"cmp"

	"github.com/etymon-nlp/etymon/plugins/lib/nmt"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// bitext is tokenised sentences with their translations.
type bitext struct {
	source, target   side
	sources, targets []unknown.Line
}

func newBitext(from, to lang.Language, lexicon, targetLexicon []data.Lexicon) (bitext, error) {
	source, sourceErr := newSide(from, lexicon)
	target, targetErr := newSide(to, targetLexicon)
	return bitext{source: source, target: target}, cmp.Or(sourceErr, targetErr)
}

// add appends the pairs of two files. It leaves out, and counts, those with
// more than maxLength tokens on a side.
func (b *bitext) add(source, target data.Text, maxLength int) (long int, err error) {
	lines, err := readInStep(source, target)
	if err != nil {
		return 0, err
	}
	sources, err := b.source.tokenise(lines[0])
	if err != nil {
		return 0, err
	}
	targets, err := b.target.tokenise(lines[1])
	for i := range targets {
		if max(len(sources[i].Tokens), len(targets[i].Tokens)) > maxLength {
			long++
		} else {
			b.sources, b.targets = append(b.sources, sources[i]), append(b.targets, targets[i])
		}
	}
	return long, err
}

// stemmed returns the pairs so far, with the stems of their words.
func (b bitext) stemmed() (nmt.Bitext, error) {
	sources, sourceErr := b.source.forms(b.source.vocabulary())
	targets, targetErr := b.target.forms(b.target.vocabulary())
	return nmt.Bitext{Source: nmt.Text{Forms: sources, Lines: b.sources}, Target: nmt.Text{Forms: targets, Lines: b.targets}}, cmp.Or(sourceErr, targetErr)
}
