package data

import "errors"

// AlignTagged reads gold and a tagger's answers for the same tokens. It cuts
// the answers into the sentences of gold, without the tags of tokens that gold
// does not judge. Several files count as one, in their order.
func AlignTagged(goldFiles, answerFiles []Tagged) (gold, answers []TaggedSentence, err error) {
	if len(goldFiles) == 0 {
		return nil, nil, errors.New("there is no gold")
	}
	var tokens, tags []string
	for _, file := range answerFiles {
		given, err := file.Read()
		if err != nil {
			return nil, nil, err
		}
		for _, s := range given {
			tokens, tags = append(tokens, s.Tokens...), append(tags, s.Tags...)
		}
	}
	const remedy = "to score a text, tag the gold file itself, whose tags are then not read"
	for _, file := range goldFiles {
		sentences, err := file.Read()
		if err != nil {
			return nil, nil, err
		}
		for _, s := range sentences {
			for i, token := range s.Tokens {
				if i == len(tokens) {
					return nil, nil, file.Errorf(s.Line, "the tagged text ends before %.40q of this sentence; %s", token, remedy)
				}
				if token != tokens[i] {
					return nil, nil, file.Errorf(s.Line, "this sentence has %.40q where the tagged text has %.40q; %s", token, tokens[i], remedy)
				}
				if s.Tags[i] == Unlabelled {
					tags[i] = Outside
				}
			}
			n := len(s.Tokens)
			gold, answers = append(gold, s), append(answers, TaggedSentence{Tokens: s.Tokens, Tags: tags[:n]})
			tokens, tags = tokens[n:], tags[n:]
		}
	}
	if len(tokens) > 0 {
		return nil, nil, goldFiles[len(goldFiles)-1].Errorf(0, "it ends %d tokens before the tagged text; %s", len(tokens), remedy)
	}
	return gold, answers, nil
}
