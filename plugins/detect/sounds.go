package detect

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type soundsSettings struct {
	Rounds int `min:"1" max:"20" doc:"Rounds of matching words with the lexicon and learning from the matches."`
	Enough int `min:"0" doc:"With fewer labelled loans than this, it also learns from unlabelled words that match well."`
	Pool   int `min:"0" doc:"How many of the background's commonest words it then tries."`
}

type soundsInputs struct {
	Recipient  lang.Language       `doc:"The borrowing language. Its pack may state correspondences to start from."`
	Donor      lang.Language       `doc:"The lending language."`
	Lexicon    data.SoundedLexicon `doc:"Its words, from a lexicon stage."`
	Loans      Forms               `doc:"The words labelled as its loans, of which there may be none."`
	Pairs      data.Pairs          `etymon:",optional" doc:"Further donor words, each with the loan that it became."`
	Background Forms               `doc:"The recipient's words at large, from loan_forms."`
}

type soundsOutputs struct {
	Adaptation Adaptation `doc:"The pairs of sounds that it learned from."`
}

// Sounds is the stage "loan_sounds".
var Sounds = sdk.Define("loan_sounds", `Learn how one donor's sounds change in its loans.

It starts from phonetic likeness, finds each loan's likeliest sources in the
lexicon, learns which changes are usual beside which sounds, and searches again.
Labels need no etymons, and it can do without labels.`,
	soundsSettings{Rounds: 4, Enough: 60, Pool: 4000}, learnSounds)

// The prior log-odds that a word comes from an entry of the lexicon. Those of an
// unlabelled word are cautious, since a false match teaches false changes. But where
// the pack states no correspondences, true matches fit too poorly at first to be found so.
const labelledOdds, cautiousOdds, boldOdds = 1.5, -4, -1.5

func learnSounds(ctx *sdk.Context, s soundsSettings, in soundsInputs, out *soundsOutputs) error {
	lending := adapt.Lending{Headword: 16, Reading: 0.4}
	lexicon, err := openLexicon(in.Lexicon, lending)
	if err != nil {
		return err
	}
	loans, err := in.Loans.read()
	if err != nil {
		return err
	}
	background, err := in.Background.read()
	if err != nil {
		return err
	}
	donor := adapt.Donor{Alphabet: alphabetOf(slices.Concat(background, loans)), Lending: lending}
	if donor.Loans, err = withEtymons(ctx, in.Donor, loans); err != nil {
		return err
	}
	in.Recipient = withLength(in.Recipient, background)
	paired, err := in.paired(ctx, byWord(loans))
	if err != nil {
		return err
	}
	words, stated := slices.Concat(donor.Loans, paired), in.Recipient.Info().Correspondences[in.Donor.Info().Code]
	odds := slices.Repeat([]float64{labelledOdds}, len(words))
	if donor.Mined = len(loans) < s.Enough; donor.Mined {
		donor.Rarity = rarities(background)
		labelled, unlabelledOdds := byWord(loans), boldOdds
		if len(stated) > 0 {
			unlabelledOdds = cautiousOdds
		}
		for _, f := range background[:min(len(background), s.Pool)] {
			if labelled[f.word] == nil {
				words, odds = append(words, f.adapted()), append(odds, unlabelledOdds)
			}
		}
	}
	donor.Repairs = finalVowels(background)
	seeds := slices.Clone(donor.Repairs)
	for _, c := range stated {
		if len(c.From) <= 1 && len(c.To) <= 1 {
			donor.Stated = append(donor.Stated, editdist.Edit{From: strings.Join(c.From, ""), To: strings.Join(c.To, "")})
		} else {
			seeds = append(seeds, editdist.Pair{Source: c.From, Target: c.To, Weight: 2})
		}
	}
	miner := adapt.Miner{Alphabet: donor.Alphabet, Prior: donor.Prior(phoneticCost), Lexicon: lexicon.trie, Rounds: s.Rounds}
	miner.Spelling = func(entry int) string { return lexicon.word(entry).Word }
	if donor.Examples, err = miner.Mine(ctx, words, odds, seeds); err != nil {
		return err
	}
	ctx.Logf("learned from %d pairs, for %d labelled and %d unlabelled words", len(donor.Examples), len(loans), len(words)-len(loans)-len(paired))
	return out.Adaptation.write(donor)
}

// paired returns the loans among the pairs that are not labelled with an etymon.
func (in soundsInputs) paired(ctx *sdk.Context, labelled map[string]*form) ([]adapt.Word, error) {
	if !in.Pairs.Given() {
		return nil, nil
	}
	pairs, err := in.Pairs.Read()
	if err != nil {
		return nil, err
	}
	readings, err := in.Recipient.Read(each(pairs, func(p data.Pair) string { return p.Target }))
	if err != nil {
		return nil, err
	}
	var forms []form
	for i, r := range readings {
		if reason := unreadable(r); reason != "" {
			return nil, in.Pairs.Errorf(0, "has the target %q, but %s; the donor's word comes first, and then the loan", pairs[i].Target, reason)
		}
		if known := labelled[r.Normal]; known == nil || known.etymon == "" {
			forms = append(forms, form{word: r.Normal, sounds: spoken(r), etymon: pairs[i].Source})
		}
	}
	words, err := withEtymons(ctx, in.Donor, forms)
	return slices.DeleteFunc(words, func(w adapt.Word) bool { return w.Source == nil }), err
}

// withEtymons reads the etymons that the labels give.
func withEtymons(ctx *sdk.Context, donor lang.Language, loans []form) ([]adapt.Word, error) {
	readings, err := donor.Read(each(loans, func(f form) string { return f.etymon }))
	if err != nil {
		return nil, err
	}
	words, foreign := each(loans, form.adapted), 0
	for i, r := range readings {
		if unreadable(r) == "" {
			words[i].Etymon, words[i].Source = r.Standard, r.Sounds
		} else if loans[i].etymon != "" {
			foreign++
		}
	}
	if foreign > 0 {
		ctx.Warnf("%d etymons cannot be read as %s; their words are learned from without them", foreign, donor.Info().Name)
	}
	return words, nil
}
