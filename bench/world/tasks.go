package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// plain is a word without its case and combining marks.
func plain(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, strings.ToLower(norm.NFD.String(word)))
}

// etymons asks for the sources of known loans. Recipients whose family the lists have get a prior without it.
func (b *benchmark) etymons() error {
	families := map[string]string{"deu": "Indo-European", "eng": "Indo-European", "fas": "Indo-European", "pol": "Indo-European", "fin": "Uralic", "hun": "Uralic"}
	paths, err := filepath.Glob(b.file("world/etymons/*.tsv").Path)
	if err != nil || paths == nil {
		return fmt.Errorf("%s has no world/etymons", b.dir)
	}
	fmt.Println("\nRight etymon first, among the loans whose etymon the lexicon has")
	mean := 0.0
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".tsv")
		recipient, donor, _ := strings.Cut(name, "-")
		var labels []data.Label
		for row, err := range (data.File{Path: path}).Rows(data.Column{Name: "word"}, data.Column{Name: "etymon"}) {
			if err != nil {
				return err
			}
			labels = append(labels, data.Label{Word: row.Get("word"), Origin: donor, Etymon: row.Get("etymon")})
		}
		l := &list{name: name, family: families[recipient], donors: []string{donor}}
		if err := l.read(recipient, labels); err != nil {
			return err
		}
		right, listed, err := b.rightEtymons(l, labels)
		if err != nil {
			return err
		}
		fmt.Printf("%-18s %.3f of %.0f\n", name, right/listed, listed)
		mean += right / listed / float64(len(paths))
	}
	fmt.Printf("%-18s %.3f\n", "Mean", mean)
	return nil
}

func (b *benchmark) rightEtymons(l *list, all []data.Label) (right, listed float64, _ error) {
	t, err := b.judge(l)
	if err != nil {
		return 0, 0, err
	}
	d, err := t.decide(l.All())
	if err != nil {
		return 0, 0, err
	}
	x, err := b.catalogue[l.donors[0]]()
	words := map[string]bool{}
	for _, e := range x.entries {
		words[plain(e.Word)] = true
	}
	for _, label := range all {
		listed += indicator(words[plain(label.Etymon)])
	}
	for i, label := range l.gold {
		etymons := d.Etymons(i, 0)
		right += indicator(len(etymons) > 0 && plain(etymons[0].Word) == plain(label.Etymon))
	}
	return right, listed, err
}

// sena judges a real dictionary without its etymologies, and counts the Portuguese loans among those.
func (b *benchmark) sena() error {
	file := b.file("formats/lift/Sena.lift")
	words, err := data.Words{File: file}.Read()
	if err != nil {
		return err
	}
	marked, err := data.Labels{File: file}.Read()
	if err != nil {
		return err
	}
	var labels []data.Label
	for _, w := range words {
		labels = append(labels, data.Label{Word: w.Word, Gloss: w.Gloss})
	}
	l := &list{name: "Sena", family: "Atlantic-Congo", donors: []string{"por"}}
	if err := l.read("seh", labels); err != nil {
		return err
	}
	t, err := b.judge(l)
	if err != nil {
		return err
	}
	d, err := t.decide(nil)
	if err != nil {
		return err
	}
	var claims, found float64
	portuguese := map[string]bool{}
	for i, label := range l.gold {
		origin := d.Origins[d.Origin(i, loan.DefaultRecall)]
		claims += indicator(origin != loan.Native)
		portuguese[label.Word] = portuguese[label.Word] || origin == "por"
	}
	marked = slices.DeleteFunc(marked, func(l data.Label) bool { return l.Origin != "por" })
	for _, label := range marked {
		found += indicator(portuguese[label.Word])
	}
	fmt.Printf("\nSena: %.0f of %d marked Portuguese loans, with %.0f of %d words claimed\n", found, len(marked), claims, len(l.gold))
	return nil
}
