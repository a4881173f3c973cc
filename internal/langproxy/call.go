package langproxy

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

// Server answers calls to the languages of this process.
type Server struct {
	Local        Local
	Models       lang.ModelReader
	mu           sync.Mutex
	packs        map[string]lang.Language
	vocabularies map[vocabularyKey]*lang.Vocabulary
}

// Ask implements part of wire.Server.
func (s *Server) Ask(encoded []byte) (_ []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked: %v; this is a bug in its plugin", cause)
		}
	}()
	req, err := unmarshal[request](encoded)
	if err != nil {
		return nil, err
	}
	language, err := s.open(req)
	if err != nil {
		return nil, err
	}
	var ans answer
	switch req.Op {
	case opInfo:
		ans.Info = language.Info()
	case opTokenise:
		ans.Tokens, err = language.Tokenise(req.Words, s.vocabulary(req))
	case opNormalise:
		ans.Words, err = language.Normalise(req.Words)
	case opStem:
		ans.Words, err = language.Stem(req.Words, s.vocabulary(req))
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

func (s *Server) open(req request) (lang.Language, error) {
	if req.Pack == "" {
		return s.Local.Open(req.Code)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if pack, ok := s.packs[req.Pack]; ok {
		return pack, nil
	}
	pack, err := openPack(req.Pack, s.Models)
	if err != nil {
		return nil, err
	}
	if s.packs == nil {
		s.packs = map[string]lang.Language{}
	}
	s.packs[req.Pack] = pack
	return pack, nil
}

func (s *Server) vocabulary(req request) *lang.Vocabulary {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := vocabularyKey{req.Code, req.Vocabulary}
	if req.Counts != nil {
		if s.vocabularies == nil {
			s.vocabularies = map[vocabularyKey]*lang.Vocabulary{}
		}
		s.vocabularies[key] = &lang.Vocabulary{Counts: req.Counts}
	}
	return s.vocabularies[key]
}
