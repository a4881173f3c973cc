package main

import (
	"fmt"
	"io"
	"path"
	"strings"
)

// A job is a heading of `etymon doc`, with patterns for the names of its stages.
type job struct{ name, stages string }

// The stages of plumbing serve only the built-in workflows, so they are named and not
// described. A stage that fits no pattern, as most of a plugin's do, is among the others.
const plumbing, otherStages = "plumbing", "other"

// jobs are in the order of the index. A stage has the first that fits it.
var jobs = []job{
	{plumbing, "*_pack *_unpack *_model *_page loan_glosses loan_letters loan_correspondences tag_labels tag_match segment_words corpus_tokens translation_data warning"},
	{"loanwords", "loan_* lexicon dictionary_*"},
	{"comparative word lists", "wordlist_* cognate_*"},
	{"loans in running text", "tag tag_* augment"},
	{"transliteration", "transliterate* transduce* transcribe_*"},
	{"translation", "translate* translation_* bpe_* oov_rate replace_unknown unknown_score"},
	{"corpora and meanings", "vocabulary bitext pos_* word_* cle_* nearest_*"},
	{"experiments and your own programs", "split compare workbook command conda"},
}

func jobOf(stage string) string {
	for _, j := range jobs {
		for pattern := range strings.FieldsSeq(j.stages) {
			if fits, _ := path.Match(pattern, stage); fits { // the patterns are well formed
				return j.name
			}
		}
	}
	return otherStages
}

func printStages(w io.Writer, stages []docEntry) {
	byJob := map[string][]docEntry{}
	for _, stage := range stages {
		byJob[stage.Job] = append(byJob[stage.Job], stage)
	}
	for _, j := range jobs {
		if j.name != plumbing {
			printSection(w, "Stages for "+j.name, byJob[j.name])
		}
	}
	if others := byJob[otherStages]; len(others) > 0 {
		printSection(w, "Other stages", others)
	}
	var names []string
	for _, stage := range byJob[plumbing] {
		names = append(names, stage.Name)
	}
	fmt.Fprintf(w, "Stages that join the parts of a built-in workflow\n%s\n\n", wrap(strings.Join(names, ", "), "  "))
}
