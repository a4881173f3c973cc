//go:build ignore

// Generate writes names.tsv: first the usual English names, from the CLDR data in
// golang.org/x/text, and then all those of ISO 639-3, from the iso-codes package.
// Importing a module's tables instead would add work to the start of every stage.
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

func main() {
	content, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	var table struct {
		Languages []struct {
			Code  string `json:"alpha_3"`
			Name  string `json:"name"`
			Scope string `json:"scope"`
		} `json:"639-3"`
	}
	if err := json.Unmarshal(content, &table); err != nil {
		log.Fatal(err)
	}
	var standard, usual []string
	taken := map[string]bool{}
	for _, l := range table.Languages {
		if l.Scope != "S" { // Special codes, such as "Undetermined", are no languages.
			standard = append(standard, l.Code+"\t"+l.Name+"\n")
			taken[l.Name] = true
		}
	}
	for _, base := range display.Values.BaseLanguages() {
		canonical, _ := language.All.Compose(base)
		same, _, _ := canonical.Raw()
		name := display.English.Languages().Name(base)
		if same == base && name != "" && !taken[name] && !slices.Contains([]string{"und", "mul", "zxx"}, base.ISO3()) {
			usual = append(usual, base.ISO3()+"\t"+name+"\n")
		}
	}
	slices.Sort(usual)
	rows := slices.Concat([]string{"code\tname\n"}, slices.Compact(usual), standard)
	if err := os.WriteFile("names.tsv", []byte(strings.Join(rows, "")), 0o644); err != nil {
		log.Fatal(err)
	}
}
