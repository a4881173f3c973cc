package history

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Evaluation reads an output file if it holds scores.
func Evaluation(c *cache.Cache, file File) (data.Evaluation, bool) {
	if !file.IsScores() {
		return data.Evaluation{}, false
	}
	kept, err := file.In(c)
	if err != nil {
		return data.Evaluation{}, false
	}
	evaluation, err := data.Scores{File: kept}.Read()
	return evaluation, err == nil
}

// Scores returns every number among a run's outputs: in its values, its files
// of scores and its tables.
func Scores(c *cache.Cache, r *Record) map[string]float64 { return resultsOf(c, r).numbers }

// results has the small values among a run's outputs, by name.
type results struct {
	numbers map[string]float64
	others  map[string]json.RawMessage
}

func resultsOf(c *cache.Cache, r *Record) results {
	all := results{map[string]float64{}, map[string]json.RawMessage{}}
	for _, out := range r.Outputs {
		fileNames := map[string]bool{}
		for _, file := range out.Files {
			fileNames[file.Name] = true
			evaluation, _ := Evaluation(c, file)
			for name, score := range evaluation.Scores {
				all.numbers[strings.TrimSuffix(file.Name, ".json")+"."+name] = score
			}
		}
		all.addValue(out.Name, out.Value, fileNames)
		for _, table := range out.Tables {
			all.addTable(table)
		}
	}
	return all
}

func (r results) addTable(table Table) {
	for _, row := range table.Rows {
		var axes []string
		for i, axis := range table.Axes {
			axes = append(axes, axis+"="+row.Axes[i])
		}
		for i, cell := range row.Cells {
			if name := table.Name + "[" + strings.Join(axes, ",") + "]." + table.Columns[i]; cell.Number != nil {
				r.numbers[name] = *cell.Number
			} else if cell.Text != "" {
				r.others[name], _ = json.Marshal(cell.Text) // a string does not fail
			}
		}
	}
}

func (r results) addValue(name string, value json.RawMessage, fileNames map[string]bool) {
	var list []json.RawMessage
	var entries map[string]json.RawMessage
	var text string
	if number, err := strconv.ParseFloat(string(value), 64); err == nil {
		r.numbers[name] = number
	} else if json.Unmarshal(value, &entries) == nil {
		for key, entry := range entries {
			r.addValue(name+"."+key, entry, fileNames)
		}
	} else if json.Unmarshal(value, &list) == nil {
		for i, item := range list {
			r.addValue(name+"["+strconv.Itoa(i)+"]", item, fileNames)
		}
	} else if json.Unmarshal(value, &text) != nil || !fileNames[text] {
		r.others[name] = value
	}
}

// CompareScores lists the scores that differ.
func CompareScores(old, now map[string]float64) []Change {
	encode := func(scores map[string]float64) map[string]json.RawMessage {
		encoded := map[string]json.RawMessage{}
		for name, score := range scores {
			encoded[name] = strconv.AppendFloat(nil, score, 'f', -1, 64)
		}
		return encoded
	}
	return CompareValues("score", encode(old), encode(now))
}
