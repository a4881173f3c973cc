package main

import (
	"os"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// train learns from the training lists and the odd-numbered alignments alone.
func (s suite) train(to string) error {
	paths, err := s.files("train/*")
	if err != nil {
		return err
	}
	lists := make([]cognate.Judged, len(paths))
	for k, path := range paths {
		lists[k], err = readJudged(data.File{Path: path, Name: path})
		if err != nil {
			return err
		}
	}
	halves, err := s.readBDPA()
	if err != nil {
		return err
	}
	prior, err := cognate.Train(s.ctx, lists, halves[1], cognate.FullEffort)
	if err != nil {
		return err
	}
	return os.WriteFile(to, prior.Bytes(), 0o644)
}

func readJudged(file data.File) (list cognate.Judged, err error) {
	columns := []data.Column{{Name: "doculect"}, {Name: "concept"}, {Name: "tokens"}, {Name: "cogid"}, {Name: "partialid", Optional: true}}
	for row, err := range file.Rows(columns...) {
		if err != nil {
			return list, err
		}
		w := cognate.Word{Language: row.Get("doculect"), Concept: row.Get("concept"), Segments: cognate.SplitSegments(row.Get("tokens"))}
		if w.Comparable() {
			list.Words, list.Sets = append(list.Words, w), append(list.Sets, row.Get("cogid"))
			list.Parts = append(list.Parts, strings.Fields(row.Get("partialid")))
		}
	}
	return list, nil
}
