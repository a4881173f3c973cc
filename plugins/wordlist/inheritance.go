package wordlist

import (
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// judge returns the answers of each trial. Labels show which likenesses are
// inherited; without them, the list's cognate sets must.
func judge(ctx *sdk.Context, task borrowing.Task, forms []form, languages map[string]lang.Language) ([][]borrowing.Answer, error) {
	if slices.ContainsFunc(task.Labels, func(label borrowing.Label) bool { return label != borrowing.Unlabelled }) {
		return borrowing.Detect(ctx, task)
	}
	forms = slices.Clone(forms)
	if err := transcribe(ctx, forms, languages); err != nil {
		return nil, err
	}
	list := cognateTask(ctx, forms, languages)
	if task.Donor != "" && standsAlone(list, task.Donor) {
		return borrowing.Detect(ctx, task)
	}
	prior, err := cognate.Embedded()
	if err != nil {
		return nil, err
	}
	found, err := prior.Analyse(ctx, list)
	if err != nil {
		return nil, err
	}
	answers := make([]borrowing.Answer, len(forms))
	if task.Donor == "" {
		noteFamilies(ctx, found)
		for i, loan := range found.Loans {
			answers[i] = borrowing.Answer{Probability: loan.Probability, Borrowed: loan.Probability >= likelyLoan, Etymon: loan.Source}
		}
		return slices.Repeat([][]borrowing.Answer{answers}, len(task.Trials)), nil
	}
	trials, err := borrowing.Detect(ctx, task)
	if err != nil {
		return nil, err
	}
	discountInheritance(trials[0], forms, found, task.Donor, relatives(ctx, found, task.Donor, languages))
	return slices.Repeat(trials[:1], len(trials)), nil
}

// standsAlone reports whether the list puts every other language in another family than the donor's.
func standsAlone(list cognate.Task, donor string) bool {
	return list.Families[donor] != "" && !slices.ContainsFunc(list.Words, func(w cognate.Word) bool {
		return w.Language != donor && (list.Families[w.Language] == "" || list.Families[w.Language] == list.Families[donor])
	})
}

// relatives returns the languages that share inherited words with the donor.
// Without basic concepts a relative cannot be told from a heavy borrower, so an
// estimate then counts for nothing.
func relatives(ctx *sdk.Context, found *cognate.Analysis, donor string, packs map[string]lang.Language) map[string]bool {
	related := map[string]bool{}
	var names, doubtful []string
	for _, name := range slices.Sorted(maps.Keys(found.Families)) {
		given := !slices.Contains(found.Estimated, name) && !slices.Contains(found.Estimated, donor)
		packed := packs[name] != nil && packs[donor] != nil
		switch {
		case name == donor || !found.Related(name, donor):
		case given, found.FromBasic, packed && packs[name].Info().Related(packs[donor].Info()):
			related[name], names = true, append(names, name)
		case !packed:
			doubtful = append(doubtful, name)
		}
	}
	if names != nil {
		ctx.Notef("Words that %s may have inherited along with %s do not count as loans. A column family says which languages are related.", some(names, 5, ", "), donor)
	}
	if doubtful != nil {
		ctx.Warnf("The list does not show whether %s is related to %s. If it is, inherited words are taken for loans; add a column family.", donor, some(doubtful, 5, ", "))
	}
	return related
}

// discountInheritance judges the words of the donor's relatives anew: a loan has the
// same origin as a word of the donor's, and the two are not both inherited.
func discountInheritance(answers []borrowing.Answer, forms []form, found *cognate.Analysis, donor string, related map[string]bool) {
	lent := map[string][]int{}
	for j, f := range forms {
		if f.Language == donor {
			lent[f.Concept] = append(lent[f.Concept], j)
		}
	}
	for i, f := range forms {
		if !related[f.Language] {
			continue
		}
		answers[i] = borrowing.Answer{Etymon: -1}
		var best float64
		for _, j := range lent[f.Concept] {
			if same, inherited := found.Compare(i, j); same > best {
				p := same * (1 - inherited)
				best, answers[i] = same, borrowing.Answer{Probability: p, Borrowed: p >= likelyLoan, Etymon: j}
			}
		}
	}
}
