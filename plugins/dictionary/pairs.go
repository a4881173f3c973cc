package dictionary

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// Entries is pairs of words that also serve as a dictionary.
type Entries struct{ data.Pairs }

// Kind implements [data.Artefact].
func (Entries) Kind() data.Kind {
	kind := data.Pairs{}.Kind()
	kind.Also = append(kind.Also, data.Dictionary{}.Kind())
	return kind
}

type pairsSettings struct {
	Threshold float64 `min:"0" max:"1" doc:"The least probability that both a loan's origin and its etymon are right. A loan without one is sure."`
}

type pairsInputs struct {
	From       lang.Language   `doc:"The source language of the translation."`
	To         lang.Language   `doc:"Its target language."`
	Loanwords  []data.Table    `doc:"Tables of word and etymon, perhaps with origin and probability: the detector's origins or dictionary, labels, or bare pairs."`
	Dictionary data.Dictionary `etymon:",optional" doc:"Your dictionary of the two languages. If their letters differ, it may run either way."`
}

type pairsOutputs struct {
	Pairs      Entries         `doc:"The loan pairs from source to target, the surest first."`
	Base       Entries         `doc:"The pairs of your dictionary alone, from source to target."`
	Dictionary data.Dictionary `doc:"Your rows as they were, and then the pairs that they lack."`
	Found      int             `doc:"How many loan pairs there are."`
	Added      int             `doc:"How many of them the dictionary lacked."`
}

// LoanPairs is the stage "loan_pairs".
var LoanPairs = sdk.Define("loan_pairs", `Turn loanwords into dictionary entries for one direction of translation.

A loan from the target language translates as its etymon, and the etymon of a loan
from the source language as the loan. A loan is cited by its stem if the table has
one. Names are kept, since a translation needs them.`, pairsSettings{Threshold: 0.5}, loanPairs)

func loanPairs(ctx *sdk.Context, s pairsSettings, in pairsInputs, out *pairsOutputs) error {
	if in.From.Info().Code == in.To.Info().Code {
		return sdk.ArgErrorf("to", "the source and the target are both %s", in.To.Info().Code)
	}
	var loans []data.Origin
	for _, table := range in.Loanwords {
		read, err := in.directed(ctx, table)
		if err != nil {
			return err
		}
		loans = append(loans, read...)
	}
	slices.SortStableFunc(loans, func(a, b data.Origin) int { return cmp.Compare(b.Probability, a.Probability) })
	loans, _, err := unlisted(loans, data.Glossary{}, in.From)
	if err != nil {
		return err
	}
	all := len(loans)
	loans = slices.DeleteFunc(loans, func(o data.Origin) bool { return o.Probability < s.Threshold })
	glossary, base, err := in.readDictionary(ctx)
	if err != nil {
		return err
	}
	glossary.LIFT = false // Here an etymon is wanted as a translation.
	fresh, _, err := unlisted(loans, glossary, in.From)
	if err != nil {
		return err
	}
	add(&glossary, fresh)
	out.Found, out.Added = len(loans), len(fresh)
	say := ctx.Notef
	if out.Found == 0 {
		say = ctx.Warnf
	}
	say("%d loan pairs between %s and %s, %d of them new; %d more are below the threshold", out.Found, in.From.Info().Name, in.To.Info().Name, out.Added, all-out.Found)
	return errors.Join(out.Pairs.Write(pairsOf(loans)), out.Base.Write(base), out.Dictionary.Write(glossary))
}

func isOrigin(cell string) bool {
	_, isLanguage := iso.Code(cell)
	return isLanguage || slices.Contains(notDonors(), strings.ToLower(cell))
}

// directed returns the loans between the two languages, with the source's word
// as Word and the target's as Etymon.
func (in pairsInputs) directed(ctx *sdk.Context, table data.Table) (loans []data.Origin, err error) {
	t, err := table.OpenTable(
		data.Column{Name: "word", Aliases: []string{"loanword", "loan", "headword", "form", "lemma", "source"}},
		data.Column{Name: "origin", Aliases: []string{"donor", "donor language", "source language", "label"}, Optional: true, Looks: isOrigin},
		data.Column{Name: "etymon", Aliases: []string{"donor word", "source word", "translation", "target"}},
		data.Column{Name: "probability", Aliases: []string{"score"}, Optional: true},
		data.Column{Name: "stem", Optional: true}, data.Column{Name: "etymons", Optional: true},
	)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	donors := map[string]string{} // by the origin as it is written
	var unresolved []string
	for row, err := range t.Rows() {
		if err != nil {
			return nil, err
		}
		loan := data.Origin{Word: cmp.Or(row.Get("stem"), row.Headword("word")), Etymon: row.Headword("etymon")}
		loan.Probability, err = sureness(row)
		if err != nil {
			return nil, err
		}
		origin := row.Get("origin")
		if _, seen := donors[origin]; !seen && !row.Blank("origin") {
			donors[origin] = data.Donor(origin)
			if donors[origin] == data.Other && !strings.EqualFold(origin, data.Other) {
				unresolved = append(unresolved, fmt.Sprintf("%.40q (line %d)", origin, row.Line))
			}
		}
		loan.Origin = donors[origin]
		switch {
		case loan.Word == "" || loan.Etymon == "" || loan.Etymon == data.NoEtymon:
		case !t.Has("origin") || loan.Origin == in.To.Info().Code:
			loans = append(loans, loan)
		case loan.Origin == in.From.Info().Code:
			loan.Word, loan.Etymon = loan.Etymon, loan.Word
			loans = append(loans, loan)
		}
	}
	if unresolved != nil {
		ctx.Warnf("a file given as loanwords has origins that name no one known language, so their words are left out: %s; write an ISO 639-3 code or an English name",
			strings.Join(unresolved, ", "))
	}
	if t.Has("origin") {
		return loans, nil
	}
	backwards, err := in.backwards(pairsOf(loans))
	if backwards {
		for i, loan := range loans {
			loans[i].Word, loans[i].Etymon = loan.Etymon, loan.Word
		}
	}
	return loans, err
}

// sureness weighs the origin's probability by that of the first of the
// detector's etymons, which it lists as "word 0.80; other 0.15".
func sureness(row data.Row) (float64, error) {
	if row.Blank("probability") {
		return 1, nil
	}
	probability, err := row.Float("probability")
	if first, ok := strings.CutPrefix(row.Get("etymons"), row.Get("etymon")+" "); ok {
		first, _, _ = strings.Cut(first, ";")
		if share, err := strconv.ParseFloat(first, 64); err == nil {
			probability = math.Round(1000*probability*share) / 1000
		}
	}
	return probability, err
}

// backwards reports whether the languages can spell clearly more of some pairs
// when their sides are swapped.
func (in pairsInputs) backwards(pairs []data.Pair) (bool, error) {
	const sample = 1000
	var words []string
	for i := 0; i < len(pairs); i += 1 + len(pairs)/sample {
		words = append(words, pairs[i].Source, pairs[i].Target)
	}
	balance := 0
	for side, language := range []lang.Language{in.From, in.To} {
		readings, err := language.Read(words)
		if err != nil {
			return false, err
		}
		for i, reading := range readings {
			switch {
			case slices.ContainsFunc(reading.Unknown, unicode.IsLetter) || reading.Script != "":
			case i%2 == side:
				balance++
			default:
				balance--
			}
		}
	}
	return 10*balance < -len(words), nil
}

// readDictionary returns the user's dictionary with the source's side as Word,
// and its pairs in that direction.
func (in pairsInputs) readDictionary(ctx *sdk.Context) (g data.Glossary, pairs []data.Pair, err error) {
	g, err = read(in.Dictionary)
	if err != nil {
		return g, nil, err
	}
	for _, e := range g.Entries {
		if e.Word != "" && e.Translation != "" {
			pairs = append(pairs, data.Pair{Source: e.Word, Target: e.Translation})
		}
	}
	if backwards, err := in.backwards(pairs); err != nil || !backwards {
		return g, pairs, err
	}
	ctx.Notef("the dictionary is from %s to %s, and is read backwards", in.To.Info().Name, in.From.Info().Name)
	g.WordColumn, g.TranslationColumn, pairs = g.TranslationColumn, g.WordColumn, nil
	for i, e := range g.Entries {
		g.Entries[i].Word, g.Entries[i].Translation = withoutMarks(e.Translation), e.Word
		for _, sense := range data.Senses(g.Entries[i].Word) {
			pairs = append(pairs, data.Pair{Source: sense, Target: e.Word})
		}
	}
	return g, pairs, nil
}

func pairsOf(loans []data.Origin) []data.Pair {
	pairs := make([]data.Pair, len(loans))
	for i, loan := range loans {
		pairs[i] = data.Pair{Source: loan.Word, Target: loan.Etymon, Score: loan.Probability}
	}
	return pairs
}
