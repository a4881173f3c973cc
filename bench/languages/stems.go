package main

import (
	"cmp"
	"log"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type inflection struct{ lemma, form string }

type stemTask struct {
	name string
	read func() ([]inflection, error)
}

// stems scores the Uyghur stemmer, with the vocabulary of the news and without.
func (b *bench) stems() error {
	uig, err := languages.Open("uig")
	if err != nil {
		return err
	}
	known, err := b.vocabulary(uig, "uyghur/news.txt.gz")
	if err != nil {
		return err
	}
	tasks := []stemTask{{"UniMorph verbs", b.uniMorph}, {"UD test nouns", b.treebank("test", "NOUN", "")}}
	if b.dev {
		tasks = []stemTask{
			{"UD train nouns", b.treebank("train", "NOUN", "")},
			{"UD dev nouns", b.treebank("dev", "NOUN", "")},
			{"UD train verbs", b.treebank("train", "VERB", "ماق")},
		}
	}
	b.printf("Uyghur stems\tPairs\tWith the news vocabulary\tWith none")
	for _, task := range tasks {
		pairs, err := task.read()
		if err != nil {
			return err
		}
		slices.SortFunc(pairs, func(a, b inflection) int { return cmp.Or(cmp.Compare(a.lemma, b.lemma), cmp.Compare(a.form, b.form)) })
		pairs = slices.Compact(pairs)
		var right [2]int
		for i, vocabulary := range []*lang.Vocabulary{known, nil} {
			right[i], err = b.rightStems(uig, pairs, vocabulary)
			if err != nil {
				return err
			}
		}
		b.printf("%s\t%d\t%s\t%s", task.name, len(pairs), percent(right[0], len(pairs)), percent(right[1], len(pairs)))
	}
	return b.loansLeftWhole(uig, known)
}

// rightStems counts the forms that get their lemma's stem, if no other lemma does.
func (b *bench) rightStems(language lang.Language, pairs []inflection, known *lang.Vocabulary) (int, error) {
	var words []string
	for _, pair := range pairs {
		words = append(words, pair.lemma, pair.form)
	}
	stems, err := language.Stem(words, known)
	if err != nil {
		return 0, err
	}
	lemmas := map[string][]string{}
	for i, pair := range pairs {
		if stem := stems[2*i]; !slices.Contains(lemmas[stem], pair.lemma) {
			lemmas[stem] = append(lemmas[stem], pair.lemma)
		}
	}
	right := 0
	for i := range pairs {
		if stem := stems[2*i]; stem == stems[2*i+1] && len(lemmas[stem]) == 1 {
			right++
		} else if b.mistakes && known != nil {
			log.Println(pairs[i].lemma, pairs[i].form, stem, stems[2*i+1], lemmas[stem])
		}
	}
	return right, nil
}

// loansLeftWhole measures overstemming, which the pairs barely punish: a
// borrowed headword of a dictionary has no inflection to strip.
func (b *bench) loansLeftWhole(uig lang.Language, known *lang.Vocabulary) error {
	name := "test"
	if b.dev {
		name = "train"
	}
	var loans []string
	for row, err := range b.file("uyghur/"+name+".tsv").Rows(data.Column{Name: "word"}, data.Column{Name: "origin"}) {
		if err != nil {
			return err
		}
		if row.Get("origin") != "native" {
			loans = append(loans, row.Get("word"))
		}
	}
	loans, err := uig.Normalise(loans)
	if err != nil {
		return err
	}
	var whole [2]int
	for i, vocabulary := range []*lang.Vocabulary{known, nil} {
		stems, err := uig.Stem(loans, vocabulary)
		if err != nil {
			return err
		}
		for j, stem := range stems {
			if stem == loans[j] {
				whole[i]++
			}
		}
	}
	b.printf("Loan headwords of %s left whole\t%d\t%s\t%s", name, len(loans), percent(whole[0], len(loans)), percent(whole[1], len(loans)))
	return nil
}

func (b *bench) uniMorph() ([]inflection, error) {
	lemmas, forms, err := b.columns("unimorph/uig")
	lastWord := func(compound string) string { return compound[strings.LastIndexByte(compound, ' ')+1:] }
	pairs := make([]inflection, len(lemmas))
	for i := range lemmas {
		pairs[i] = inflection{lastWord(lemmas[i]), lastWord(forms[i])}
	}
	return pairs, err
}

// treebank reads the words of one tag that have a lemma. The lemmas of verbs
// are bare stems, which a citation ending turns into words.
func (b *bench) treebank(part, tag, citation string) func() ([]inflection, error) {
	return func() (pairs []inflection, err error) {
		sentences, err := data.Treebank{File: b.file("ud-uyghur/ug_udt-ud-" + part + ".conllu")}.Read()
		for _, sentence := range sentences {
			for _, word := range sentence.Words() {
				if word.UPOS == tag && word.Lemma != "" {
					pairs = append(pairs, inflection{word.Lemma + citation, word.Form})
				}
			}
		}
		return pairs, err
	}
}

func (b *bench) vocabulary(language lang.Language, name string) (*lang.Vocabulary, error) {
	var lines []string
	for line, err := range b.file(name).Lines() {
		if err != nil {
			return nil, err
		}
		lines = append(lines, line.Text)
	}
	tokens, err := language.Tokenise(lines, nil)
	if err != nil {
		return nil, err
	}
	words, err := language.Normalise(slices.Concat(tokens...))
	known := &lang.Vocabulary{Counts: map[string]int{}}
	for _, word := range words {
		known.Counts[word]++
	}
	return known, err
}
