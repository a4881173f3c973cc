// Command text counts the known etymons among the candidates that the workflow
// beside it writes. See docs/text.md.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: text ETYMONS CANDIDATES...")
	}
	if err := etymons(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

// etymons counts the known etymons among the candidates of each file.
func etymons(goldPath string, paths []string) error {
	labels, err := data.Labels{File: data.File{Path: goldPath}}.Read()
	if err != nil {
		return err
	}
	var covered, first, listed int
	for _, path := range paths {
		candidates, err := data.Candidates{File: data.File{Path: path}}.Read()
		if err != nil {
			return err
		}
		for _, label := range labels {
			for _, c := range candidates {
				if c.Word != label.Word || !strings.HasSuffix(path, label.Origin+".tsv") {
					continue
				}
				right := strings.EqualFold(c.Candidate, label.Etymon)
				if right {
					listed++
				}
				if c.Rank == 1 {
					covered++
					if right {
						first++
					}
				}
			}
		}
	}
	fmt.Printf("of %d loans, %d have candidates from their donor; the etymon is first for %d and listed for %d\n", len(labels), covered, first, listed)
	return nil
}
