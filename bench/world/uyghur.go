package main

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

var uyghurDonors = []string{"ara", "cmn", "fas", "rus"}

// uyghur asks whether answers survive labels that are skewed by first letter, and a change of
// the words beside them. No list is Turkic, so it runs the workflow with the embedded prior.
func (b *benchmark) uyghur() error {
	train, err := data.Labels{File: b.file("uyghur/train.tsv")}.Read()
	if err != nil {
		return err
	}
	test, err := data.Labels{File: b.file("uyghur/test.tsv")}.Read()
	if err != nil {
		return err
	}
	slices.SortFunc(train, func(a, b data.Label) int { return strings.Compare(a.Word, b.Word) })
	// Words that share their first four letters stay together, as in the official splits.
	byDigest := func(a, b data.Label) int { return strings.Compare(stemDigest(a.Word), stemDigest(b.Word)) }
	shuffled := slices.Clone(train)
	slices.SortStableFunc(shuffled, byDigest)
	fmt.Println("\nUyghur: macro-F1 on each half of the training words, learning from the other")
	for i, labels := range [][]data.Label{train, shuffled} {
		first, second := labels[:len(labels)/2], labels[len(labels)/2:]
		ofFirst, err := b.answers(first, second)
		if err != nil {
			return err
		}
		ofSecond, err := b.answers(second, first)
		if err != nil {
			return err
		}
		fmt.Printf("%-18s %.3f\n", []string{"By the alphabet", "At random"}[i], (macroF1(first, ofFirst)+macroF1(second, ofSecond))/2)
	}
	inside, err := b.answers(test, train)
	if err != nil {
		return err
	}
	slices.SortStableFunc(test, func(a, b data.Label) int { return strings.Compare(digest(a.Word), digest(b.Word)) })
	alone, err := b.answers(test[:100], train)
	differ := 0.0
	for word, origin := range alone {
		differ += indicator(origin != inside[word])
	}
	fmt.Printf("Of %d words judged alone and inside the test list, %.0f differ\n", len(alone), differ)
	return err
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func stemDigest(word string) string { return digest(string([]rune(word + "    ")[:4])) }

// answers returns the origin that builtin/loanwords gives each word.
func (b *benchmark) answers(words, labels []data.Label) (map[string]string, error) {
	asked, given := data.File{Path: filepath.Join(b.scratch, "words.tsv")}, data.File{Path: filepath.Join(b.scratch, "labels.tsv")}
	var rows [][]string
	for _, w := range words {
		rows = append(rows, []string{w.Word})
	}
	if err := asked.WriteTable([]string{"word"}, rows); err != nil {
		return nil, err
	}
	if err := (data.Labels{File: given}).Write(labels); err != nil {
		return nil, err
	}
	out, err := b.workflow("uyghur", "builtin/loanwords", "--var", "recipient=uig", "--var", "donors="+strings.Join(uyghurDonors, ","),
		"--var", "words="+asked.Path, "--var", "labels="+given.Path)
	if err != nil {
		return nil, err
	}
	origins, _, err := data.Origins{File: data.File{Path: filepath.Join(out, "origins.tsv")}}.Read()
	answers := map[string]string{}
	for _, o := range origins {
		answers[o.Word] = o.Origin
	}
	return answers, err
}

func macroF1(gold []data.Label, answers map[string]string) (mean float64) {
	for _, donor := range uyghurDonors {
		var right, all float64
		for _, label := range gold {
			right += indicator(label.Origin == donor && answers[label.Word] == donor)
			all += indicator(label.Origin == donor) + indicator(answers[label.Word] == donor)
		}
		mean += 2 * right / max(1, all) / float64(len(uyghurDonors))
	}
	return mean
}
