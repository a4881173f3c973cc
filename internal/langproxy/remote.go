package langproxy

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// batchSize makes the cost of a call negligible and keeps messages small.
const batchSize = 4096

// lastVocabulary numbers vocabularies across all connections, as two of them
// may reach the same language.
var lastVocabulary atomic.Int64

// remote is a language in another process.
type remote struct {
	ctx    context.Context
	client *wire.Client
	code   string
	pack   string
	info   lang.Info

	mu   sync.Mutex
	sent map[*lang.Vocabulary]int
}

// Dial returns the language with a code in the plugin behind client.
func Dial(ctx context.Context, client *wire.Client, code string) (lang.Language, error) {
	return dial(ctx, client, code, "")
}

func dial(ctx context.Context, client *wire.Client, code, pack string) (lang.Language, error) {
	r := &remote{ctx: ctx, client: client, code: code, pack: pack, sent: map[*lang.Vocabulary]int{}}
	ans, err := r.ask(request{Op: opInfo})
	r.info = ans.Info
	return r, err
}

func (r *remote) ask(req request) (answer, error) {
	req.Code, req.Pack = r.code, r.pack
	encoded, err := marshal(req)
	if err != nil {
		return answer{}, err
	}
	encoded, err = r.client.Ask(r.ctx, encoded)
	if err != nil {
		return answer{}, fmt.Errorf("language %s: %w", r.code, err)
	}
	return unmarshal[answer](encoded)
}

// share sends a vocabulary once, and returns the number that it goes by.
func (r *remote) share(known *lang.Vocabulary) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if number, ok := r.sent[known]; ok || known == nil {
		return number, nil
	}
	number := int(lastVocabulary.Add(1))
	if _, err := r.ask(request{Op: opStem, Vocabulary: number, Counts: known.Counts}); err != nil {
		return 0, err
	}
	r.sent[known] = number
	return number, nil
}

// each sends the distinct words in batches and spreads the answers over all.
func each[T any](r *remote, op operation, words []string, known *lang.Vocabulary, take func(answer) []T) ([]T, error) {
	vocabulary, err := r.share(known)
	if err != nil {
		return nil, err
	}
	var distinct []string
	index, position := make(map[string]int, len(words)), make([]int, len(words))
	for i, word := range words {
		at, ok := index[word]
		if !ok {
			at, index[word] = len(distinct), len(distinct)
			distinct = append(distinct, word)
		}
		position[i] = at
	}
	answers := make([]T, 0, len(distinct))
	for batch := range slices.Chunk(distinct, batchSize) {
		ans, err := r.ask(request{Op: op, Words: batch, Vocabulary: vocabulary})
		if err != nil {
			return nil, err
		}
		got := take(ans)
		if len(got) != len(batch) {
			return nil, fmt.Errorf("language %s gave %d answers for %d words; this is a bug in its plugin", r.code, len(got), len(batch))
		}
		answers = append(answers, got...)
	}
	if len(distinct) == len(words) {
		return answers, nil
	}
	all := make([]T, len(words))
	for i, at := range position {
		all[i] = answers[at]
	}
	return all, nil
}

func (r *remote) Info() lang.Info { return r.info }

func (r *remote) Tokenise(lines []string, known *lang.Vocabulary) ([][]string, error) {
	return each(r, opTokenise, lines, known, func(a answer) [][]string { return a.Tokens })
}

func (r *remote) Normalise(words []string) ([]string, error) {
	return each(r, opNormalise, words, nil, func(a answer) []string { return a.Words })
}

func (r *remote) Stem(words []string, known *lang.Vocabulary) ([]string, error) {
	return each(r, opStem, words, known, func(a answer) []string { return a.Words })
}

func (r *remote) Read(words []string) ([]lang.Reading, error) {
	return each(r, opRead, words, nil, func(a answer) []lang.Reading { return a.Readings.unpack() })
}

// Trace implements lang.Tracer. A language that cannot trace gives no steps.
func (r *remote) Trace(word string) ([]lang.Step, error) {
	ans, err := r.ask(request{Op: opTrace, Words: []string{word}})
	return ans.Steps, err
}

// Check implements lang.Checker. A language without examples passes.
func (r *remote) Check() error {
	_, err := r.ask(request{Op: opCheck})
	return err
}
