package lang

import "strings"

// Stem implements [Language]. Of the analyses that the pack's affixes allow, it
// takes the likeliest under a model fitted to known. A word's stem does not
// depend on the other words of the call.
func (p *Pack) Stem(words []string, known *Vocabulary) ([]string, error) {
	stems, err := p.self.Normalise(words)
	if err != nil {
		return nil, err
	}
	var model *stemModel
	if known != nil && len(p.morphology.suffixes)+len(p.morphology.prefixes) > 0 {
		model = p.stemModel.of(known, p.morphology.fit)
	}
	for i, word := range stems {
		stems[i] = p.stem(word, model)
	}
	return stems, nil
}

func (p *Pack) stem(word string, model *stemModel) string {
	if listed := p.exceptions[word].stem; listed != "" {
		return listed
	}
	if model != nil {
		if text, ok := model.answers[word]; ok {
			return text
		}
	}
	return p.morphology.likeliest(word, model).text
}

func (p *Pack) traceStem(word string, t *trail) {
	if listed := p.exceptions[word].stem; listed != "" {
		t.add(stageStem, "listed as an exception", listed)
		return
	}
	a := p.morphology.likeliest(word, nil)
	if !a.isBare() {
		bare := word[len(a.prefix) : len(word)-len(a.ending)]
		t.add(stageStem, "affixes of "+strings.Trim(a.prefix+joint+bare+joint+a.ending, joint), bare)
	}
	if a.repair.Line > 0 {
		t.add(stageStem, p.morphology.repairs.cite(a.repair), a.text)
	}
}
