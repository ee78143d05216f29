package simdial_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology/builtin"
	"github.com/dialogkit/dialogkit/track/simdial"
)

type estimate struct{ Value, SE *float64 }

func goldenRuns(t *testing.T) map[string]struct{ Stats map[string]estimate } {
	var golden struct {
		Runs map[string]struct{ Stats map[string]estimate }
	}
	testenv.OK(t, json.Unmarshal(testenv.Must(os.ReadFile("testdata/stats.json")), &golden))
	return golden.Runs
}

func TestGoldenStatistics(t *testing.T) {
	testenv.Long(t)
	runs := goldenRuns(t)
	testenv.Equal(t, 10, len(runs))
	for name, run := range runs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			domain, preset, _ := strings.Cut(name, "/")
			for _, miss := range misses(run.Stats, measure(t, domain, testenv.Must(sim.Preset(preset)))) {
				t.Error(miss)
			}
		})
	}
}

func TestGoldenStatisticsNoticeASmallChange(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	mix := testenv.Must(sim.Preset("Mix"))
	mix.Environment.ErrorRate -= 0.03
	if len(misses(goldenRuns(t)["restaurant/Mix"].Stats, measure(t, "restaurant", mix))) == 0 {
		t.Error("a better recogniser passes too")
	}
}

// misses applies the rule: a difference of at most 4.5 standard errors.
func misses(want map[string]estimate, got map[string]*ratio) (all []string) {
	for name, w := range want {
		if name == "len_max" || strings.HasSuffix(name, "_per_user_turn") {
			continue
		}
		value, se := got[name].estimate()
		if name == "len_sd" {
			value, se = got["len_mean"].deviation()
		}
		if w.Value == nil && math.IsNaN(value) {
			continue
		}
		if w.Value == nil || !(math.Abs(value-*w.Value) <= 4.5*max(math.Hypot(se, *w.SE), 1e-6)) {
			all = append(all, fmt.Sprintf("%s is %v, want %s", name, value, testenv.Must(json.Marshal(w))))
		}
	}
	return all
}

// A ratio holds a numerator and a denominator for each dialog.
type ratio struct{ over, under []float64 }

func (r *ratio) estimate() (value, se float64) {
	if r == nil {
		return 0, 0
	}
	var over, under, squares float64
	for i := range r.over {
		over, under = over+r.over[i], under+r.under[i]
	}
	for i := range r.over {
		residual := r.over[i] - over/under*r.under[i]
		squares += residual * residual
	}
	return over / under, math.Sqrt(squares) / under
}

func (r *ratio) deviation() (sd, se float64) {
	mean, _ := r.estimate()
	var second, fourth float64
	n := float64(len(r.over))
	for _, x := range r.over {
		square := (x - mean) * (x - mean)
		second, fourth = second+square/n, fourth+square*square/n
	}
	return math.Sqrt(second), math.Sqrt((fourth-second*second)/n) / (2 * math.Sqrt(second))
}

const databases, dialogsEach = 24, 250

func measure(t *testing.T, domain string, c sim.Complexity) map[string]*ratio {
	d, all := testenv.Must(builtin.Load(domain)), map[string]*ratio{}
	for seed := range uint64(databases) {
		s := testenv.Must(simdial.New(t.Context(), d, &simdial.Options{Options: sim.Options{Complexity: c, Seed: seed, Reference: true}, DatabaseSeed: seed}))
		for i := range dialogsEach {
			made := testenv.Must(s.Dialog(t.Context(), i))
			if len(made.Turns) > 103 {
				t.Fatalf("a dialog has %d turns", len(made.Turns))
			}
			tally{all, int(seed)*dialogsEach + i}.dialog(made)
		}
	}
	for name, r := range all {
		if strings.Contains(name, ".") {
			r.under = all["len_mean"].under // acts count per dialog
		}
	}
	return all
}

type tally struct {
	all   map[string]*ratio
	place int
}

func (c tally) add(name string, over, under float64) {
	if c.all[name] == nil {
		c.all[name] = &ratio{make([]float64, databases*dialogsEach), make([]float64, databases*dialogsEach)}
	}
	c.all[name].over[c.place] += over
	c.all[name].under[c.place] += under
}

func (c tally) share(name string, applies, holds bool) {
	switch {
	case !applies:
		c.add(name, 0, 0)
	case holds:
		c.add(name, 1, 1)
	default:
		c.add(name, 0, 1)
	}
}

func (c tally) dialog(d dialog.Dialog) {
	turns := float64(len(d.Turns))
	c.add("len_mean", turns, 1)
	c.share("abandoned_rate", true, turns == 103)
	for _, t := range d.Turns {
		if t.Speaker == dialog.User {
			c.userTurn(t)
			continue
		}
		c.systemTurn(t)
		if t.Actions.Has(dialog.ActQuery) {
			c.add("kb_ratio_mean", 1/turns, 0)
			c.add("kb_ratio_pooled", 1, 0)
		}
	}
	c.add("kb_ratio_mean", 0, 1)
	c.add("kb_ratio_pooled", 0, turns)
	c.add("belief_mean", 0, float64(len(d.Simulation.Searches[0].Values)*(len(d.Turns)+1)/2))
}

func (c tally) systemTurn(t dialog.LabelledTurn) {
	for _, a := range t.Actions {
		c.add("sys."+string(a.Act()), 1, 0)
	}
	for arg := range t.Actions.Args(dialog.ActRequest) {
		if arg.IsBuiltIn() {
			c.add("sys.request."+arg.Key.Slot[1:], 1, 0)
		} else {
			c.add("sys.request.slot", 1, 0)
		}
	}
	for _, candidates := range t.Belief.Candidates {
		c.add("belief_mean", candidates[0].Score, 0)
	}
	for _, goal := range t.Belief.Goals {
		c.add("goal_conf_mean", goal.Score, 1)
	}
}

func (c tally) userTurn(t dialog.LabelledTurn) {
	c.add("conf_mean", t.Confidence, 1)
	c.share("conf_low_rate", true, t.Confidence < 0.6)
	informs, repairs := 0, false
	for i, a := range t.Labels.Actions {
		if c.add("usr."+string(a.Act()), 1, 0); a.Act() != dialog.ActInform {
			continue
		}
		heard := t.Labels.Heard[i].Args()
		c.share("dont_care_rate", true, heard[0].Value.IsDontCare())
		c.share("self_correct_rate", true, len(heard) > 1)
		for denied := range t.Labels.Actions[:i].Args(dialog.ActDisconfirm) {
			repairs = repairs || denied.Key == heard[0].Key
		}
		informs++
	}
	c.share("multi_inform_rate", informs > 0, informs > 1)
	c.share("reject_inform_rate", t.Labels.Actions.Has(dialog.ActDisconfirm), repairs)

	text := t.Text
	_, after, restarted := strings.Cut(text, " I mean, ")
	if restarted {
		text = after
	}
	tokens := strings.Fields(text)
	fluent := slices.DeleteFunc(slices.Clone(tokens), func(word string) bool { return word == "um" || word == "er" || word == "erm" })
	eligible := len(fluent) >= 5 && !t.Labels.Actions.Has(dialog.ActKBReturn)
	c.share("hesitation_rate", eligible, len(fluent) < len(tokens))
	c.share("restart_rate", eligible, restarted)
}
