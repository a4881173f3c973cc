package adapt

import (
	"math"
	"math/rand/v2"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// LookOrder is the order of the models that say what a group of words looks like.
const LookOrder = 4

// Look trains a model of the sound of words, with the given weights if any.
func (a Alphabet) Look(words [][]int32, weights []float64, order int) *ngram.Model {
	return ngram.Train(words, ngram.Options{Order: order, Weights: weights, Vocabulary: len(a) + 3, Smoothing: 1.1})
}

// A Judge weighs words against one donor. It is safe for concurrent use.
type Judge struct {
	Channel  *editdist.Model
	Index    *editdist.Index
	alphabet Alphabet
	respelt  *ngram.Model
	loans    *ngram.Model
}

// Judge returns the judge for the words of a fold, given that fold's channel.
func (d Donor) Judge(channel *editdist.Model, lexicon *editdist.Lexicon, fold int, random *rand.Rand) *Judge {
	j := &Judge{Channel: channel, Index: channel.Index(lexicon), alphabet: d.Alphabet}
	const samples = 30_000
	respelt := make([][]int32, min(2*lexicon.Len(), samples))
	for i := range respelt {
		respelt[i] = j.Index.Sample(make([]int32, 0, 12), random)
	}
	j.respelt = d.Alphabet.Look(respelt, nil, LookOrder)
	var loans [][]int32
	for _, loan := range d.Loans {
		if loan.Fold != fold {
			loans = append(loans, d.Alphabet.Encode(loan.Sounds))
		}
	}
	j.loans = d.Alphabet.Look(loans, nil, LookOrder)
	return j
}

// A Verdict holds log-probabilities of a word.
type Verdict struct {
	// Listed is that of its coming from an entry of the lexicon; it may be −Inf.
	Listed float64
	// Respelt is that under a model of the whole lexicon as the recipient would
	// say it. It is how well the lexicon matches such a word by chance.
	Respelt float64
	// Loans is that under a model of the known loans.
	Loans float64
	// Start is the most by which Listed beats Respelt for a part of the word, from
	// its start, and Rest is how many segments follow that part.
	Start   float64
	Rest    int
	Matches []editdist.Match
}

// Weigh judges a word, with a Searcher of j.Index.
func (j *Judge) Weigh(searcher *editdist.Searcher, word []string, matches int) Verdict {
	found, codes := searcher.Search(word, matches), j.alphabet.Encode(word)
	v := Verdict{
		Listed: -found.Prefixes[len(word)], Respelt: j.respelt.LogProb(codes), Loans: j.loans.LogProb(codes),
		Start: math.Inf(-1), Matches: found.Matches,
	}
	const shortest = 3
	state, sum := j.respelt.Start(), 0.0
	for i, code := range codes {
		if i >= shortest {
			end, _ := j.respelt.Score(state, ngram.End)
			if gain := -found.Prefixes[i] - sum - float64(end); gain > v.Start {
				v.Start, v.Rest = gain, len(codes)-i
			}
		}
		var score float32
		score, state = j.respelt.Score(state, code)
		sum += float64(score)
	}
	return v
}
