package main

import (
	"cmp"
	"hash/crc32"
	"log"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// protocol says how a language's transcriptions are made comparable, since the
// transcribers of Wiktionary disagree among themselves.
type protocol struct {
	code, file string
	keep       string // diacritics that count
	merge      string // groups of letters that count as one
	consonants bool   // vowels are not written, so they do not count
}

var protocols = []protocol{
	{code: "uig", file: "uig_arab_broad.tsv", merge: "ɑa ɛæ χx hɦ øœ iɪɨɯɤ oɔ wv"},
	{code: "tur", file: "tur_latn_broad.tsv", merge: "aɑɐ eɛæ oɔ øœ kc ɡɟ lɫ ɾr"},
	{code: "hin", file: "hin_deva_broad_filtered.tsv", keep: "ʰʱ\u0303"},
	{code: "ara", file: "ara_arab_broad.tsv", keep: "ˤ", merge: "lɫ xχ", consonants: true},
	{code: "fas", file: "fas_arab_narrow.tsv", merge: "ɾɹr wvβ hɦ xχ qɢɣʁ nŋɲɴ mɱ", consonants: true},
}

func (p protocol) simplify(segments []string) []string {
	var simple []string
	for _, segment := range segments {
		features, _ := ipa.Describe(segment)
		if p.consonants && features.Type == ipa.Vowel {
			continue
		}
		segment = strings.Map(p.simplifyLetter, norm.NFD.String(ipa.Normalise(segment)))
		last := len(simple) - 1
		switch {
		case segment == "":
		case last >= 0 && (simple[last]+segment == "tʃ" || simple[last]+segment == "dʒ"):
			simple[last] += segment
		default:
			simple = append(simple, segment)
		}
	}
	if p.consonants {
		return slices.Compact(simple)
	}
	return simple
}

func (p protocol) simplifyLetter(r rune) rune {
	if !strings.ContainsRune(p.keep, r) && (!unicode.IsLetter(r) || unicode.Is(unicode.Lm, r)) {
		return -1
	}
	for group := range strings.FieldsSeq(p.merge) {
		if strings.ContainsRune(group, r) {
			return []rune(group)[0]
		}
	}
	return r
}

// closest returns the edits from got to the nearest of gold, and that one's length.
func (p protocol) closest(got []string, gold [][]string) (edits, length int) {
	got = p.simplify(got)
	for i, want := range gold {
		want = p.simplify(want)
		if d := editdist.Levenshtein(got, want); i == 0 || d < edits {
			edits, length = d, len(want)
		}
	}
	return edits, length
}

// isDevelopment picks the quarter of the words whose mistakes may be studied.
func isDevelopment(word string) bool { return checksum(word)%4 == 0 }

func checksum(word string) uint32 { return crc32.ChecksumIEEE([]byte(word)) }

// byChecksum orders words as if at random.
func byChecksum(a, b string) int {
	return cmp.Or(cmp.Compare(checksum(a), checksum(b)), strings.Compare(a, b))
}

// sounds scores each word's first pronunciation against WikiPron.
func (b *bench) sounds() error {
	b.printf("Language\tWords\tSegment error\tWords without error\tSegment error, held out")
	for _, p := range protocols {
		spellings, transcriptions, err := b.columns("wikipron/" + p.file)
		if err != nil {
			return err
		}
		gold := map[string][][]string{}
		for i, word := range spellings {
			if !b.dev || isDevelopment(word) {
				gold[word] = append(gold[word], strings.Fields(transcriptions[i]))
			}
		}
		language, err := languages.Open(p.code)
		if err != nil {
			return err
		}
		words := slices.Sorted(maps.Keys(gold))
		readings, err := language.Read(words)
		if err != nil {
			return err
		}
		var errors, segments, heldErrors, heldSegments, right int
		for i, word := range words {
			var first []string
			if len(readings[i].Sounds) > 0 {
				first = readings[i].Sounds[0]
			}
			edits, length := p.closest(first, gold[word])
			errors, segments = errors+edits, segments+length
			if edits == 0 {
				right++
			} else if b.mistakes {
				log.Println(p.code, word, first, gold[word])
			}
			if !isDevelopment(word) {
				heldErrors, heldSegments = heldErrors+edits, heldSegments+length
			}
		}
		b.printf("%s\t%d\t%s\t%s\t%s", p.code, len(words), percent(errors, segments), percent(right, len(words)), percent(heldErrors, heldSegments))
	}
	return nil
}
