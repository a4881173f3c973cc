package main

import (
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

const (
	scoredFolder     = "world/pronunciations"
	developmentWords = 3000 // at most, of each language
	confusionsShown  = 12
)

// world scores the first readings of many languages by [lang.Measure].
func (b *bench) world() error {
	codes := b.codes
	if len(codes) == 0 {
		files, err := os.ReadDir(filepath.Join(b.folder, scoredFolder))
		if err != nil {
			return err
		}
		for _, file := range files {
			codes = append(codes, strings.TrimSuffix(file.Name(), ".tsv"))
		}
	}
	b.printf("Language\tWords\tError")
	var rates []float64
	within := 0
	for _, code := range codes {
		a, err := b.measure(code)
		if err != nil {
			return err
		}
		rates = append(rates, a.ErrorRate())
		if a.ErrorRate() <= 0.1 {
			within++
		}
		var confusions []lang.Confusion
		if len(b.codes) > 0 {
			confusions = a.Confusions[:min(len(a.Confusions), confusionsShown)]
		}
		b.printf("%s\t%d\t%s\t%s", code, a.Words, percent(a.Edits, a.Sounds), join(confusions))
		if b.mistakes {
			for _, m := range a.Mistakes {
				log.Printf("%s\t%s\t%s\t%s", code, m.Word, strings.ReplaceAll(m.Got, " ", ""), strings.ReplaceAll(m.Want, " ", ""))
			}
		}
	}
	slices.Sort(rates)
	b.printf("Median %.2f%%; %d of %d within 10%%", 50*(rates[len(rates)/2]+rates[(len(rates)-1)/2]), within, len(rates))
	return nil
}

func join(confusions []lang.Confusion) string {
	var each []string
	for _, c := range confusions {
		each = append(each, c.String())
	}
	return strings.Join(each, "; ")
}

func (b *bench) measure(code string) (lang.Accuracy, error) {
	language, err := b.open(code)
	if err != nil {
		return lang.Accuracy{}, err
	}
	gold, err := b.scoredWords(code)
	if b.dev && err == nil {
		gold, err = b.otherWords(code, gold)
		words := slices.SortedFunc(maps.Keys(gold), byChecksum)
		for _, word := range words[min(len(words), developmentWords):] {
			delete(gold, word)
		}
	}
	if err != nil {
		return lang.Accuracy{}, err
	}
	return lang.Measure(language, gold)
}

// open prefers a pack in the folder of -packs, and falls back on the generic reader.
func (b *bench) open(code string) (lang.Language, error) {
	dir := filepath.Join(b.packs, code)
	if _, err := os.Stat(filepath.Join(dir, "language.hcl")); err == nil && b.packs != "" {
		pack, err := lang.LoadPack(os.DirFS(dir))
		if err != nil {
			return nil, err
		}
		pack.UseModels(languages.ReadModel)
		return pack, nil
	}
	if slices.Contains(languages.Codes(), code) {
		return languages.Open(code)
	}
	return lang.Generic(code), nil
}

// scoredWords returns the test words of a language, if it has any.
func (b *bench) scoredWords(code string) (map[string][]string, error) {
	gold, name := map[string][]string{}, scoredFolder+"/"+code+".tsv"
	if _, err := os.Stat(b.file(name).Path); err != nil {
		return gold, nil
	}
	words, transcriptions, err := b.columns(name)
	for i, word := range words {
		gold[word] = append(gold[word], transcriptions[i])
	}
	return gold, err
}

// lexicons returns those files of a language whose names start with prefix.
func (b *bench) lexicons(code, prefix string) ([]string, error) {
	codes, files, err := b.columns("world/lexicons.tsv")
	at := slices.Index(codes, code)
	if err != nil || at < 0 {
		return nil, err
	}
	return slices.DeleteFunc(strings.Split(files[at], ","), func(name string) bool { return !strings.HasPrefix(name, prefix) }), nil
}

// otherWords returns the transcribed words of a language's lexicons, without
// the scored ones, phrases and affixes.
func (b *bench) otherWords(code string, scored map[string][]string) (map[string][]string, error) {
	names, err := b.lexicons(code, "wik")
	if err != nil {
		return nil, err
	}
	excluded := map[string]bool{}
	for word := range scored {
		excluded[strings.ToLower(word)] = true
	}
	// Wiktionary puts each transcription between slashes or brackets.
	transcription := regexp.MustCompile(`/[^/-]+/|\[[^\]-]+\]|^[^/\[-]+$`)
	gold := map[string][]string{}
	for _, name := range names {
		for row, err := range b.file(name).Rows(data.Column{Name: "L2_orth"}, data.Column{Name: "L2_ipa"}) {
			if err != nil {
				return nil, err
			}
			word, found := row.Cell(0), transcription.FindAllString(row.Cell(1), -1)
			if found != nil && !excluded[strings.ToLower(word)] && !strings.ContainsAny(word, " -.") {
				gold[word] = append(gold[word], found...)
			}
		}
	}
	return gold, nil
}
