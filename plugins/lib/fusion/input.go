package fusion

import (
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
)

// unknown is the number of every word and letter that training lacks.
const unknown = 0

// input numbers a corpus's words and letters for the embeddings.
type input struct {
	*spantag.Corpus
	wordNumbers            []int32   // by word of the corpus
	spellings              [][]int32 // likewise
	wordCount, letterCount int
	// pretrained is the length of the words' own vectors, or 0 if none has one.
	pretrained int
	// centres has each donor's mean similarity in training.
	centres []float64
}

func newInput(c *spantag.Corpus) *input {
	const longestWord = 32
	counts, words, letters := map[string]int{}, map[string]int32{}, map[rune]int32{}
	in := &input{Corpus: c, centres: make([]float64, len(c.Words[0].Matches))}
	lexical := 0.0
	for _, s := range c.Train {
		for _, word := range s.Words {
			w := &c.Words[word]
			counts[w.Normal]++
			switch counts[w.Normal] {
			case 1:
				if w.Lexical {
					lexical++
					for donor, match := range w.Matches {
						in.centres[donor] += (match.Similarity - in.centres[donor]) / lexical
					}
				}
			case 2: // A word that is seen once stands for the unknown ones.
				words[w.Normal] = int32(len(words) + 1)
			}
			for _, letter := range w.Form {
				if letters[letter] == unknown {
					letters[letter] = int32(len(letters) + 1)
				}
			}
		}
	}
	in.wordCount, in.letterCount = len(words)+1, len(letters)+2
	edge := int32(len(letters) + 1)
	for _, w := range c.Words {
		in.pretrained = max(in.pretrained, len(w.Vector))
		spelling := []int32{edge}
		for _, letter := range w.Form {
			if len(spelling) <= longestWord {
				spelling = append(spelling, letters[letter])
			}
		}
		in.wordNumbers, in.spellings = append(in.wordNumbers, words[w.Normal]), append(in.spellings, append(spelling, edge))
	}
	return in
}

// given returns how many features a token has that are computed and not learned.
func (in *input) given(f Features) (n int) {
	if f.Pronunciation {
		n += len(in.centres)
	}
	if f.POS {
		n += len(in.centres)
	}
	return n
}

// A batch is the tokens of some sentences, one after another.
type batch struct {
	lengths []int // of the sentences
	words   []int32
	// The distinct words' letters and lengths, and which of them each token is.
	letters     []int32
	wordLengths []int
	spellings   []int32
	given       *nn.Tensor // nil if there are no such features
}

func (in *input) batch(t *nn.Tape, sentences []spantag.Sentence, f Features, wordDropout float64) batch {
	var b batch
	places := map[int32]int32{}
	for _, s := range sentences {
		b.lengths = append(b.lengths, len(s.Words))
		for _, word := range s.Words {
			number := in.wordNumbers[word]
			if t.Training() && t.Rand.Float64() < wordDropout {
				number = unknown
			}
			place, ok := places[word]
			if !ok {
				place = int32(len(places))
				places[word] = place
				b.letters, b.wordLengths = append(b.letters, in.spellings[word]...), append(b.wordLengths, len(in.spellings[word]))
			}
			b.words, b.spellings = append(b.words, number), append(b.spellings, place)
		}
	}
	if width := in.given(f); width > 0 {
		b.given = t.New(len(b.words), width)
		row := 0
		for _, s := range sentences {
			for i := range s.Words {
				in.fill(b.given.Values(row), s, i, f)
				row++
			}
		}
	}
	return b
}

// vectors returns each token's pretrained vector, or zeros. Training leaves them
// as they are, so that they stay comparable with those of words that it lacks.
func (in *input) vectors(t *nn.Tape, sentences []spantag.Sentence, tokens int) *nn.Tensor {
	vectors, row := t.New(tokens, in.pretrained), 0
	for _, s := range sentences {
		for _, word := range s.Words {
			copy(vectors.Values(row), in.Words[word].Vector)
			row++
		}
	}
	return vectors
}

// fill writes the pronunciation similarity to each donor, and then for each
// whether both the token and its nearest word there are nouns.
func (in *input) fill(values []float32, s spantag.Sentence, i int, f Features) {
	const spread = 0.15 // about the standard deviation of similarities
	w := &in.Words[s.Words[i]]
	if !w.Lexical {
		return
	}
	nouns := values[len(values)-len(w.Matches):]
	for donor, match := range w.Matches {
		if f.Pronunciation {
			values[donor] = float32((match.Similarity - in.centres[donor]) / spread)
		}
		if f.POS && s.Nouns[i] && match.Noun {
			nouns[donor] = 1
		}
	}
}
