package main

import (
	"fmt"
	"math"
)

// A score is a share of successes with Wilson's 95% interval. A bootstrap's would have no width at 0 and at 1.
type score struct {
	Success float64 `json:"success"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

func newScore(wins, episodes int) score {
	const z = 1.96
	w, n := float64(wins), float64(episodes)
	middle, margin := (w+z*z/2)/(n+z*z), z*math.Sqrt(w*(n-w)/n+z*z/4)/(n+z*z)
	share := w / n
	// Rounding must put neither end outside 0 to 1, nor the share outside the interval.
	return score{share, min(max(middle-margin, 0), share), max(min(middle+margin, 1), share)}
}

func (s *score) String() string {
	if s == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f (%.0f-%.0f)", 100*s.Success, 100*s.Low, 100*s.High)
}
