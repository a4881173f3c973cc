package speaker

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"strings"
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
)

type request struct {
	Code  string
	Op    operation
	Words []string
	// Vocabulary numbers the caller's vocabularies from 1. Counts comes with
	// the first request that uses one, and never again.
	Vocabulary int
	Counts     map[string]int
}

type answer struct {
	Info   lang.Info
	Words  []string
	Tokens [][]string
	// Readings travel without their sounds, which go in Words as one string a
	// word: a string for each segment costs more than reading the word did.
	Readings []lang.Reading
	Steps    []lang.Step
}

const (
	segmentEnd       = "\x00"
	pronunciationEnd = "\x01"
)

func packSounds(sounds [][]string) string {
	var b strings.Builder
	for _, pronunciation := range sounds {
		for _, segment := range pronunciation {
			b.WriteString(segment)
			b.WriteString(segmentEnd)
		}
		b.WriteString(pronunciationEnd)
	}
	return b.String()
}

func unpackSounds(packed string) (sounds [][]string) {
	for packed != "" {
		var pronunciation string
		pronunciation, packed, _ = strings.Cut(packed, pronunciationEnd)
		segments := strings.Split(pronunciation, segmentEnd)
		sounds = append(sounds, segments[:len(segments)-1])
	}
	return sounds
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
	mu           sync.Mutex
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
	language, err := a.Local.Open(req.Code)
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
	case opRead:
		var readings []lang.Reading
		readings, err = language.Read(req.Words)
		for _, reading := range readings {
			ans.Words = append(ans.Words, packSounds(reading.Sounds))
			reading.Sounds = nil
			ans.Readings = append(ans.Readings, reading)
		}
	}
	if err != nil {
		return nil, err
	}
	return marshal(ans)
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
