package cognate

import (
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
)

// An extractor gathers the evidence on the pairs of two languages at a time.
type extractor struct {
	*comparison
	grid    lattice
	tables  [grains]correspondences
	columns []column
	ends    []int // of each pair's columns
	rows    []float32
}

// leastLink is the probability below which a pair is not worth learning from.
const leastLink = 0.1

// measure returns a row of evidence for each pair. A pair is judged by the
// correspondences of the other concepts, so that it cannot vouch for itself.
func (m *extractor) measure(first, second int, pairs []pair) []float32 {
	m.columns, m.ends, m.rows = m.columns[:0], append(m.ends[:0], 0), m.rows[:0]
	mass := 0.0
	for _, p := range pairs {
		if link := float64(m.links.at(p)); link > leastLink {
			m.cognacy.fill(&m.grid, p.a.weighed, p.b.weighed)
			m.grid.backward()
			m.columns, mass = m.grid.columns(m.columns, link), mass+link
		}
		m.ends = append(m.ends, len(m.columns))
	}
	count := func(from, to int, sign float64) {
		for k := from; k < to; k++ {
			for g := range m.tables {
				m.tables[g].add(pairs[k], m.columns[m.ends[k]:m.ends[k+1]], sign)
			}
		}
	}
	for g := range grain(grains) {
		m.tables[g].reset(m.alignment, g, &m.languages[first], &m.languages[second])
	}
	count(0, len(pairs), 1)
	for from := 0; from < len(pairs); {
		rivals := sameConcept(pairs[from:])
		count(from, from+len(rivals), -1)
		for _, p := range rivals {
			m.addSetting(p, rivals, mass)
			m.addLikeness(p)
			regular := m.addRegularity(p, &m.tables[bySegment])
			m.addRegularity(p, &m.tables[byClass])
			if m.links.at(p) > leastLink {
				m.copied.set(p, float32(math.Log(m.tables[bySegment].fillCopy(&m.grid, p))-regular))
			}
		}
		count(from, from+len(rivals), 1)
		from += len(rivals)
	}
	return m.rows
}

// pairColumns is the length of a row. Each is scaled to lie near -1 to 1.
const pairColumns = 14 + 13 + 12*grains

func (m *extractor) add(values ...float64) {
	for _, x := range values {
		m.rows = append(m.rows, float32(x))
	}
}

// squash keeps log-odds linear near 0, and far ones within reach.
func squash(x float64) float64 { return x / (4 + math.Abs(x)/4) }

// length is capped at that of the longest words in training.
func length(sounds float64) float64 { return 2*math.Log(min(sounds, 12)+1) - 3 }

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// addSetting adds the features of the two languages, the concept and each word by itself.
func (m *extractor) addSetting(p pair, rivals []pair, mass float64) {
	odds, best := m.odds.at(p), m.odds.at(p)
	for _, rival := range rivals {
		if rival.a == p.a || rival.b == p.b {
			best = max(best, m.odds.at(rival))
		}
	}
	a, b, own := &p.a.profile, &p.b.profile, p.a.language == p.b.language
	kinship := float64(m.kinship.at(int(p.a.language), int(p.b.language)))
	m.add(indicator(own), 2*kinship-1, math.Log(kinship+0.02)/2+0.5, min(math.Log1p(mass)/2-1.5, 1), 2*float64(m.stability[p.a.concept]-m.overall),
		float64(m.tonal), indicator(m.morphemes), squash(float64(best-odds)), indicator(len(rivals) > 1),
		length(min(a.sounds, b.sounds)), length(max(a.sounds, b.sounds))-0.5, length(min(a.root, b.root)),
		min(a.consonants, b.consonants, 5)/2-1, float64(m.tonal)*min(math.Abs(a.morphemes-b.morphemes), 2))
}

// addLikeness compares the words without any correspondences.
func (m *extractor) addLikeness(p pair) {
	a, b, odds := &p.a.profile, &p.b.profile, float64(m.odds.at(p))
	above := [2]float64{(odds - a.chance) / (a.spread + 0.5), (odds - b.chance) / (b.spread + 0.5)}
	reach := [2]float64{(odds - a.chance) / max(a.self-a.chance, 1), (odds - b.chance) / max(b.self-b.chance, 1)}
	shared := 0
	for shared < min(len(a.skeleton), len(b.skeleton), 3) && a.skeleton[shared] == b.skeleton[shared] {
		shared++
	}
	differ := func(x, y []int32) float64 {
		return float64(editdist.Levenshtein(x, y)) / float64(max(len(x), len(y), 1))
	}
	segments := differ(a.segmentIDs, b.segmentIDs)
	m.add(squash(odds), squash(2*min(above[0], above[1])), squash(2*max(above[0], above[1])),
		max(2*min(reach[0], reach[1])-1, -3), max(2*max(reach[0], reach[1])-1, -3), squash(max((a.chance+b.chance)/2, -8))+0.5,
		indicator(shared > 0), indicator(shared > 1), indicator(p.a.form[0].class == p.b.form[0].class),
		2*segments-1, 2*differ(a.classes, b.classes)-1, 2*differ(a.skeleton, b.skeleton)-1, indicator(segments == 0))
}

// addRegularity aligns the words by the correspondences, and sums up the columns.
// It returns the log-odds.
func (m *extractor) addRegularity(p pair, table *correspondences) float64 {
	l, a, b := &m.grid, &p.a.profile, &p.b.profile
	odds := math.Log(table.fill(l, p))
	l.backward()
	var matched, rooted, regular, irregular, support, initial, evidence, tones, vowels float64
	for i, x := range p.a.form {
		for j, y := range p.b.form {
			chance := l.matched(i, j)
			if chance < 0.05 {
				continue
			}
			ratio, seen := l.match[i*l.m+j], max(table.count(p, i, j), 0)
			// In a word of one syllable, the tone and the vowel are most of the evidence.
			switch {
			case x.class == toneClass:
				tones += chance * math.Log(ratio+0.1)
				continue
			case x.class.isVowel():
				vowels += chance * math.Log(ratio+0.1)
			}
			weight := chance * min(x.information(), y.information())
			gain := (ratio - 2) / (ratio + 2)
			matched, rooted = matched+chance, rooted+weight
			support, evidence = support+chance*seen/(seen+1), evidence+weight*gain
			if x.class.isConsonant() {
				regular, irregular = regular+weight*max(gain, 0), irregular+weight*max(-gain, 0)
			}
			if i == 0 && j == 0 {
				initial = chance * gain
			}
		}
	}
	m.add(squash(odds), min(max(2*odds/(a.sounds+b.sounds+1), -3), 3),
		2*matched/max(a.sounds, b.sounds, 1)-1, 2*rooted/max(min(a.root, b.root), 1)-1,
		min(regular, 3), min(2*irregular, 3), 2*support/max(matched, 1)-1, squash(3*evidence), 3*evidence/max(a.root, b.root, 1), initial,
		squash(2*tones), squash(2*vowels))
	return odds
}
