package speaker

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"sync"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

type operation int

const (
	opInfo operation = iota
	opTokenise
	opNormalise
	opRead
	opStem
	opTrace
	opCheck
)

type request struct {
	Code  string
	Pack  string // the archive of a user's pack, if the language is not the plugin's own
	Op    operation
	Words []string
	// Vocabulary numbers the caller's vocabularies from 1. Counts comes with
	// the first request that uses one, and never again.
	Vocabulary int
	Counts     map[string]int
}

type answer struct {
	Info     lang.Info
	Words    []string
	Tokens   [][]string
	Readings packedReadings
	Steps    []lang.Step
}

func marshal[T request | answer](message T) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(message)
	return b.Bytes(), err
}

func unmarshal[T request | answer](encoded []byte) (message T, err error) {
	err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&message)
	return message, err
}

type vocabularyKey struct {
	code   string
	number int
}

// Answerer answers calls to the languages of this process.
type Answerer struct {
	Local        Local
	Models       lang.ModelReader
	mu           sync.Mutex
	packs        map[string]lang.Language
	vocabularies map[vocabularyKey]*lang.Vocabulary
}

// Ask implements part of wire.Server.
func (a *Answerer) Ask(encoded []byte) (_ []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked: %v; this is a bug in its plugin", cause)
		}
	}()
	req, err := unmarshal[request](encoded)
	if err != nil {
		return nil, err
	}
	language, err := a.open(req)
	if err != nil {
		return nil, err
	}
	var ans answer
	switch req.Op {
	case opInfo:
		ans.Info = language.Info()
	case opTokenise:
		ans.Tokens, err = language.Tokenise(req.Words, a.vocabulary(req))
	case opNormalise:
		ans.Words, err = language.Normalise(req.Words)
	case opStem:
		ans.Words, err = language.Stem(req.Words, a.vocabulary(req))
	case opTrace:
		if tracer, ok := language.(lang.Tracer); ok {
			ans.Steps, err = tracer.Trace(req.Words[0])
		}
	case opCheck:
		if pack, ok := language.(lang.Checker); ok {
			err = pack.Check()
		}
	case opRead:
		var readings []lang.Reading
		readings, err = language.Read(req.Words)
		ans.Readings = pack(readings)
	}
	if err != nil {
		return nil, err
	}
	return marshal(ans)
}

func (a *Answerer) open(req request) (lang.Language, error) {
	if req.Pack == "" {
		return a.Local.Open(req.Code)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if pack, ok := a.packs[req.Pack]; ok {
		return pack, nil
	}
	pack, err := openPack(req.Pack, a.Models)
	if err != nil {
		return nil, err
	}
	if a.packs == nil {
		a.packs = map[string]lang.Language{}
	}
	a.packs[req.Pack] = pack
	return pack, nil
}

func (a *Answerer) vocabulary(req request) *lang.Vocabulary {
	a.mu.Lock()
	defer a.mu.Unlock()
	key := vocabularyKey{req.Code, req.Vocabulary}
	if req.Counts != nil {
		if a.vocabularies == nil {
			a.vocabularies = map[vocabularyKey]*lang.Vocabulary{}
		}
		a.vocabularies[key] = &lang.Vocabulary{Counts: req.Counts}
	}
	return a.vocabularies[key]
}
