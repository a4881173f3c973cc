package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/detect"
	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// A catalogue reads each donor's lexicon when it is first needed.
type catalogue map[string]func() (lexicon, error)

type lexicon struct {
	info    lang.Info
	entries []match.Entry
}

func openCatalogue(folder string) (catalogue, error) {
	files, err := os.ReadDir(folder)
	c := catalogue{}
	for _, file := range files {
		code, _, _ := strings.Cut(file.Name(), ".")
		c[code] = sync.OnceValues(func() (lexicon, error) {
			language, err := languages.Open(code)
			if err != nil {
				return lexicon{}, err
			}
			entries, err := detect.Entries(data.SoundedLexicon{File: data.File{Path: filepath.Join(folder, file.Name())}})
			return lexicon{language.Info(), entries}, err
		})
	}
	return c, err
}

func (c catalogue) codes() []string { return slices.Sorted(maps.Keys(c)) }

// A list is words of one language, each with its known origin.
type list struct {
	name, family string
	language     lang.Language
	donors       []string
	// entries, if not 0, is how many of each donor's commonest words it is matched with.
	entries int
	// ageing is how its donors have changed since they lent.
	ageing ageing
	// stride is as in [loan.Study].
	stride int
	*match.List
	gold []data.Label
}

func (b *benchmark) readLists() (lists []*list, err error) {
	for row, err := range b.file("world/lists.tsv").Rows(data.Column{Name: "name"}, data.Column{Name: "code"}, data.Column{Name: "family"}, data.Column{Name: "donors"}) {
		if err != nil {
			return nil, err
		}
		labels, err := data.Labels{File: b.file("world/lists/" + row.Get("name") + ".tsv").Verbatim()}.Read()
		if err != nil {
			return nil, err
		}
		l := &list{name: row.Get("name"), family: row.Get("family"), donors: strings.Split(row.Get("donors"), ",")}
		if err := l.read(row.Get("code"), labels); err != nil {
			return nil, fmt.Errorf("%s: %w", l.name, err)
		}
		lists = append(lists, l)
	}
	return lists, nil
}

// read gives the words their sounds. One that has none is left out, as the workflow calls it unknown.
func (l *list) read(code string, labels []data.Label) (err error) {
	if standard, ok := map[string]string{"swh": "swa", "plt": "mlg"}[code]; ok {
		code = standard
	}
	l.language = lang.Generic(code)
	if slices.Contains(languages.Codes(), code) {
		if l.language, err = languages.Open(code); err != nil {
			return err
		}
	}
	spellings := make([]string, len(labels))
	for i, label := range labels {
		spellings[i] = label.Word
	}
	readings, err := l.language.Read(spellings)
	var words []match.Word
	for i, r := range readings {
		if len(r.Unknown) == 0 && len(r.Sounds) > 0 && len(r.Sounds[0]) > 0 {
			words, l.gold = append(words, match.Word{Spelling: r.Normal, Sounds: r.Sounds[0], Gloss: labels[i].Gloss}), append(l.gold, labels[i])
		}
	}
	if len(words) < len(labels) {
		fmt.Fprintf(os.Stderr, "%s: %d of %d words cannot be read\n", l.name, len(labels)-len(words), len(labels))
	}
	l.List = match.NewList(words, nil)
	return err
}

// part returns a list of some of the words, with or without their glosses.
func (l *list) part(name string, places []int, glossed bool) *list {
	part := &list{name: l.name + " " + name, family: l.family, language: l.language, donors: l.donors}
	var words []match.Word
	for _, i := range places {
		word := l.Words[i]
		if !glossed {
			word.Gloss = ""
		}
		words, part.gold = append(words, word), append(part.gold, l.gold[i])
	}
	part.List = match.NewList(words, nil)
	return part
}

// match finds the list's etymons in each donor, as loan_match does.
func (b *benchmark) match(l *list, codes []string, substitutions channel.Substitutions) ([]loan.Donor, error) {
	codes = slices.Sorted(slices.Values(codes))
	donors := make([]loan.Donor, len(codes))
	return donors, each(len(codes), func(i int) error {
		x, err := b.catalogue[codes[i]]()
		if err != nil {
			return err
		}
		input := detect.Known(l.language, codes[i], "eng")
		if l.entries > 0 {
			x.entries = commonest(x.entries, l.entries)
		}
		if l.ageing != (ageing{}) {
			x.entries = l.ageing.apply(x.entries, input.GlossLanguage)
		}
		input.Lexicon = match.NewLexicon(l.Recipient, x.entries)
		donors[i] = detect.Donor(l.language.Info(), x.info)
		donors[i].Donor, err = match.Find(b.ctx, l.List, input, substitutions, 1)
		return err
	})
}

// commonest returns at most n entries, and of equally common ones a random choice.
func commonest(entries []match.Entry, n int) (few []match.Entry) {
	places := rand.New(rand.NewPCG(1, 1)).Perm(len(entries))
	slices.SortStableFunc(places, func(a, b int) int { return entries[b].Count - entries[a].Count })
	for _, place := range places[:min(len(places), n)] {
		few = append(few, entries[place])
	}
	return few
}
