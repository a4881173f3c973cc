package wordlist

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type findSettings struct {
	Threshold     float64 `min:"0.01" max:"1" doc:"The mean probability at which two groups of words make one set. A higher one gives smaller and surer sets."`
	UseJudgements bool    `doc:"Whether to keep the cognate sets that the list has, and judge only the other words."`
}

type findInputs struct {
	Forms     Forms                    `doc:"The word list, from wordlist_read."`
	Languages map[string]lang.Language `etymon:",optional" doc:"Some languages of the list, by their names there. Their packs read words that have no transcription, and say which languages are related."`
}

type findOutputs struct {
	Cognates Cognates `doc:"For each word: its cognate set, its alignment, and whether it is a loan."`
	Sets     int      `doc:"How many sets have two words or more."`
}

// FindCognates sorts the words for each concept into cognate sets.
var FindCognates = sdk.Define("cognate_find", `Find and align the cognate sets of a comparative word list.

It needs no labels. Words are compared within each concept, under sound
correspondences that it learns for each pair of languages. Where words have several
morphemes, it finds partial cognates too. A word that breaks the pattern of
inheritance is given a probability of being a loan.`, findSettings{Threshold: cognate.Threshold}, findCognates).Parallel()

func findCognates(ctx *sdk.Context, s findSettings, in findInputs, out *findOutputs) error {
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	if err := transcribe(ctx, forms, in.Languages); err != nil {
		return err
	}
	task := cognateTask(ctx, forms, in.Languages)
	task.Threshold = s.Threshold
	if err := checkComparable(ctx, task.Words); err != nil {
		return err
	}
	if s.UseJudgements {
		task.Known, task.KnownParts = judgements(forms)
		if task.Known == nil && task.KnownParts == nil {
			return sdk.ArgErrorf("use_judgements", "the list has no cognate judgements; give them in a column cogid or cogids, or in a CognateTable")
		}
	}
	prior, err := cognate.Embedded()
	if err != nil {
		return err
	}
	found, err := prior.Analyse(ctx, task)
	if err != nil {
		return err
	}
	noteFamilies(ctx, found)
	entries := newEntries(forms, found)
	out.Sets, err = alignEntries(ctx, prior, entries, task.Words)
	if err != nil {
		return err
	}
	ctx.Notef("Of %d words, those with cognates fall into %d sets.", len(forms), out.Sets)
	return out.Cognates.write(entries)
}

// cognateTask holds no judgement of the list's, other than its families.
func cognateTask(ctx *sdk.Context, forms []form, languages map[string]lang.Language) cognate.Task {
	t := cognate.Task{Words: cognateWords(forms), Families: map[string]string{}, Branches: map[string]string{}, Basic: map[string]bool{}, Threads: ctx.Threads()}
	families := spellings{}
	for _, f := range forms {
		switch family := nameKey(f.family); {
		case t.Families[f.Language] != "", isGap(family), family == "unclassified", family == data.Unknown:
		case slices.Contains(strings.Fields(family), "isolate"): // Two isolates are no family.
			t.Families[f.Language] = f.Language
		default:
			t.Families[f.Language] = families.first(f.family)
		}
		if _, seen := t.Basic[f.Concept]; !seen {
			t.Basic[f.Concept] = cognate.IsBasic(f.meaning())
		}
	}
	// A pack names a branch, such as Germanic, so it can join languages but not part them.
	for name, language := range languages {
		t.Branches[name] = language.Info().Family
	}
	t.Lenders = lenders(languages)
	t.Reconstructed = reconstructed(forms)
	return t
}

// lenders returns for each language those of the others from which its pack says that it borrows.
func lenders(languages map[string]lang.Language) map[string][]string {
	infos, found := map[string]lang.Info{}, map[string][]string{}
	for name, language := range languages {
		infos[name] = language.Info()
	}
	for name, info := range infos {
		for other, lender := range infos {
			if info.BorrowsFrom(lender) {
				found[name] = append(found[name], other)
			}
		}
	}
	return found
}

// reconstructed finds the languages most of whose forms have a star.
func reconstructed(forms []form) map[string]bool {
	lead, languages := map[string]int{}, map[string]bool{}
	for _, f := range forms {
		if strings.HasPrefix(f.Spelling, "*") {
			lead[f.Language]++
		} else {
			lead[f.Language]--
		}
	}
	for language, starred := range lead {
		if starred > 0 {
			languages[language] = true
		}
	}
	return languages
}

func cognateWords(forms []form) []cognate.Word {
	words := make([]cognate.Word, len(forms))
	for i, f := range forms {
		words[i] = cognate.Word{Language: f.Language, Concept: f.Concept, Segments: f.Segments}
	}
	return words
}

// checkComparable says which words cannot be compared, and refuses a list in which none can.
func checkComparable(ctx *sdk.Context, words []cognate.Word) error {
	if err := cognate.CheckSize(words); err != nil {
		return sdk.ArgErrorf("forms", "%v", err)
	}
	if !cognate.SharesConcept(words) {
		cause := "write each concept alike in every language"
		switch {
		case !slices.ContainsFunc(words, func(w cognate.Word) bool { return w.Language != "" }):
			cause = "no column is headed language, so head the one that names the varieties"
		case !slices.ContainsFunc(words, func(w cognate.Word) bool { return w.Concept != "" }):
			cause = "no column is headed concept, so head the one that gives the meanings"
		case !slices.ContainsFunc(words, func(w cognate.Word) bool { return w.Language != words[0].Language }):
			cause = "all the words are of " + words[0].Language
		}
		return sdk.ArgErrorf("forms", "no two languages have a word for the same concept; %s", cause)
	}
	if left := len(slices.DeleteFunc(slices.Clone(words), cognate.Word.Comparable)); left > 0 {
		ctx.Warnf("%d words have no concept or more than %d segments, so each is a set of its own.", left, cognate.MaxSegments)
	}
	return nil
}

// judgements returns the list's own sets of words and of morphemes, or nil for a kind that it lacks.
func judgements(forms []form) (sets []string, parts [][]string) {
	name := func(cogid string) string {
		if !isJudgement(cogid) {
			return ""
		}
		return cogid
	}
	for _, f := range forms {
		names := strings.Fields(f.cogids)
		for k := range names {
			names[k] = name(names[k])
		}
		sets, parts = append(sets, name(f.cogid)), append(parts, names)
	}
	if cmp.Or(sets...) == "" {
		sets = nil
	}
	if cmp.Or(slices.Concat(parts...)...) == "" {
		parts = nil
	}
	return sets, parts
}

func noteFamilies(ctx *sdk.Context, found *cognate.Analysis) {
	if len(found.Estimated) == 0 {
		return
	}
	members := map[string][]string{}
	for _, language := range slices.Sorted(maps.Keys(found.Families)) {
		members[found.Families[language]] = append(members[found.Families[language]], language)
	}
	outcome := "all are taken to be related"
	if len(members) > 1 {
		var groups []string
		for _, family := range slices.Sorted(maps.Keys(members)) {
			groups = append(groups, some(members[family], 3, ", "))
		}
		outcome = "the families are taken to be " + some(groups, 8, "; ") + ". If some of those are related after all, their inherited words may be taken for loans"
	}
	ctx.Notef("The list gives no family for %d languages, so families were estimated from the words: %s. A column family overrides this.", len(found.Estimated), outcome)
	if !found.FromBasic && len(members) < len(found.Families) {
		ctx.Notef("The list names too few basic concepts in English to tell kinship from heavy borrowing, so loans may be missed.")
	}
}

// some joins the first few items, and counts the rest.
func some(items []string, most int, separator string) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
}

func newEntries(forms []form, found *cognate.Analysis) []entry {
	entries := make([]entry, len(forms))
	for i, f := range forms {
		e := entry{
			id: f.id, language: f.Language, concept: f.Concept, gloss: f.meaning(), form: f.Spelling, family: found.Families[f.Language],
			set: found.Sets[i], alignment: f.Segments, xenolog: found.Xenologs[i], loan: math.Floor(1000*found.Loans[i].Probability) / 1000,
		}
		if found.Parts != nil {
			e.parts = found.Parts[i]
		}
		if loan := found.Loans[i]; loan.Probability >= cognate.LikelyLoan {
			e.reason = string(loan.Reason)
			if loan.Source >= 0 {
				e.source = forms[loan.Source].id
			}
		}
		entries[i] = e
	}
	return entries
}

// alignEntries returns how many sets it aligned.
func alignEntries(ctx *sdk.Context, prior *cognate.Prior, entries []entry, words []cognate.Word) (int, error) {
	sets := slices.DeleteFunc(setsOf(entries), func(set []int) bool { return len(set) < 2 })
	segments := make([][][]string, len(sets))
	for k, set := range sets {
		for _, i := range set {
			segments[k] = append(segments[k], words[i].Segments)
		}
	}
	alignments, err := prior.Align(ctx, segments, ctx.Threads())
	if err != nil {
		return 0, err
	}
	for k, set := range sets {
		for row, i := range set {
			entries[i].alignment = alignments[k][row]
		}
	}
	return len(sets), nil
}
