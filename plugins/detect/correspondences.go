package detect

import (
	"maps"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type changesInputs struct {
	Adaptations map[string]Adaptation `doc:"Each donor's sound changes, from loan_sounds."`
}

type changesOutputs struct {
	Correspondences data.Table `doc:"What each sound of each donor becomes: how many times, and in what share of cases."`
}

// Correspondences is the stage "loan_correspondences".
var Correspondences = sdk.Define("loan_correspondences", "List the sound correspondences that were learned.", struct{}{},
	func(_ *sdk.Context, _ struct{}, in changesInputs, out *changesOutputs) error {
		return writeChanges(in.Adaptations, out.Correspondences)
	})

func writeChanges(adaptations map[string]Adaptation, table data.Table) error {
	const leastCount, leastShare = 2, 0.05
	var rows [][]string
	for _, code := range slices.Sorted(maps.Keys(adaptations)) {
		donor, err := adaptations[code].read()
		if err != nil {
			return err
		}
		donor.Repairs = nil // they were assumed, not seen
		for _, c := range donor.Channels(phoneticCost)(adapt.All).Correspondences(leastCount) {
			if c.Share >= leastShare {
				rows = append(rows, []string{code, c.From, showSound(c.To), decimal(math.Round(c.Count)), decimal(c.Share)})
			}
		}
	}
	return table.WriteTable([]string{"donor", "from", "to", "count", "share"}, rows)
}
