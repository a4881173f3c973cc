package detect

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/origin"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type guessSettings struct {
	Enough int     `min:"1" doc:"An origin with fewer labels than this is learned from guessed ones."`
	Sure   float64 `min:"0.5" max:"1" doc:"How probable a guess must be to be learned from where labels are not lacking."`
	Most   int     `min:"1" doc:"The most unlabelled words to guess for. The commonest are taken."`
}

type guessInputs struct {
	Recipient  lang.Language            `doc:"The borrowing language. Its pack may list native suffixes."`
	Donors     map[string]lang.Language `doc:"The lending languages, by code."`
	Forms      Forms                    `doc:"The words, with those that are labelled."`
	Background Forms                    `doc:"The recipient's words at large, from loan_forms."`
	Evidence   []data.Evidence          `doc:"Evidence from loan_match, and perhaps loan_meaning."`
}

type guessOutputs struct {
	Sure  Forms   `doc:"The same words, with the surest guesses of every origin added as labels, for loan_shape."`
	Forms Forms   `doc:"The same words, with guesses added only for the origins that lack labels, for loan_train."`
	Share float64 `doc:"The share of guesses among the labels of forms."`
}

// Guess is the stage "loan_guess".
var Guess = sdk.Define("loan_guess", `Guess labels for unlabelled words, to learn more from.

It takes the words to be a mixture of native words and each donor's loans. A
donor's loans match its lexicon, or look as its words would when respelt; native
words take native suffixes. A relative of the recipient gets no guesses, since
its look-alikes are more probably inherited.`,
	guessSettings{Enough: 10, Sure: 0.9, Most: 10_000}, guess)

func guess(ctx *sdk.Context, s guessSettings, in guessInputs, out *guessOutputs) error {
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	counts := map[string]int{}
	for _, f := range forms {
		counts[f.origin]++
	}
	origins := []string{data.Native}
	for _, code := range slices.Sorted(maps.Keys(in.Donors)) {
		if counts[code] > 0 || !in.Recipient.Info().Related(in.Donors[code].Info()) {
			origins = append(origins, code)
		}
	}
	lacking := slices.DeleteFunc(slices.Clone(origins), func(o string) bool { return counts[o] >= s.Enough })
	pool := s.pool(forms, origins)
	c := clueFinder{origins: origins, suffixes: in.Recipient.Info().Suffixes}
	if c.evidence, err = readEvidence(in.Evidence, byWord(each(pool, func(f *form) form { return *f }))); err != nil {
		return err
	}
	background, err := in.Background.read()
	if err != nil {
		return err
	}
	// So few words do not even show the language's sounds, and any donor's would fit them.
	const fewest = 20
	if len(background) < fewest && counts[data.Native] == 0 {
		return sdk.ArgErrorf("forms", "%d stems are too few to learn what is usual in %s; label some native words, or give at least %d in words or a corpus",
			len(background), in.Recipient.Info().Name, fewest)
	}
	c.corpus, c.shortfall = byWord(background), chanceShortfall(len(background))
	words := origin.NewWords(each(pool, func(f *form) adapt.Word { return f.adapted() }))
	guesses, sure, needed := words.Guess(each(pool, c.clue), len(origins)-1), []form{}, []form{}
	for i, p := range guesses {
		f, best := *pool[i], slices.Max(p)
		if f.origin != "" {
			continue
		}
		f.origin = origins[slices.Index(p, best)]
		const likely = 0.6
		wanted := best > likely && slices.Contains(lacking, f.origin)
		if wanted {
			needed = append(needed, f)
		}
		if wanted || best > s.Sure {
			sure = append(sure, f)
		}
	}
	if err := checkExamples(ctx, origins, slices.Concat(forms, needed)); err != nil {
		return err
	}
	out.Share = round(float64(len(needed)) / float64(max(1, len(needed)+len(forms)-counts[""])))
	if len(lacking) > 0 {
		ctx.Notef("too few labels for %s, so it guessed %d; review some for better results", strings.Join(lacking, ", "), len(needed))
	}
	return errors.Join(out.Sure.write(distinct(slices.Concat(forms, sure))), out.Forms.write(distinct(slices.Concat(forms, needed))))
}

// checkExamples finds the origins that the classifier could not learn, and so would never name.
func checkExamples(ctx *sdk.Context, origins []string, forms []form) error {
	learnable := originsOf(labelledOnly(forms))
	if !slices.Contains(learnable, data.Native) {
		return sdk.ArgErrorf("forms", "no word is labelled native and none could be guessed to be, so all would be called loans; label some native words, or give a corpus or more words")
	}
	if none := slices.DeleteFunc(slices.Clone(origins), func(o string) bool { return slices.Contains(learnable, o) }); len(none) > 0 {
		ctx.Warnf("no word is labelled or could be guessed as a loan from %s, so none will be found; label some", strings.Join(none, " or "))
	}
	return nil
}

// pool returns the labelled forms and the commonest others.
func (s guessSettings) pool(forms []form, origins []string) []*form {
	var labelled, others []*form
	for i := range forms {
		if f := &forms[i]; f.origin == "" {
			others = append(others, f)
		} else if slices.Contains(origins, f.origin) {
			labelled = append(labelled, f)
		}
	}
	slices.SortStableFunc(others, func(a, b *form) int { return b.count - a.count })
	return append(labelled, others[:min(len(others), s.Most)]...)
}

type clueFinder struct {
	origins   []string // native, and then the donors
	suffixes  []lang.Suffix
	corpus    map[string]*form
	evidence  evidence
	shortfall float64 // of the model of chance, for each sound
}

func (c clueFinder) clue(f *form) origin.Clue {
	const meaningWeight = 0.3 // most of it repeats what the lexicon says
	clue := origin.Clue{Label: slices.Index(c.origins, f.origin), Native: derivation(*f, c.suffixes, c.corpus)}
	unearned := c.shortfall * float64(len(f.sounds)+1)
	for _, donor := range c.origins[1:] {
		lead := origin.Lead{Listed: c.evidence.get(f.word, donor, listedColumn) - unearned, Respelt: c.evidence.get(f.word, donor, respeltColumn) - unearned}
		for place, column := range c.evidence.columns {
			if strings.HasPrefix(column, donor+".meaning") {
				lead.Support = max(lead.Support, meaningWeight*c.evidence.at(f.word, place))
			}
		}
		clue.Leads = append(clue.Leads, lead)
	}
	return clue
}

// derivation is the evidence that a word was made with a native suffix: more
// for a longer suffix, and more if the corpus has what stands before it.
func derivation(f form, suffixes []lang.Suffix, corpus map[string]*form) (best float64) {
	for _, suffix := range suffixes {
		base, ok := strings.CutSuffix(f.word, suffix.Form)
		if !ok || !suffix.Derivational || len([]rune(base)) < 2 {
			continue
		}
		const attested = 2
		score := float64(min(len([]rune(suffix.Form)), 4) - 1)
		if known := corpus[base]; known != nil && known.count > 1 {
			score += attested
		}
		best = max(best, score)
	}
	return best
}
