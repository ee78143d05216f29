package corpus

import (
	"cmp"
	"errors"
	"math"
	"strconv"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A remembered is an entry of the last state and its text. States are half of a file, and most
// of their entries stay the same from turn to turn.
type remembered[T comparable] struct {
	entry T
	text  []byte
}

func writeRemembered[T comparable](j *jsonText, last *[]remembered[T], i int, entry T, write func()) {
	if i == len(*last) {
		*last = append(*last, remembered[T]{})
	}
	r := &(*last)[i]
	if j.startItem(); r.text != nil && r.entry == entry {
		j.text = append(j.text, r.text...)
		return
	}
	start := len(j.text)
	j.keyed = true // the item has been started
	j.open('{')
	write()
	j.close('}')
	r.entry, r.text = entry, append(r.text[:0], j.text[start:]...)
}

func (e *simDialEncoder) writeScore(name string, score float64) {
	if math.IsNaN(score) || math.IsInf(score, 0) {
		e.err = cmp.Or(e.err, errors.New("a score in the belief is not a finite number"))
	}
	e.field(name).float(score)
}

func (e *simDialEncoder) writeState(belief *dialog.Summary) {
	e.field("state").open('{')
	e.field("usr_slots").open('[')
	for i, s := range e.given {
		var best dialog.Candidate
		if candidates := belief.Candidates[s.key]; len(candidates) > 0 {
			best = candidates[0]
		}
		if best.Value.IsDontCare() {
			best.Value = ontology.Value{}
		}
		writeRemembered(&e.jsonText, &e.lastSlots, i, best, func() {
			e.field("name").string(s.name)
			e.writeScore("max_conf", best.Score)
			s.writeText(e.field("max_val"), best.Value)
		})
	}
	e.close(']')
	e.field("sys_goals").open('[')
	for i, goal := range belief.Goals {
		writeRemembered(&e.jsonText, &e.lastGoals, i, goal, func() {
			s := e.slot(goal.Key)
			e.field("name").string(s.name)
			e.writeScore("conf", goal.Score)
			e.field("delivered").bool(goal.Delivered)
			s.writeText(e.field("value"), goal.Value)
			s.writeText(e.field("expected"), goal.Expected)
		})
	}
	e.close(']')
	e.field("kb_update").bool(len(belief.Pending) > 0)
	e.close('}')
}

// writeSimulation writes the record as our own format does, on one line.
func (e *simDialEncoder) writeSimulation(s *dialog.Simulation) {
	e.field("simulation").open('{')
	e.oneLine = true
	e.field("domain").string(s.Domain)
	e.field("complexity").string(s.Complexity)
	e.field("database").string(s.Database)
	e.field("seed").raw(strconv.FormatUint(s.Seed, 10))
	e.field("index").int(s.Index)
	e.field("outcome").string(string(s.Outcome))
	e.field("searches").open('[')
	for _, search := range s.Searches {
		e.writeSearch(search)
	}
	e.close(']')
	e.close('}')
	e.oneLine = false
}

func (e *simDialEncoder) writeSearch(search dialog.Search) {
	e.open('{')
	e.field("intent").string(search.Intent)
	e.field("values").open('{')
	for _, s := range e.given {
		if v := search.Values[s.key]; v.IsDontCare() {
			e.key(s.key.String()).string("dontcare")
		} else if !v.IsUnset() {
			e.key(s.key.String()).strings(v.Items())
		}
	}
	e.close('}')
	e.field("wants").open('[')
	for _, key := range search.Wants {
		e.string(key.String())
	}
	e.close(']')
	e.field("row").string(search.Row)
	e.field("fits").bool(search.Fits)
	e.close('}')
}
