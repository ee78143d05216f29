package sim

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// A world is what all dialogs of a simulator share, and none changes.
type world struct {
	Options
	domain      ontology.Domain
	given, told []*slot // what the user can give, and what they can ask for
	slots       map[ontology.Key]*slot
	today       ontology.Day
	hasDates    bool

	rows     map[string]ontology.Row // by id
	distinct []ontology.Row          // one for each combination of constraints
	digest   string

	answerSizes, searchCounts distribution
}

type slot struct {
	ontology.Slot
	key                 ontology.Key
	constraint, ordered bool
	listed              []ontology.Value // of a closed, single-valued slot
	// asksAny says that a yes-or-no question may propose any value, and not only those in asks.
	asksAny bool
	asks    map[ontology.Value]bool
	spare   ontology.Value // for when drawing a value fails by bad luck
}

func newWorld(ctx context.Context, d ontology.Domain, db ontology.Database, o Options) (*world, error) {
	o.Lang, o.Now = cmp.Or(o.Lang, d.Info().Lang, "en"), cmp.Or(o.Now, draw.Epoch())
	w := &world{
		Options: o, domain: d, slots: map[ontology.Key]*slot{}, today: ontology.DayOf(o.Now),
		answerSizes: newDistribution(o.Complexity.Proposition.MultiSlots), searchCounts: newDistribution(o.Complexity.Proposition.MultiGoals),
	}
	for _, declared := range d.Slots() {
		s, err := w.newSlot(declared)
		if err != nil {
			return nil, err
		}
		w.slots[s.key], w.hasDates = s, w.hasDates || s.Info().Kind == ontology.KindDate
		if s.Info().Role.Informable() {
			w.given = append(w.given, s)
		}
		if s.Info().Role.Has(ontology.Requestable) {
			w.told = append(w.told, s)
		}
	}
	if w.given == nil {
		return nil, errors.New("slots: none is a constraint or supplied, so the user has nothing to say")
	}
	rows, err := db.Lookup(ctx, ontology.Query{})
	if err != nil {
		return nil, fmt.Errorf("read the database: %w", err)
	}
	if _, err := ontology.NewTable(d, rows); err != nil {
		return nil, fmt.Errorf("database: %w", err)
	}
	if len(rows) == 0 {
		return nil, errors.New("the database has no rows")
	}
	w.learn(rows)
	return w, nil
}

func (w *world) newSlot(declared ontology.Slot) (s *slot, err error) {
	info := declared.Info()
	s = &slot{Slot: declared, key: declared.Key(), constraint: info.Role.Has(ontology.Constraint), ordered: info.Kind.Ordered() && !info.Multi, asks: map[ontology.Value]bool{}}
	for _, item := range declared.Values() {
		if !info.Multi {
			s.listed = append(s.listed, ontology.Of(item))
		}
	}
	base, _, _ := strings.Cut(w.Lang, "-")
	templates := info.Wording[base].Templates
	if templates == nil {
		templates = info.Wording[w.Lang].Templates
	}
	for key := range templates {
		if item, ok := strings.CutPrefix(key, "user.yn_question="); ok {
			s.asks[ontology.Of(item)] = true
		}
	}
	s.asksAny = templates["user.yn_question"] != nil || len(s.asks) == 0 && !w.Reference
	s.spare, err = ontology.DrawValue(declared, newRand(0), w.today)
	return s, err
}

func (w *world) learn(rows []ontology.Row) {
	w.rows = make(map[string]ontology.Row, len(rows))
	seen, digest := map[string]bool{}, sha256.New()
	for _, row := range rows {
		w.rows[row.ID] = row
		var combination, facts []byte
		for _, s := range w.domain.Slots() {
			cell := fmt.Appendf(nil, "%q", row.Values[s.Key().Slot].Items())
			if facts = append(facts, cell...); w.slots[s.Key()].constraint {
				combination = append(combination, cell...)
			}
		}
		digest.Write(fmt.Appendf(facts, "%q", row.ID))
		if !seen[string(combination)] {
			seen[string(combination)], w.distinct = true, append(w.distinct, row)
		}
	}
	w.digest = hex.EncodeToString(digest.Sum(nil)[:8])
}

func (w *world) builtIn(name string) ontology.Key {
	return ontology.Key{Domain: w.domain.Name(), Slot: name}
}

func (w *world) anyValue(s *slot, r *rand.Rand) ontology.Value {
	if s.listed != nil {
		return draw.Pick(r, s.listed)
	}
	if v, err := ontology.DrawValue(s.Slot, r, w.today); err == nil {
		return v
	}
	return s.spare
}

// anyAnswer is anyValue with don't-care as one more value of a constraint.
func (w *world) anyAnswer(s *slot, r *rand.Rand) ontology.Value {
	const openValues = 12
	if s.constraint && r.IntN(cmp.Or(len(s.listed), openValues)+1) == 0 {
		return ontology.DontCare()
	}
	return w.anyValue(s, r)
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, draw.Mix(seed))) }

func happens(r *rand.Rand, p float64) bool { return p > 0 && r.Float64() < p }

// A distribution is over counts, in rising order.
type distribution struct {
	counts  []int
	chances []float64
}

func newDistribution(chances map[int]float64) (d distribution) {
	for _, count := range slices.Sorted(maps.Keys(chances)) {
		if chances[count] > 0 {
			d.counts, d.chances = append(d.counts, count), append(d.chances, chances[count])
		}
	}
	return d
}

func (d distribution) draw(r *rand.Rand) int {
	left := r.Float64()
	for i, count := range d.counts {
		if left -= d.chances[i]; left < 0 || i == len(d.counts)-1 {
			return count
		}
	}
	return 1
}
