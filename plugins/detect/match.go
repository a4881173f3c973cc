package detect

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Matches holds each form's possible etymons in one donor, and the sound changes that they show.
type Matches struct{ data.File }

// Kind implements [data.Artefact].
func (Matches) Kind() data.Kind { return data.Kind{Name: "loan_matches", Version: 1, Ext: ".bin"} }

type matchSettings struct {
	GlossLanguage string `doc:"The code of the language in which words and lexicons are glossed. If it is the donor, its words gloss themselves."`
	GlossedIn     bool   `doc:"Whether the words' own glosses are in the donor's language, as loan_forms has found."`
}

type matchInputs struct {
	Recipient    lang.Language       `doc:"The borrowing language. Its pack may state correspondences to start from."`
	Donor        lang.Language       `doc:"The lending language."`
	Lexicon      data.SoundedLexicon `etymon:",optional" doc:"Its words, from a lexicon stage. With learned, give index instead."`
	Targets      Forms               `doc:"The words to match, from loan_forms."`
	Background   Forms               `etymon:",optional" doc:"The output background of loan_forms, which shows what the recipient's words are usually like."`
	Translations []data.Candidates   `etymon:",optional" doc:"Donor words that may mean what each word means, as from word_align or cle_candidates."`
	Pairs        data.Pairs          `etymon:",optional" doc:"Donor words, each with the loan that it became, to learn the sound changes from."`
	Learned      Learned             `etymon:",optional" doc:"What a saved model has learned, to apply in place of learning."`
	Index        Index               `etymon:",optional" doc:"The donor's words in that model, from loan_unpack."`
}

type matchOutputs struct {
	Matches    Matches         `doc:"Each word's possible etymons, for loan_detect."`
	Candidates data.Candidates `doc:"Those that beat chance, each with the probability that it is the source if this were the only donor."`
	Pairs      data.Pairs      `doc:"The surest pairs of a donor word and a loan of the same meaning, to learn a transliteration from."`
	Index      Index           `doc:"The lexicon as it was searched, for loan_pack."`
	Found      int             `doc:"How many pairs there are."`
}

// Match is the stage "loan_match".
var Match = sdk.Define("loan_match", `Find one donor's words that may be the source of each word.

It compares a word with the donor's words of the same meaning, and searches the
whole lexicon for those that sound or are spelt like it. From the matches that beat
chance it learns how the donor's sounds change, and then searches again. It needs
no labels.`,
	matchSettings{GlossLanguage: "eng"}, findMatches).Parallel()

func findMatches(ctx *sdk.Context, s matchSettings, in matchInputs, out *matchOutputs) error {
	if in.Index.Given() != in.Learned.Given() || in.Index.Given() == in.Lexicon.Given() {
		return sdk.ArgErrorf("lexicon", "give either lexicon, to learn, or learned and index, to apply a saved model")
	}
	lexiconFor := in.startReading()
	model, err := in.Learned.read()
	if err != nil {
		return err
	}
	forms, list, err := openList(in.Targets, in.Background, model)
	if err != nil {
		return err
	}
	code := in.Donor.Info().Code
	input, prior := Known(in.Recipient, code, s.GlossLanguage), loan.World().Substitutions
	if s.GlossedIn {
		input.Headwords = headwordsOf
	}
	if model != nil {
		at := slices.IndexFunc(model.Donors, func(d loan.SavedDonor) bool { return d.Code == code })
		if at < 0 {
			return sdk.ArgErrorf("donor", "the model has not learned %s", code)
		}
		input.Saved, prior = &model.Donors[at].Found, model.Prior.Substitutions
	}
	var lexiconErr, translationsErr, pairsErr error
	input.Translations, translationsErr = readTranslations(in.Recipient, in.Translations)
	input.Pairs, pairsErr = in.pairs(ctx)
	input.Lexicon, lexiconErr = lexiconFor(list.Recipient)
	if err := cmp.Or(lexiconErr, translationsErr, pairsErr); err != nil {
		return err
	}
	if model != nil && !input.Saved.Uses(input.Lexicon.Alphabets) {
		return sdk.ArgErrorf("index", "it is not the one that the model has for %s", code)
	}
	donor, err := match.Find(ctx, list, input, prior, ctx.Threads())
	if err != nil {
		return err
	}
	ctx.Logf("about %.0f%% of %d forms match one of %d words", 100*donor.Share, len(forms), input.Lexicon.Len())
	content, err := donor.Encode()
	if err != nil {
		return err
	}
	return cmp.Or(os.WriteFile(out.Matches.Path, content, 0o666), out.Index.write(input.Lexicon), out.list(forms, donor))
}

// startReading reads the donor's words while the recipient's are, and returns a function that waits for them.
func (in matchInputs) startReading() func(match.Recipient) (*match.Lexicon, error) {
	if in.Index.Given() {
		lexicon := aside(in.Index.read)
		return func(match.Recipient) (*match.Lexicon, error) { return lexicon() }
	}
	read := aside(func() ([]match.Entry, error) { return Entries(in.Lexicon) })
	return func(r match.Recipient) (*match.Lexicon, error) {
		entries, err := read()
		if err != nil {
			return nil, err
		}
		return match.NewLexicon(r, entries), nil
	}
}

func (out *matchOutputs) list(forms []form, donor *match.Donor) error {
	const possible, sure = 0.02, 0.8
	var candidates []data.Candidate
	var pairs []data.Pair
	for i, f := range forms {
		m := &donor.Words[i]
		scale := donor.Posterior(m) / donor.Listed(m)
		for rank, c := range m.Candidates {
			source, p := donor.Entries[c.Entry].Word, scale*donor.Term(m, &c)
			if p > possible {
				candidates = append(candidates, data.Candidate{Word: f.word, Candidate: source, Rank: rank + 1, Score: round(p)})
			}
			if p > sure && c.Agreement > 0 {
				pairs = append(pairs, data.Pair{Source: source, Target: f.word})
			}
		}
	}
	out.Found = len(pairs)
	return cmp.Or(out.Candidates.Write(candidates), out.Pairs.Write(pairs))
}

// Known returns what the recipient's pack says of a donor.
func Known(recipient lang.Language, donor, glossLanguage string) match.Input {
	stated := each(recipient.Info().Correspondences[donor], func(c lang.Correspondence) match.Change { return match.Change(c) })
	return match.Input{GlossLanguage: donor == glossLanguage, Stated: stated}
}

// Donor returns what the packs say of a donor, without any matches.
func Donor(recipient, donor lang.Info) loan.Donor {
	// Of a language without a pack, all that is known is that the user has named this donor.
	related, lender := recipient.Related(donor), recipient.Generic || recipient.BorrowsFrom(donor)
	return loan.Donor{Code: donor.Code, Related: related, Cousin: recipient.Cousin(donor), Borrower: !related && donor.BorrowsFrom(recipient), Lender: lender || donor.Classical, Classical: donor.Classical, Lenders: donor.Lenders}
}

// Entries returns the words of a lexicon.
func Entries(lexicon data.SoundedLexicon) ([]match.Entry, error) {
	words, err := lexicon.Read()
	if err == nil && len(words) == 0 {
		err = lexicon.Errorf(0, "has no words")
	}
	return each(words, func(e data.SoundedEntry) match.Entry { return match.Entry(e) }), err
}

// openList returns the forms, and the list of them that the model sees if there is one.
func openList(targets, background Forms, model *loan.Model) ([]form, *match.List, error) {
	forms, err := targets.read()
	switch {
	case err != nil:
		return nil, nil, err
	case len(forms) == 0:
		return nil, nil, sdk.ArgErrorf("targets", "no word is left to judge")
	case model != nil:
		return forms, model.Recipient.List(wordsOf(forms)), nil
	}
	usual, err := background.read()
	return forms, match.NewList(wordsOf(forms), wordsOf(usual)), err
}

func readTranslations(recipient lang.Language, files []data.Candidates) (map[string][]match.Translation, error) {
	translations := map[string][]match.Translation{}
	for _, file := range files {
		candidates, err := readCandidates(recipient, file)
		if err != nil {
			return nil, err
		}
		for _, c := range candidates {
			// A cosine is not a probability, so it is scaled down by the rank.
			confidence := min(1, c.Score)
			if c.Score < 1 {
				confidence /= float64(max(1, c.Rank))
			}
			for word := range strings.FieldsFuncSeq(c.Candidate, func(r rune) bool { return strings.ContainsRune(";,،؛；，", r) }) {
				translations[c.Word] = append(translations[c.Word], match.Translation{Word: strings.TrimSpace(word), Confidence: confidence})
			}
		}
	}
	return translations, nil
}

func (in matchInputs) pairs(ctx *sdk.Context) (known []match.Pair, err error) {
	if !in.Pairs.Given() {
		return nil, nil
	}
	pairs, err := in.Pairs.Read()
	if err != nil {
		return nil, err
	}
	loans, loansErr := in.Recipient.Read(each(pairs, func(p data.Pair) string { return p.Target }))
	etymons, etymonsErr := readEtymonsAs(ctx, in.Donor, each(pairs, func(p data.Pair) string { return p.Source }))
	if err := cmp.Or(loansErr, etymonsErr); err != nil {
		return nil, err
	}
	for i, r := range loans {
		if reason := unreadable(r); reason != "" {
			return nil, in.Pairs.Errorf(0, "has the target %q, but %s; the donor's word comes first, and then the loan", pairs[i].Target, reason)
		}
		if len(etymons[i].Sounds) > 0 {
			known = append(known, match.Pair{Etymon: etymons[i], Loan: match.Word{Spelling: r.Normal, Sounds: r.Sounds[0]}})
		}
	}
	return known, nil
}

// readEtymonsAs gives sounds to those of some words that the donor can read.
func readEtymonsAs(ctx *sdk.Context, donor lang.Language, words []string) ([]match.Entry, error) {
	readings, err := donor.Read(words)
	entries, foreign := each(words, func(word string) match.Entry { return match.Entry{Word: word} }), 0
	for i, r := range readings {
		if unreadable(r) == "" {
			entries[i].Sounds = r.Sounds
		} else {
			foreign++
		}
	}
	if foreign > 0 {
		ctx.Warnf("%d etymons cannot be read as %s; their words are learned from without them", foreign, donor.Info().Name)
	}
	return entries, err
}

// readDonors returns each donor's matches, in order of code.
func readDonors(recipient lang.Language, languages map[string]lang.Language, matches map[string]Matches, list *match.List) (donors []loan.Donor, err error) {
	for _, code := range slices.Sorted(maps.Keys(matches)) {
		if languages[code] == nil {
			return nil, sdk.ArgErrorf("donors", "there are matches for %s, which is not among them", code)
		}
		content, err := os.ReadFile(matches[code].Path)
		if err != nil {
			return nil, err
		}
		donor := Donor(recipient.Info(), languages[code].Info())
		donor.Donor, err = match.Decode(content, list)
		if err != nil {
			return nil, sdk.ArgErrorf("matches", "%s: %w", code, err)
		}
		donors = append(donors, donor)
	}
	return donors, nil
}
