//go:build ignore

// Generate writes names.tsv from the CLDR data in golang.org/x/text. Importing
// its display package instead would add megabytes to the binary and work to
// the start of every stage.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

func main() {
	var rows []string
	for _, base := range display.Values.BaseLanguages() {
		canonical, _ := language.All.Compose(base)
		if same, _, _ := canonical.Raw(); same != base {
			continue
		}
		if name := display.English.Languages().Name(base); name != "" && base.ISO3() != "und" {
			rows = append(rows, fmt.Sprintf("%s\t%s\n", base.ISO3(), name))
		}
	}
	slices.Sort(rows)
	if err := os.WriteFile("names.tsv", []byte(strings.Join(slices.Compact(rows), "")), 0o644); err != nil {
		log.Fatal(err)
	}
}
