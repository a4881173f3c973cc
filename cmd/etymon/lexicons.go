package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
)

func (a *app) lexiconsCommand() *cobra.Command {
	var req engine.Request
	var fetch bool
	cmd := a.reporting(&cobra.Command{
		Use:   "lexicons [LANGUAGE...]",
		Short: "List the lexicons that come with a donor's name, and fetch them for use offline",
		Long: `List the catalogue: the languages that can be named in donors, and the lexicons that each brings.

A run downloads what it needs, once. With --fetch that is done now, for the languages
named or else for all. A folder filled with --into can be given to any run as its --mirror.`,
		Example: "  etymon lexicons\n  etymon lexicons --fetch Arabic fra",
		RunE: func(cmd *cobra.Command, args []string) error {
			ref, err := a.engine.Reference(cmd.Context(), req.Workflow)
			if err != nil {
				return err
			}
			defer ref.Close()
			a.warn(ref.Warnings...)
			names := strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' }) // as donors takes them
			entries, err := ref.Catalogue(names...)
			if err != nil {
				return usageError{err}
			}
			if fetch || req.Out != "" {
				if err := a.fetchLexicons(cmd.Context(), entries, req); err != nil {
					return err
				}
			}
			return present(a, entries, printCatalogue)
		},
	})
	cmd.Flags().BoolVar(&fetch, "fetch", false, "download the lexicons into the cache")
	cmd.Flags().StringVar(&req.Out, "into", "", "fetch them, and also copy them to `DIR`")
	cmd.Flags().StringVar(&req.Mirror, "mirror", "", "look for downloads in `DIR` first, by their digests")
	cmd.Flags().StringVar(&req.Workflow, "workflow", "", "include the packs of this `WORKFLOW` (default the working directory)")
	return cmd
}

func (a *app) fetchLexicons(ctx context.Context, entries []engine.CatalogueEntry, req engine.Request) error {
	display := newProgress(os.Stderr)
	req.Observer = display
	a.display.Store(display)
	defer display.close()
	defer a.display.Store(nil)
	for i, entry := range entries {
		if err := a.engine.FetchLexicons(ctx, entry, req); err != nil {
			return err
		}
		entries[i].Fetched = true
	}
	return nil
}

func printCatalogue(w io.Writer, entries []engine.CatalogueEntry) {
	rows := [][]string{{"code", "language", "size", "fetched", "from", "licence"}}
	total := 0
	for _, entry := range entries {
		bytes := 0
		var credits, licences []string
		for _, lexicon := range entry.Lexicons {
			bytes += lexicon.Bytes
			credits, licences = append(credits, lexicon.Credit), append(licences, lexicon.Licence)
		}
		total += bytes
		fetched := "no"
		if entry.Fetched {
			fetched = "yes"
		}
		rows = append(rows, []string{entry.Code, entry.Name, size(int64(bytes)), fetched, distinctList(credits), distinctList(licences)})
	}
	printColumns(w, "", rows)
	fmt.Fprintf(w, "\n%s, %s in all.\n", count(len(entries), "language"), size(int64(total)))
}

func distinctList(items []string) string {
	items = slices.DeleteFunc(items, func(item string) bool { return item == "" })
	return strings.Join(slices.Compact(items), ", ")
}
