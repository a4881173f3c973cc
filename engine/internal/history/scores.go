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
	if file.Kind != (data.Scores{}).Kind().Name {
		return data.Evaluation{}, false
	}
	path, err := c.Path(file.Digest)
	if err != nil {
		return data.Evaluation{}, false
	}
	evaluation, err := data.Scores{File: data.File{Path: path, Name: file.Name}}.Read()
	return evaluation, err == nil
}

// Scores returns every number among a run's outputs: in its values, its files
// of scores and its tables.
func Scores(c *cache.Cache, r *Record) map[string]float64 {
	scores := map[string]float64{}
	for _, out := range r.Outputs {
		addNumbers(scores, out.Name, out.Value)
		for _, file := range out.Files {
			evaluation, _ := Evaluation(c, file)
			for name, score := range evaluation.Scores {
				scores[strings.TrimSuffix(file.Name, ".json")+"."+name] = score
			}
		}
		for _, table := range out.Tables {
			for _, row := range table.Rows {
				var axes []string
				for i, axis := range table.Axes {
					axes = append(axes, axis+"="+row.Axes[i])
				}
				for i, cell := range row.Cells {
					if cell.Number != nil {
						scores[table.Name+"["+strings.Join(axes, ",")+"]."+table.Columns[i]] = *cell.Number
					}
				}
			}
		}
	}
	return scores
}

func addNumbers(scores map[string]float64, name string, value json.RawMessage) {
	var list []json.RawMessage
	var entries map[string]json.RawMessage
	if number, err := strconv.ParseFloat(string(value), 64); err == nil {
		scores[name] = number
	} else if json.Unmarshal(value, &entries) == nil {
		for key, entry := range entries {
			addNumbers(scores, name+"."+key, entry)
		}
	} else if json.Unmarshal(value, &list) == nil {
		for i, item := range list {
			addNumbers(scores, name+"["+strconv.Itoa(i)+"]", item)
		}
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
