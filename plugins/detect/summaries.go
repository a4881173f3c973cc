package detect

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// writeCandidates lists the etymons that a reviewer might choose.
func (e explainer) writeCandidates(a answers, table data.Table) error {
	const most, least = 3, 0.005 // for each donor, and the probability of donor and etymon together
	var rows [][]string
	for _, r := range a.stems {
		place := a.places[r.judged()]
		for d, donor := range e.Donors {
			p := e.Probabilities[place][1+d]
			if e.forms[place].origin == donor.Code {
				p = 1
			}
			if p < least {
				continue
			}
			etymons := e.Etymons(place, d)
			for _, t := range etymons[:min(len(etymons), most)] {
				if p*t.Probability >= least {
					rows = append(rows, []string{r.shown, r.sense, donor.Code, decimal(p), t.Word, decimal(t.Probability), t.Gloss, showAlignment(e.Align(place, d, t))})
				}
			}
		}
	}
	return table.WriteTable([]string{"stem", "meaning", "donor", "probability", "etymon", "etymon_probability", "gloss", "alignment"}, rows)
}

// writeDonors gives each origin's share of the stems.
func (e explainer) writeDonors(a answers, table data.Table) error {
	const shown = 5
	stems := map[string][]reading{}
	for _, r := range a.stems {
		origin := a.verdicts[r.judged()].origin
		stems[origin] = append(stems[origin], r)
	}
	for _, donor := range e.Donors {
		stems[donor.Code] = slices.Clip(stems[donor.Code])
	}
	sureness := func(r reading) float64 {
		v := a.verdicts[r.judged()]
		return v.probability * v.etymon().probability
	}
	var rows [][]string
	for _, origin := range largestFirst(stems, func(own []reading) int { return len(own) }) {
		own, name, related := stems[origin], "", ""
		slices.SortStableFunc(own, func(x, y reading) int { return cmp.Compare(sureness(y), sureness(x)) })
		var examples []string
		for _, r := range own[:min(len(own), shown)] {
			if etymon := a.verdicts[r.judged()].etymon().word; etymon != "" {
				examples = append(examples, r.shown+" ("+etymon+")")
			}
		}
		if origin != data.Native && origin != data.Other {
			name = nameOfOrigin(origin)
		}
		if d := slices.Index(e.Origins, origin) - 1; d >= 0 && d < len(e.Donors) {
			related = strconv.FormatBool(e.Related(d) && !e.Donors[d].Borrower)
		}
		rows = append(rows, []string{origin, name, strconv.Itoa(len(own)), decimal(float64(len(own)) / float64(max(1, len(a.stems)))), related, strings.Join(examples, "; ")})
	}
	return table.WriteTable([]string{"origin", "language", "stems", "share", "related", "examples"}, rows)
}

func writeCorrespondences(donors []loan.Donor, table data.Table) error {
	const leastCount, leastShare = 2, 0.05
	var rows [][]string
	for _, donor := range donors {
		list := donor.Correspondences()
		slices.SortStableFunc(list, func(a, b channel.Correspondence) int {
			return cmp.Or(strings.Compare(a.From, b.From), cmp.Compare(b.Count, a.Count))
		})
		for _, c := range list {
			if c.Count >= leastCount && c.Share >= leastShare {
				rows = append(rows, []string{donor.Code, c.From, showSound(c.To), decimal(math.Round(c.Count)), decimal(c.Share)})
			}
		}
	}
	return table.WriteTable([]string{"donor", "from", "to", "count", "share"}, rows)
}
