package origin

// creditSources settles words that two donors' lexicons both have. If most of the
// words that match one lexicon also match a second, and not so the other way
// round, the second has borrowed from the first as well, and the first gets the
// credit for them.
func creditSources(clues []Clue, donors int) {
	const likely, sure, near = 1, 3, 4 // nats
	overlap := func(a, b int) float64 {
		both, all := 0.0, 10.0 // a few matches prove nothing
		for _, c := range clues {
			if c.Leads[a].Listed > sure {
				if all++; c.Leads[b].Listed > sure {
					both++
				}
			}
		}
		return both / all
	}
	var routes [][2]int
	for source := range donors {
		for carrier := range donors {
			if share := overlap(source, carrier); share > 0.5 && share > overlap(carrier, source) {
				routes = append(routes, [2]int{source, carrier})
			}
		}
	}
	for _, route := range routes {
		for _, c := range clues {
			if s, k := &c.Leads[route[0]], &c.Leads[route[1]]; s.Listed > max(likely, k.Listed-near) {
				s.Listed, s.Support = max(s.Listed, k.Listed), max(s.Support, k.Support)
				k.Listed, k.Support = min(k.Listed, k.Respelt), 0
			}
		}
	}
}
