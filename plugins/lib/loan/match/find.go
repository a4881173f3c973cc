package match

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
)

// Input is what is known of a donor beforehand.
type Input struct {
	Lexicon *Lexicon
	// GlossLanguage is set if the words are glossed in this language, whose entries then gloss themselves.
	GlossLanguage bool
	// Headwords, if not nil, reads a word's Sense as words of this donor. The lexicon may
	// have those, and no gloss for them.
	Headwords func(sense string) []string
	// Translations holds, by the spelling of a word, donor words that may mean the same.
	Translations map[string][]Translation
	Stated       []Change
	Pairs        []Pair
	// Saved, if not nil, is applied, and nothing is learned. It must use the lexicon's alphabets.
	Saved *Adaptation
}

// A Translation is a donor's word, with a confidence up to 1.
type Translation struct {
	Word       string
	Confidence float64
}

func (in Input) translations(w Word) []Translation {
	all := slices.Clip(in.Translations[w.Spelling])
	if w.isLogographic() {
		all = append(all, Translation{w.Spelling, 1})
	}
	if in.Headwords != nil {
		for _, headword := range in.Headwords(w.Sense) {
			all = append(all, Translation{headword, 1})
		}
	}
	return all
}

// An effort says how many words are matched by meaning and how many of those by
// form too, down to what floor in each medium, and how many rounds of learning follow.
type effort struct {
	words, byForm int
	floors        [Media]float64
	rounds        int
}

// The first search has only the prior to go by, so it looks at some words, and only
// for near matches. It is repeated while the share of loans still grows, as it does where
// they have changed much. The second finds what the changes that those taught bring in reach.
var (
	first  = effort{2500, 1200, [Media]float64{5e-3, 5e-2}, 4}
	second = effort{math.MaxInt, math.MaxInt, [Media]float64{1e-3, 5e-3}, 2}
)

// Find matches a list with a donor's lexicon. It searches, learns from the matches
// as far as they beat chance, and searches again: transliteration mining as in
// Sajjad, Fraser and Schmid (2012), with the source word unknown too. The result
// is the same for any number of threads.
func Find(ctx context.Context, l *List, in Input, prior channel.Substitutions, threads int) (*Donor, error) {
	f := finder{list: l, in: in, threads: max(1, threads)}
	f.indexMeanings()
	f.Donor = &Donor{Words: make([]Matches, len(l.Words)), Stated: in.Stated, Pairs: in.Pairs}
	if in.Saved != nil {
		f.Adaptation = *in.Saved
		f.open(l, prior)
		return f.apply(ctx)
	}
	const firstShare, mostFirstSearches = 0.1, 4
	f.Adaptation = Adaptation{Alphabets: in.Lexicon.Alphabets, Size: in.Lexicon.Len(), Share: firstShare}
	f.open(l, prior)
	f.learn(l, nil, nil)
	for range mostFirstSearches {
		growing, err := f.mine(ctx, first)
		if err != nil {
			return nil, err
		}
		if !growing {
			break
		}
	}
	if _, err := f.mine(ctx, second); err != nil {
		return nil, err
	}
	f.finish()
	return f.Donor, nil
}

// mine searches, and learns from the matches. It reports whether the share of loans still grew in the last round.
func (f *finder) mine(ctx context.Context, e effort) (growing bool, err error) {
	const growth = 1.1
	words := f.list.Sample(e.words)
	f.respell()
	if err := f.search(ctx, words, e); err != nil {
		return false, err
	}
	for range e.rounds {
		before := f.Share
		posteriors := f.estimateShare(words)
		growing = f.Share > growth*before
		f.learn(f.list, words, func(i int) float64 { return posteriors[i] })
		f.rescore(f.list, words)
	}
	return growing, nil
}

// apply matches every word under the adaptation as it is.
func (f *finder) apply(ctx context.Context) (*Donor, error) {
	if err := f.search(ctx, f.list.All(), second); err != nil {
		return nil, err
	}
	f.finish()
	return f.Donor, nil
}

type finder struct {
	*Donor
	list    *List
	in      Input
	threads int
	// These find entries by their glosses, and by the words of Translations.
	meanings  *meaning.Index
	spellings map[string]int32
}

// indexMeanings makes the indexes that the list needs and the finder lacks.
func (f *finder) indexMeanings() {
	if f.meanings == nil && slices.ContainsFunc(f.list.Meanings, func(m meaning.Meaning) bool { return len(m.Senses) > 0 }) {
		f.meanings = f.in.Lexicon.meanings(f.in.GlossLanguage)
	}
	if f.spellings == nil && slices.ContainsFunc(f.list.Words, func(w Word) bool { return len(f.in.translations(w)) > 0 }) {
		f.spellings = f.in.Lexicon.spellings()
	}
}

// respell trains the model of the lexicon as the recipient would say it.
func (f *finder) respell() {
	const samples, longest = 16_000, 4
	// A model that knew a short lexicon's words by heart would count a true etymon against itself.
	order := min(longest, max(1, int(math.Round(math.Log10(float64(f.Size))))))
	random := rand.New(rand.NewPCG(1, 1))
	words, reached := make([][]int32, 0, samples+1), 0.0
	sources := &f.in.Lexicon.sources[Speech]
	for place := range sources.Entries {
		source := sources.At(int32(place))
		for reached += samples * float64(source.Weight); reached >= 1; reached-- {
			words = append(words, f.models[Speech].Whole.Sample(make([]int32, 0, len(source.Coded)+2), source.Coded, random))
		}
	}
	f.Respelt = f.list.Recipient[Speech].CharacterModel(words, nil, order)
}

// estimateShare takes a step towards the likeliest Share, and returns each word's
// probability of being from an entry.
func (f *finder) estimateShare(words []int) []float64 {
	const weight = 20 // words that the last value is worth, which steadies it in a short list
	posteriors, loans := make([]float64, len(f.Words)), 0.0
	for _, i := range words {
		posteriors[i] = f.Posterior(&f.Words[i])
		loans += posteriors[i]
	}
	f.Share = (loans + 1 + weight*f.Share) / (float64(len(words)) + 2 + weight)
	return posteriors
}

func (f *finder) search(ctx context.Context, words []int, e effort) error {
	var group errgroup.Group
	for thread := range f.threads {
		group.Go(func() error {
			s := searcher{finder: f, searchers: map[*channel.Model]*channel.Searcher{}}
			// One fold at a time keeps one model in the processor's cache.
			for fold := range crossfit.All + 1 {
				for at := thread; at < len(words) && ctx.Err() == nil; at += f.threads {
					if i := words[at]; f.list.Fold(i) == fold {
						f.Words[i] = s.matches(i, at < e.byForm, e.floors)
					}
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

type searcher struct {
	*finder
	searchers map[*channel.Model]*channel.Searcher
	target    channel.Target
	found     []Candidate
}

// How many entries are compared with a word for their meaning and for their form in
// each medium, and how many of all those are kept.
const maxByMeaning, maxByForm, maxCandidates = 30, 12, 8

func (s *searcher) matches(word int, byForm bool, floors [Media]float64) Matches {
	spoken := s.list.Forms[Speech][word]
	m := Matches{Respelt: bounded(math.Exp(s.Respelt.LogProb(spoken.Coded.Symbols()) - spoken.Chance()))}
	m.Synonyms = s.byMeaning(word)
	for medium := range s.media() {
		if byForm {
			s.byForm(medium, s.list.Forms[medium][word], floors[medium])
		}
	}
	for medium := range s.media() {
		w := s.list.Forms[medium][word]
		s.target.Aim(s.models[medium].For(w.Fold), w)
		for i := range s.found {
			c, best := &s.found[i], -1.0
			for source := range s.in.Lexicon.forms(medium, c.Entry) {
				ratio := s.target.Ratio(source.Coded)
				if weighted := ratio * float64(source.Weight); weighted > best {
					c.Forms[medium], c.Ratios[medium], best = source.Coded, bounded(ratio), weighted
				}
			}
		}
	}
	type ranked struct {
		*Candidate
		term float64
	}
	order := make([]ranked, 0, len(s.found))
	for i := range s.found {
		c := &s.found[i]
		c.Weight, c.Relatedness = s.in.Lexicon.weights[c.Entry], float32(math.NaN())
		// Below this no change that is learned later, and no meaning, would bring it back.
		const leastRatio = 1e-3
		if s.Ratio(c) < leastRatio {
			continue
		}
		if len(s.list.Meanings[word].Senses) > 0 {
			c.Relatedness = s.list.Meanings[word].Relatedness(s.meanings.Meaning(c.Entry))
		}
		order = append(order, ranked{c, s.Term(&m, c)})
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(b.term, a.term) })
	const farBehind = 1e-4
	for _, r := range order[:min(len(order), maxCandidates)] {
		if r.term >= farBehind*order[0].term {
			m.Candidates = append(m.Candidates, *r.Candidate)
		}
	}
	return m
}

// byMeaning starts the candidates with the entries that mean what the word means,
// and returns the sum of their agreement.
func (s *searcher) byMeaning(word int) (sum float32) {
	var synonyms []meaning.Synonym
	if len(s.list.Meanings[word].Senses) > 0 {
		synonyms = s.meanings.Synonyms(s.list.Meanings[word])
	}
	for _, t := range s.in.translations(s.list.Words[word]) {
		entry, ok := s.spellings[strings.ToLower(t.Word)]
		if !ok || t.Confidence <= 0 {
			continue
		}
		if at := slices.IndexFunc(synonyms, func(s meaning.Synonym) bool { return s.Entry == entry }); at >= 0 {
			synonyms[at].Agreement = max(synonyms[at].Agreement, float32(t.Confidence))
		} else {
			synonyms = append(synonyms, meaning.Synonym{Entry: entry, Agreement: float32(t.Confidence)})
		}
	}
	meant := func(y meaning.Synonym) float32 { return y.Agreement * y.Agreement * s.in.Lexicon.weights[y.Entry] }
	total := float32(0)
	for _, synonym := range synonyms {
		total, sum = total+meant(synonym), sum+synonym.Agreement*synonym.Agreement
	}
	s.found = s.found[:0]
	for _, synonym := range best(synonyms, maxByMeaning, meant) {
		s.found = append(s.found, Candidate{Entry: synonym.Entry, Agreement: synonym.Agreement, Meant: meant(synonym) / total})
	}
	return sum
}

// best returns the n items of greatest worth, and of equals the earlier. It reorders items.
func best[T any](items []T, n int, worth func(T) float32) []T {
	worths := make([]float32, 0, n+1)
	for _, item := range items {
		w, at := worth(item), len(worths)
		for at > 0 && worths[at-1] < w {
			at--
		}
		if at < n {
			worths = slices.Insert(worths[:min(len(worths), n-1)], at, w)
			copy(items[at+1:len(worths)], items[at:])
			items[at] = item
		}
	}
	return items[:len(worths)]
}

// byForm adds the entries that sound or look most like the word.
func (s *searcher) byForm(medium int, w channel.Word, floor float64) {
	model := s.models[medium].For(w.Fold)
	if s.searchers[model] == nil {
		s.searchers[model] = s.in.Lexicon.tries[medium].Searcher(model)
	}
	found := s.searchers[model].Search(w, floor)
	for _, match := range best(found, maxByForm, func(m channel.Match) float32 { return bounded(m.Ratio) * m.Weight }) {
		if !slices.ContainsFunc(s.found, func(c Candidate) bool { return c.Entry == match.Entry }) {
			s.found = append(s.found, Candidate{Entry: match.Entry})
		}
	}
}

// finish ranks the candidates, measures their bare likeness, and keeps only the entries that they name.
func (f *finder) finish() {
	places, plain := map[int32]int32{}, f.channels[Speech].Model(nil)
	foreignness := f.in.Lexicon.foreign()
	var t channel.Target
	for i := range f.Words {
		m := &f.Words[i]
		slices.SortStableFunc(m.Candidates, func(a, b Candidate) int { return cmp.Compare(f.Term(m, &b), f.Term(m, &a)) })
		t.Aim(plain, f.list.Forms[Speech][i])
		for c := range m.Candidates {
			candidate := &m.Candidates[c]
			place, ok := places[candidate.Entry]
			if !ok {
				place = int32(len(f.Entries))
				places[candidate.Entry], f.Entries = place, append(f.Entries, f.in.Lexicon.entry(candidate.Entry))
			}
			candidate.Foreign = foreignness(candidate.Forms[Speech])
			candidate.Entry, candidate.Plain = place, bounded(t.Ratio(candidate.Forms[Speech]))
		}
	}
}
