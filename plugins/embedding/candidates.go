package embedding

import (
	"math"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type candidatesSettings struct {
	K   int     `min:"1" max:"1000" doc:"The most candidates for one word."`
	Rho float64 `min:"-1" max:"1" doc:"A candidate's cosine with the word must be above this."`
}

type candidatesInputs struct {
	Recipient lang.Language `doc:"The language of the words."`
	Vectors   data.Vectors  `doc:"Vectors from cle_train or cle_join."`
	Words     []data.Words  `doc:"The words to find candidates for. Those that a filter removed get none."`
}

type candidatesOutputs struct {
	Candidates data.Candidates `doc:"Each word's donor words, best first, in their standard spelling."`
	Covered    int             `doc:"How many words got a candidate."`
	Coverage   float64         `doc:"Their share of the words."`
}

// Candidates is the stage "cle_candidates".
var Candidates = sdk.Define("cle_candidates", `List the donor words nearest in meaning to each word.

The score is the cosine of the two vectors. A word that has no vector takes that
of its stem, and if that has none either, it gets no candidate.`,
	candidatesSettings{K: 10, Rho: 0.5}, findCandidates).Parallel()

func findCandidates(ctx *sdk.Context, s candidatesSettings, in candidatesInputs, out *candidatesOutputs) error {
	embedding, err := in.Vectors.Read()
	if err != nil {
		return err
	}
	code := in.Recipient.Info().Code
	known := map[string]int{}
	var donorWords []string
	var donorRows []int
	for row, name := range embedding.Words {
		switch prefix, word, ok := strings.Cut(name, ":"); {
		case !ok:
			return in.Vectors.Errorf(0, "has the word %q, but each needs its language's code in front, as in %q", name, code+":"+name)
		case prefix == code:
			known[word] = row
		default:
			donorWords, donorRows = append(donorWords, word), append(donorRows, row)
		}
	}
	if len(known) == 0 && len(embedding.Words) > 0 {
		return sdk.ArgErrorf("recipient", "the vectors have no words of %s", in.Recipient.Info().Name)
	}
	q, err := readQueries(in.Recipient, in.Words, known)
	if err != nil {
		return err
	}
	search := vec.Search{K: s.K, Above: float32(s.Rho), Threads: ctx.Threads()}
	found, err := vec.Nearest(ctx, vec.MatrixOf(embedding.Values, embedding.Dim, q.terms), vec.MatrixOf(embedding.Values, embedding.Dim, donorRows), search)
	if err != nil {
		return err
	}
	return q.answer(ctx, out, func(term int) (candidates []data.Candidate) {
		for _, n := range found[term] {
			candidates = append(candidates, data.Candidate{Candidate: donorWords[n.Row], Score: float64(n.Cosine)})
		}
		return candidates
	})
}

// queries are distinct words, each with its term in the parallel text.
type queries struct {
	words  []string
	places []int // of each word's term in terms, or -1
	terms  []int // distinct
}

// readQueries finds each word in known, by its normal form or else its stem.
func readQueries(language lang.Language, lists []data.Words, known map[string]int) (q queries, err error) {
	seen := map[string]bool{}
	for _, list := range lists {
		for word, err := range list.All() {
			if err != nil {
				return q, err
			}
			if word.Filtered == "" && !seen[word.Word] {
				seen[word.Word], q.words = true, append(q.words, word.Word)
			}
		}
	}
	vocabulary := &lang.Vocabulary{Counts: map[string]int{}}
	for key, term := range known {
		if term < stemmerWords { // Common terms have low numbers.
			vocabulary.Counts[key] = 1
		}
	}
	normal, err := language.Normalise(q.words)
	if err != nil {
		return q, err
	}
	stems, err := language.Stem(q.words, vocabulary)
	places := map[int]int{}
	for i, stem := range stems {
		term, ok := known[normal[i]]
		if !ok {
			term, ok = known[stem]
		}
		if !ok {
			q.places = append(q.places, -1)
			continue
		}
		if _, ok := places[term]; !ok {
			places[term], q.terms = len(q.terms), append(q.terms, term)
		}
		q.places = append(q.places, places[term])
	}
	return q, err
}

// answer writes for each word the candidates of its place in q.terms.
func (q queries) answer(ctx *sdk.Context, out *candidatesOutputs, candidates func(place int) []data.Candidate) error {
	var rows []data.Candidate
	present := 0
	for i, place := range q.places {
		if place < 0 {
			continue
		}
		present++
		for rank, c := range candidates(place) {
			rows = append(rows, data.Candidate{Word: q.words[i], Candidate: c.Candidate, Rank: rank + 1, Score: math.Round(c.Score*1e4) / 1e4})
			if rank == 0 {
				out.Covered++
			}
		}
	}
	out.Coverage = float64(out.Covered) / float64(max(len(q.words), 1))
	ctx.Notef("%d of %d words got a candidate; %d are known from the parallel text", out.Covered, len(q.words), present)
	return out.Candidates.Write(rows)
}
