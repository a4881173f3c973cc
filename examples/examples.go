// Package examples holds the sample data that `etymon new workflow` starts from.
package examples

import "embed"

// Sample has the inputs of the folder quickstart.
//
//go:embed quickstart/text.txt quickstart/labels.tsv quickstart/dictionary.tsv quickstart/lexicons quickstart/parallel
var Sample embed.FS
