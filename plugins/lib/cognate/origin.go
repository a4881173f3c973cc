package cognate

import (
	"cmp"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// These weigh the signs of which way a word went between families. They were chosen
// on lenders and borrowers of the World Loanword Database.
const (
	// spreadWeight is for a word that is inherited more widely than most sets of its family,
	// and so is old there. A family of one language, or of close dialects, says nothing either way.
	spreadWeight = 0.5
	// oddWeight is for a word that is odd in its own language, which then is not its home.
	oddWeight = 0.5
	// repairWeight is for a word that would be odder in the other language than the word
	// there is, which explains why they differ. Without it, a language that fits every
	// loan to its few sounds would seem the lender.
	repairWeight = 0.12
)

// knownLoanOdds is how many words a language takes from one of its [Task.Lenders] for each that it gives back.
const knownLoanOdds = 20

// A claim is that of one family to be the home of a word that several share.
type claim struct {
	family   string
	words    []int
	evidence float64 // in nats
}

// findHomes sets the probability that each word's family is the one where it arose.
// One word seldom tells, but a family that lent some words will have lent the others.
func (a *Analysis) findHomes() {
	a.home = slices.Repeat([]float64{1}, len(a.Sets))
	if slices.Max(a.Xenologs) == 0 {
		return
	}
	reaches, sets := map[string]float64{}, map[string]float64{}
	for concept := range a.compared.concepts {
		for _, set := range a.byFamily(a.Sets, concept) {
			for _, c := range set {
				reaches[c.family] += a.widest(c.words)
				sets[c.family]++
			}
		}
	}
	var contests [][]claim
	for concept := range a.compared.concepts {
		contests = append(contests, a.byFamily(a.Xenologs, concept)...)
	}
	// Not by family, since pooled languages would make any word seem odder.
	sounds := a.newPhonotactics(func(word int) string { return a.task.Words[word].Language })
	for _, claims := range contests {
		for k, c := range claims {
			spread := a.widest(c.words) * sets[c.family] / reaches[c.family]
			claims[k].evidence = spreadWeight*math.Log(spread) + sounds.nativeness(c, claims)
			if a.facesLender(c, claims) {
				claims[k].evidence -= math.Log(knownLoanOdds)
			}
		}
	}
	lending := fitLending(contests)
	for _, claims := range contests {
		for k, p := range posteriors(claims, lending) {
			for _, i := range claims[k].words {
				a.home[i] = p
			}
		}
	}
}

// facesLender reports whether a rival to a claim is a known lender to one of its languages.
func (a *Analysis) facesLender(c claim, claims []claim) bool {
	for _, i := range c.words {
		for _, lender := range a.task.Lenders[a.task.Words[i].Language] {
			speaks := func(j int) bool { return a.task.Words[j].Language == lender }
			if slices.ContainsFunc(claims, func(rival claim) bool { return rival.family != c.family && slices.ContainsFunc(rival.words, speaks) }) {
				return true
			}
		}
	}
	return false
}

func (a *Analysis) widest(words []int) float64 { return slices.Max(pick(a.reach, words)) }

// byFamily parts each group of a concept's words by family. Words numbered 0 are in no group.
func (a *Analysis) byFamily(numbers []int, concept int) (groups [][]claim) {
	words := a.wordsOf(concept)
	for _, group := range Members(renumber(pick(numbers, words), func(number int) bool { return number != 0 })) {
		var claims []claim
		for _, i := range pick(words, group) {
			k := slices.IndexFunc(claims, func(c claim) bool { return c.family == a.family(i) })
			if k < 0 {
				k, claims = len(claims), append(claims, claim{family: a.family(i)})
			}
			claims[k].words = append(claims[k].words, i)
		}
		groups = append(groups, claims)
	}
	return groups
}

// nativeness is what the sounds say for one of the claims to a word, in nats.
func (p *phonotactics) nativeness(c claim, claims []claim) float64 {
	repair := 0.0
	for _, rival := range claims {
		// One word speaks for the rival, or the work would grow with the square of the languages.
		host := slices.MaxFunc(rival.words, func(i, j int) int { return cmp.Compare(p.reach[i], p.reach[j]) })
		repair += mean(c.words, func(i int) float64 { return p.oddness(i, host) }) - p.oddness(host, host)
	}
	odd := mean(c.words, func(i int) float64 { return p.oddness(i, i) })
	return repairWeight*repair/float64(len(claims)-1) - oddWeight*odd
}

// fitLending returns how readily each family lends, as the logarithm of its strength in
// the model of Bradley and Terry. The winners are hidden, so it alternates their
// posteriors with the update of Hunter (2004).
func fitLending(contests [][]claim) map[string]float64 {
	const (
		rounds = 20
		draws  = 2 // Each family has won and lost this many words against one of strength 1.
	)
	lending := map[string]float64{}
	for range rounds {
		wins, chances := map[string]float64{}, map[string]float64{}
		for _, claims := range contests {
			strength := 0.0
			for _, c := range claims {
				strength += math.Exp(lending[c.family])
			}
			for k, p := range posteriors(claims, lending) {
				wins[claims[k].family] += p
				chances[claims[k].family] += 1 / strength
			}
		}
		for family, won := range wins {
			lending[family] = math.Log((won + draws) / (chances[family] + 2*draws/(1+math.Exp(lending[family]))))
		}
	}
	return lending
}

func posteriors(claims []claim, lending map[string]float64) []float64 {
	p := make([]float64, len(claims))
	for k, c := range claims {
		p[k] = c.evidence + lending[c.family]
	}
	loglinear.Softmax(p)
	return p
}

func mean(items []int, of func(item int) float64) float64 {
	sum := 0.0
	for _, item := range items {
		sum += of(item)
	}
	return sum / float64(len(items))
}
