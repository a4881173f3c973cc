package resample

import "math"

// Wilson returns the 95% score interval of a proportion p of n (Wilson 1927).
func Wilson(p, n float64) [2]float64 {
	const z = 1.96
	centre, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return [2]float64{max(0, (centre-half)/(1+z*z/n)), min(1, (centre+half)/(1+z*z/n))}
}
