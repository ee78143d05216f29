package spelling

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A Sample is a label as it entered a state.
type Sample struct {
	Label string
	Typed string // its wording in the dialog, or "" if that was not found
}

const (
	leastSamples = 3
	mostUsual    = 12
	// Usual values make up this share of so many labels or more, and a form this share.
	usualShare, leastForUsual, formShare = 0.9, 30, 0.8
)

// Learn returns a habit for each slot's samples.
func Learn(l *scan.Language, bySlot [][]Sample) []Habit {
	lower, habits := isLower(slices.Concat(bySlot...)), make([]Habit, len(bySlot))
	for i, samples := range bySlot {
		if len(samples) == 0 {
			continue
		}
		counts := map[string]int{}
		for _, s := range samples {
			counts[s.Label]++
		}
		labels := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
		if !lower && followsTheTyping(samples, labels) {
			continue
		}
		respelt := slices.ContainsFunc(samples, Sample.isRespelt)
		habits[i] = Habit{Lower: isLower(samples) && (lower || respelt), Form: formOf(samples), Labels: labelsOf(l, labels)}
		habits[i].Usual = usualOf(habits[i].Labels, labels, counts, len(samples))
	}
	return habits
}

func (s Sample) isRespelt() bool { return s.Typed != "" && s.Typed != s.Label }

func share(samples []Sample, has func(label string) bool) float64 {
	count := 0
	for _, s := range samples {
		if has(s.Label) {
			count++
		}
	}
	return float64(count) / float64(max(len(samples), 1))
}

func isLower(samples []Sample) bool {
	const strayShare = 0.03
	upper := share(samples, func(label string) bool { return label != strings.ToLower(label) })
	lower := share(samples, func(label string) bool { return label != strings.ToUpper(label) })
	return len(samples) >= leastSamples && upper <= strayShare*lower
}

// followsTheTyping is true of labels that were copied from the text: one value is written in several
// ways, and hardly any label differs from its wording.
func followsTheTyping(samples []Sample, labels []string) bool {
	const strayOneIn = 20
	keys, respelt := map[string]bool{}, 0
	for _, label := range labels {
		keys[words.Key(label)] = true
	}
	for _, s := range samples {
		if s.isRespelt() {
			respelt++
		}
	}
	return len(keys) < len(labels) && respelt*strayOneIn < len(samples)
}

func formOf(samples []Sample) Form {
	for _, f := range []Form{Time, Number} {
		if len(samples) >= leastSamples && share(samples, f.writes) >= formShare {
			return f
		}
	}
	return ""
}

// labelsOf takes labels with the commonest first.
func labelsOf(l *scan.Language, labels []string) map[string]string {
	byKey := map[string]string{}
	for _, label := range labels {
		for _, wording := range Wordings(l, label) {
			if key := words.Key(wording); byKey[key] == "" {
				byKey[key] = label
			}
		}
	}
	return byKey
}

func usualOf(byKey map[string]string, labels []string, counts map[string]int, total int) (usual []string) {
	covered := 0
	for _, label := range labels[:min(len(labels), mostUsual)] {
		if counts[label] >= leastSamples && byKey[words.Key(label)] == label {
			usual, covered = append(usual, label), covered+counts[label]
		}
	}
	if total < leastForUsual || float64(covered) < usualShare*float64(total) {
		return nil
	}
	return usual
}
