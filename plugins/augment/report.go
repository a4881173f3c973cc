package augment

import (
	"github.com/etymon-nlp/etymon/plugins/lib/grow"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type quality struct {
	Sentences int     `doc:"How many were made."`
	Holding   float64 `doc:"The share that hold their word, with its tag."`
	Copies    float64 `doc:"The share that are copies of a real sentence."`
	Attested  float64 `doc:"The share of their word bigrams that the real sentences have."`
	Distinct  float64 `doc:"Distinct bigrams over all bigrams."`
	Length    float64 `doc:"Their mean length in words."`
}

func (q quality) addTo(scores map[string]float64, prefix string) {
	for name, value := range map[string]float64{
		"sentences": float64(q.Sentences), "holding": q.Holding, "copies": q.Copies,
		"attested": q.Attested, "distinct": q.Distinct, "length": q.Length,
	} {
		scores[prefix+name] = value
	}
}

// report measures the sentences, and gives those measures with the scores so far.
func (out *outputs) report(ctx *sdk.Context, text grow.Reference, made []grow.Sentence, anchors []grow.Word, scores map[string]float64) error {
	madeFor, anchorsOf := map[string][]grow.Sentence{}, map[string][]grow.Word{}
	for i, anchor := range anchors {
		donor := donorOf(anchor)
		madeFor[donor], anchorsOf[donor] = append(madeFor[donor], made[i]), append(anchorsOf[donor], anchor)
	}
	out.Overall, out.Donors = quality(text.Measure(made, anchors)), map[string]quality{}
	out.Overall.addTo(scores, "")
	for donor, sentences := range madeFor {
		out.Donors[donor] = quality(text.Measure(sentences, anchorsOf[donor]))
		out.Donors[donor].addTo(scores, donor+"_")
	}
	scores["real_attested"] = text.Attested()
	out.Perplexity, out.TrigramPerplexity = scores["perplexity"], scores["trigram_perplexity"]
	ctx.Notef("%d sentences, of which %.1f%% are copies of real ones", len(made), 100*out.Overall.Copies)
	return out.Scores.Write(data.Evaluation{Scores: scores})
}
