package detect

import (
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// A corpus is what running text shows of the language's stems. It may be empty.
type corpus struct {
	paradigms map[string]*paradigm
	stems     []string // the commonest first
	suffixes  []lang.Suffix
}

// A paradigm is the words that share a stem.
type paradigm struct {
	count   int
	endings map[string]int
	small   bool // some word of it has no capital
}

// stem fills in the stems of readings.
func (in prepareInputs) stem(readings []reading, s prepareSettings) (corpus, error) {
	counts, small := map[string]int{}, map[string]bool{}
	if in.Vocabulary.Given() && !s.Alone {
		words, err := in.Vocabulary.Read()
		if err != nil {
			return corpus{}, err
		}
		read, err := readList(in.Recipient, words)
		if err != nil {
			return corpus{}, err
		}
		setAsideOddScripts(read)
		transcription := isTranscription(read)
		for _, r := range read {
			if r.reason == "" && (transcription || !r.writing.transcribed) {
				counts[r.normal] += max(1, r.count)
				small[r.normal] = small[r.normal] || !isCapital(r.word)
			}
		}
	}
	types := slices.Sorted(maps.Keys(counts))
	var inflected []*reading
	for i, r := range readings {
		if r.reason == "" && r.sense == "" && r.spoken == "" && s.Stem {
			inflected = append(inflected, &readings[i])
		}
	}
	words := each(inflected, func(r *reading) string { return r.normal })
	known := &lang.Vocabulary{Counts: counts}
	if len(types) == 0 {
		known.Counts = map[string]int{}
		for _, word := range words {
			known.Counts[word] = 1
		}
	}
	if s.Alone {
		known = nil
	}
	stems, err := in.Recipient.Stem(slices.Concat(types, words), known)
	if err != nil {
		return corpus{}, err
	}
	for i, r := range inflected {
		r.stem = stems[len(types)+i]
	}
	c := corpus{paradigms: gather(types, stems, counts, small), suffixes: in.Recipient.Info().Suffixes}
	c.stems = largestFirst(c.paradigms, func(p *paradigm) int { return p.count })
	return c, nil
}

func gather(words, stems []string, counts map[string]int, small map[string]bool) map[string]*paradigm {
	paradigms := map[string]*paradigm{}
	for i, word := range words {
		p := paradigms[stems[i]]
		if p == nil {
			p = &paradigm{endings: map[string]int{}}
			paradigms[stems[i]] = p
		}
		p.count, p.small = p.count+counts[word], p.small || small[word]
		// Stems may change a sound, but seldom their length.
		letters := []rune(word)
		p.endings["-"+string(letters[min(len(letters), len([]rune(stems[i]))):])] += counts[word]
	}
	return paradigms
}

// forms returns one for each word that can be read.
func (c corpus) forms(language lang.Language, keys []key) ([]form, error) {
	readings, err := language.Read(each(keys, func(k key) string { return k.word }))
	forms := make([]form, 0, len(keys))
	for i, r := range readings {
		f := form{key: keys[i], gloss: keys[i].sense}
		switch {
		case f.spoken != "":
			f.sounds, _ = ipa.Segment(f.spoken)
		case unreadable(r) == "":
			f.sounds = r.Sounds[0]
		default:
			continue
		}
		if p := c.paradigms[f.word]; p != nil {
			const commonest = 4
			endings := commonestFirst(p.endings)
			f.count, f.name, f.traits = p.count, !p.small, endings[:min(len(endings), commonest)]
		}
		if c.isDerived(f.word) {
			f.traits = append(f.traits, "derived")
		}
		forms = append(forms, f)
	}
	return forms, err
}

// isDerived reports whether a word is a stem of the corpus and one of the pack's derivational suffixes.
func (c corpus) isDerived(word string) bool {
	return slices.ContainsFunc(c.suffixes, func(suffix lang.Suffix) bool {
		base, ok := strings.CutSuffix(word, suffix.Form)
		return ok && suffix.Derivational && c.paradigms[base] != nil && c.paradigms[base].count > 1
	})
}
