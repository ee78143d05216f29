package tracktest

import (
	"maps"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

type failure func(rule Rule, format string, args ...any)

func checkState(st dialog.State, domains ontology.Domains, fail failure) {
	listed := map[ontology.Key]ontology.Value{}
	for key, v := range st.All() {
		if _, twice := listed[key]; twice || v.IsUnset() || st.Value(key) != v {
			fail(ConsistentView, "All yields %s=%s, which is unset, repeated, or not what Value gives", key, v)
		}
		listed[key] = v
		checkValue(domains, key, v, fail)
	}
	for range st.All() {
		break // an iterator that carries on panics here
	}
	for s := range domains.Slots() {
		if v := st.Value(s.Key()); v != listed[s.Key()] {
			fail(ConsistentView, "Value gives %s=%s, which All leaves out", s.Key(), v)
		}
	}
	summary := st.Summary()
	for _, key := range summary.Requested {
		checkValue(domains, key, ontology.Value{}, fail)
	}
	for name, intent := range summary.Intents {
		d, err := domains.Domain(name)
		if err != nil || !slices.ContainsFunc(d.Info().Intents, func(known ontology.Intent) bool { return known.Name == intent }) {
			fail(ValidValues, "the domain %q has no intent %q", name, intent)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(summary.Candidates), ontology.Key.Compare) {
		candidates := summary.Candidates[key]
		for _, c := range candidates {
			checkValue(domains, key, c.Value, fail)
		}
		if len(candidates) > 0 && candidates[0].Value != listed[key] {
			fail(ConsistentView, "the first candidate of %s is %s, and its value is %s", key, candidates[0].Value, listed[key])
		}
		if !areSound(candidates, summary.Calibrated) {
			fail(SoundScores, "the candidates of %s are %v", key, candidates)
		}
	}
}

func checkValue(domains ontology.Domains, key ontology.Key, v ontology.Value, fail failure) {
	if (dialog.Arg{Key: key}).IsBuiltIn() {
		return
	}
	s, err := domains.Slot(key)
	if err == nil {
		err = s.Check(v)
	}
	if err != nil {
		fail(ValidValues, "%v", err)
	}
}

func areSound(candidates []dialog.Candidate, calibrated bool) bool {
	total, seen := 0.0, map[ontology.Value]bool{}
	for i, c := range candidates {
		if seen[c.Value] || math.IsNaN(c.Score) || i > 0 && c.Score > candidates[i-1].Score || calibrated && c.Score < 0 {
			return false
		}
		total, seen[c.Value] = total+c.Score, true
	}
	return !calibrated || total <= 1+1e-6
}
