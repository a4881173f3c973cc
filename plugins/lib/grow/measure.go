package grow

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// Fit measures a [Model] on sentences that it neither learned from nor stopped by.
type Fit struct {
	Perplexity [2]Perplexity // of the backward and the forward generator
	// Detected is the discriminator's accuracy on those sentences and as many
	// generated ones, or 0 without adversarial training. Chance is 0.5.
	Detected float64
}

// Perplexity is for each unit, the edge of the sentence included.
type Perplexity struct {
	Pretrained, Final float64
	// Trigram is that of a Kneser-Ney model of the same sentences and units.
	Trigram float64
}

func (g *generator) perplexity(t *nn.Tape, drafts []draft) float64 {
	t.Reset()
	return math.Exp(-mean(g.score(t, drafts, nil, 0)))
}

func (r trainer) trigramPerplexity(side int, drafts []draft) float64 {
	sequences := make([][]int32, len(r.fit))
	for i, s := range r.fit {
		sequences[i] = r.units.encode(s...)
		if side == backwardPhase {
			slices.Reverse(sequences[i])
		}
	}
	model := ngram.Train(sequences, ngram.Options{Order: 3})
	var logProbs []float32
	for _, d := range drafts {
		state := model.Start()
		if side == backwardPhase {
			state = 0 // it starts within a sentence
		}
		for i, unit := range append(slices.Clip(d.units), ngram.End) {
			var logProb float32
			logProb, state = model.Score(state, unit)
			if i >= d.given {
				logProbs = append(logProbs, logProb)
			}
		}
	}
	return math.Exp(-mean(logProbs))
}

func (r trainer) detected(written [][]int32, random *rand.Rand) float64 {
	right := 0
	for batch := range slices.Chunk(written, r.Batch) {
		_, generated := r.sample(picks(random, r.anchors, len(batch)), 1, random)
		r.sampler.Reset()
		for _, chance := range slices.Concat(r.discriminator.judge(r.sampler, batch, unitsOf(generated))) {
			if chance > 0.5 {
				right++
			}
		}
	}
	return float64(right) / float64(2*len(written))
}

// Quality describes generated sentences. Bigrams are of words, and count the
// edges of a sentence.
type Quality struct {
	Sentences int
	Holding   float64 // the share that hold their anchor, with its label
	Copies    float64 // the share that read like a real sentence
	Attested  float64 // the share of their bigrams that real sentences have
	Distinct  float64 // distinct bigrams over all bigrams
	Length    float64 // the mean, in words
}

// Reference is real text, to compare generated sentences with.
type Reference struct {
	sentences map[string]bool
	bigrams   map[[2]string]int
}

// NewReference indexes distinct sentences.
func NewReference(sentences []Sentence) Reference {
	r := Reference{map[string]bool{}, map[[2]string]int{}}
	for _, s := range sentences {
		r.sentences[s.key()] = true
		for _, bigram := range s.bigrams() {
			r.bigrams[bigram]++
		}
	}
	return r
}

func (s Sentence) bigrams() [][2]string {
	bigrams := make([][2]string, len(s)+1)
	for i, word := range s {
		bigrams[i][1], bigrams[i+1][0] = word.Text, word.Text
	}
	return bigrams
}

// Attested is [Quality.Attested] for the real text itself: the share of its
// bigrams that it has more than once.
func (r Reference) Attested() float64 {
	repeated, all := 0, 0
	for _, count := range r.bigrams {
		all += count
		if count > 1 {
			repeated += count
		}
	}
	return float64(repeated) / float64(all)
}

// Measure describes some sentences, each grown around its anchor.
func (r Reference) Measure(sentences []Sentence, anchors []Word) Quality {
	var holding, copies, attested, bigrams float64
	distinct := map[[2]string]bool{}
	for i, s := range sentences {
		if slices.Contains(s, anchors[i]) {
			holding++
		}
		if r.sentences[s.key()] {
			copies++
		}
		for _, bigram := range s.bigrams() {
			bigrams, distinct[bigram] = bigrams+1, true
			if r.bigrams[bigram] > 0 {
				attested++
			}
		}
	}
	n := float64(len(sentences))
	return Quality{len(sentences), holding / n, copies / n, attested / bigrams, float64(len(distinct)) / bigrams, bigrams/n - 1}
}
