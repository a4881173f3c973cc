package transliterate

import (
	"errors"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// isNEWS leaves any error to the table reader, which meets it too.
func isNEWS(file data.File) bool {
	for line, err := range file.Lines() {
		if text := strings.TrimSpace(line.Text); err != nil || text != "" {
			return strings.HasPrefix(text, "<?xml") || strings.HasPrefix(text, "<Transliteration")
		}
	}
	return false
}

// readNEWS reads a corpus or results of the NEWS shared tasks. A target's ID is its rank.
func readNEWS(file data.File) ([]data.Prediction, error) {
	var document struct {
		Names []struct {
			Source  string `xml:"SourceName"`
			Targets []struct {
				Rank int    `xml:"ID,attr"`
				Text string `xml:",chardata"`
			} `xml:"TargetName"`
		} `xml:"Name"`
	}
	text, err := file.OpenText()
	if err != nil {
		return nil, err
	}
	defer text.Close()
	decoder := data.NewXMLDecoder(text)
	if err := decoder.Decode(&document); err != nil {
		line, _ := decoder.InputPos()
		if fault, ok := errors.AsType[*data.Error](err); ok {
			return nil, fault
		}
		return nil, file.Errorf(line, "is not NEWS XML: %w", err)
	}
	if len(document.Names) == 0 {
		return nil, file.Errorf(0, "is XML, but has no Name elements as the NEWS format does")
	}
	var predictions []data.Prediction
	for i, name := range document.Names {
		name.Source = strings.TrimSpace(name.Source)
		if name.Source == "" || len(name.Targets) == 0 {
			return nil, file.Errorf(0, "Name element %d needs a SourceName and a TargetName", i+1)
		}
		for _, target := range name.Targets {
			if max(len(name.Source), len(target.Text)) > 4*data.MaxWordRunes {
				return nil, file.Errorf(0, "Name element %d has a name over the limit of %d bytes", i+1, 4*data.MaxWordRunes)
			}
			predictions = append(predictions, data.Prediction{Source: name.Source, Target: strings.TrimSpace(target.Text), Rank: target.Rank})
		}
	}
	return predictions, nil
}
