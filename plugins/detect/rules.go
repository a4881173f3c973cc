package detect

// rules are the constants by which a classifier's probabilities become answers.
// They are saved with it, so that its answers last, and the zero value turns each off.
type rules struct {
	// Kin is the weight of the words that begin alike.
	Kin float64 `json:"kin"`
	// Suffixes has the suffixes that a word takes in the list vote too.
	Suffixes bool `json:"suffixes"`
	// Together has the donors stand together against native, and not each by itself.
	Together bool `json:"together"`
	// Mix is how many loans the labels' mix of donors counts for, beside those of the list.
	Mix float64 `json:"mix"`
	// Short is how much better, in nats, a headword's stem must match a donor for
	// each way in which the stem or its suffix is short enough to be an accident.
	Short float64 `json:"short"`
	// Misfit is how much an etymon is doubted for the cost of each of its sounds.
	Misfit float64 `json:"misfit"`
	// Lead is the least share of all its rivals' probability that an etymon needs.
	Lead float64 `json:"lead"`
	// Headwords tells a lemma by its being a headword, and not by its having a gloss.
	Headwords bool `json:"headwords"`
}

func defaultRules() rules {
	return rules{Kin: 0.4, Suffixes: true, Together: true, Mix: 100, Short: 3, Misfit: 3, Lead: 0.3, Headwords: true}
}
