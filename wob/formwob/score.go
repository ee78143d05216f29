package formwob

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/params"
	"github.com/dialogkit/dialogkit/wob/web"
)

// A pair is a slot that a goal fills.
type pair struct {
	slot  ontology.Slot
	items []string
}

func (p pair) field() wob.Field {
	return wob.Field{Key: p.slot.Key().Slot, Value: strings.Join(p.items, ", ")}
}

// pairs are in the domain's order. Don't-care, and the slots of other domains, ask nothing of the form.
func (t Task) pairs(goal dialog.Frame) (pairs []pair) {
	for _, slot := range t.Domain.Slots() {
		if items := goal.Value(slot.Key()).Items(); len(items) > 0 {
			pairs = append(pairs, pair{slot, items})
		}
	}
	return pairs
}

func (t Task) submits(r web.Request) bool {
	method, pattern := splitSubmit(t.Submit)
	matches, _ := path.Match(pattern, r.URL.Path) // Check has tried the pattern
	if !matches || r.Method == "OPTIONS" || method != "" && !strings.EqualFold(method, r.Method) {
		return false
	}
	// A form may lie at the address to which it submits. Fetching it carries no parameter, or only those of the task's URL.
	first, err := url.Parse(t.Site.URL)
	return r.Method != "GET" || len(r.Params) > 0 && (err != nil || r.Params.Encode() != first.Query().Encode())
}

// Score returns the share of a goal's pairs that a request's parameters carry, and says which they do not.
// A form's hidden defaults earn nothing, and a parameter that is sent with several values is right only if the goal
// has them all. An extra counts as one more pair, and a wrong one: a yes or a list that is sent for a slot of which
// the goal says nothing. An [Env] also sees what the agent changed, and so finds more extras.
func (t Task) Score(goal dialog.Frame, sent url.Values) (share float64, reason string, err error) {
	return t.score(goal, sent, nil)
}

func (t Task) score(goal dialog.Frame, sent url.Values, changed []web.Control) (share float64, reason string, err error) {
	pairs := t.pairs(goal)
	if len(pairs) == 0 {
		return 0, "", errors.New("the goal has no value for any slot of the domain " + t.Domain.Name())
	}
	var wrong []string
	for _, p := range pairs {
		param := t.Params[p.slot.Key().Slot]
		name := cmp.Or(param.Name, p.slot.Key().Slot)
		if got := carried(sent, name); !param.carries(p, got) {
			wrong = append(wrong, fmt.Sprintf("%s is %.80q, not %s", name, strings.Join(got, ", "), p.field().Value))
		}
	}
	right, extras := len(pairs)-len(wrong), t.extras(goal, sent, changed)
	for _, name := range extras {
		wrong = append(wrong, fmt.Sprintf("%s is %.80q, which was not asked for", name, strings.Join(carried(sent, name), ", ")))
	}
	return float64(right) / float64(len(pairs)+len(extras)), strings.Join(wrong, "; "), nil
}

// extras names the parameters that carry what nobody asked for.
func (t Task) extras(goal dialog.Frame, sent url.Values, changed []web.Control) (names []string) {
	judged := slices.Clone(t.Free)
	for _, slot := range t.Domain.Slots() {
		param := t.Params[slot.Key().Slot]
		name := cmp.Or(param.Name, slot.Key().Slot)
		touched := slices.ContainsFunc(changed, func(c web.Control) bool { return sameParam(c.Name, name) })
		unasked := goal.Value(slot.Key()).IsUnset() && !slices.Contains(t.Free, name)
		if unasked && param.addsSomething(slot, carried(sent, name), touched) {
			names = append(names, name)
		}
		judged = append(judged, name)
	}
	for _, c := range changed {
		isJudged := slices.ContainsFunc(judged, func(name string) bool { return sameParam(c.Name, name) })
		if c.Option && !isJudged && len(carried(sent, params.Leaf(c.Name)))+len(sent[c.Name]) > 0 {
			names, judged = append(names, c.Name), append(judged, c.Name)
		}
	}
	return names
}

// untold leaves out the controls that the instruction has told the agent to change.
func (t Task) untold(told dialog.Frame, changed []web.Control) []web.Control {
	return slices.DeleteFunc(slices.Clone(changed), func(c web.Control) bool {
		return slices.ContainsFunc(t.pairs(told), func(p pair) bool {
			return sameParam(c.Name, cmp.Or(t.Params[p.slot.Key().Slot].Name, p.slot.Key().Slot))
		})
	})
}

func sameParam(a, b string) bool { return params.Leaf(a) == params.Leaf(b) }

// addsSomething reports whether what is sent for a slot is more than a form's default.
func (p Param) addsSomething(slot ontology.Slot, got []string, touched bool) bool {
	got = slices.DeleteFunc(slices.Clone(got), func(value string) bool { return strings.TrimSpace(value) == "" })
	if slot.Info().Kind == ontology.KindBool {
		// A form may send a hidden "no" before a ticked box.
		return slices.ContainsFunc(got, func(value string) bool { return p.carries(pair{slot, []string{"true"}}, []string{value}) })
	}
	return len(got) > 0 && (touched || slot.Info().Multi)
}

func carried(sent url.Values, name string) (values []string) {
	if sent.Has(name) {
		return sent[name]
	}
	for key, more := range sent {
		if params.Leaf(key) == name || strings.HasPrefix(key, name+".") {
			values = append(values, more...)
		}
	}
	slices.Sort(values)
	return values
}

func (p Param) carries(want pair, got []string) bool {
	kind := want.slot.Info().Kind
	expected := make([]string, len(want.items))
	for i, item := range want.items {
		if expected[i] = canonical(kind, storedLayouts[kind], item); p.Values[item] != "" {
			expected[i] = canonical(kind, p.Layout, p.Values[item])
		}
	}
	var found []string
	for _, value := range got {
		found = append(found, canonical(kind, p.Layout, value))
	}
	if kind == ontology.KindBool && len(found) == 0 {
		found = []string{"false"} // a box that is not ticked sends nothing
	}
	slices.Sort(expected)
	slices.Sort(found)
	return slices.Equal(slices.Compact(expected), slices.Compact(found))
}

func canonical(kind ontology.Kind, layout, value string) string {
	value = strings.Join(strings.Fields(norm.NFC.String(value)), " ")
	switch kind {
	case ontology.KindDate, ontology.KindTime:
		if t, err := time.Parse(cmp.Or(layout, storedLayouts[kind]), value); err == nil {
			return t.String()
		}
	case ontology.KindInteger, ontology.KindNumber:
		if x, err := strconv.ParseFloat(value, 64); err == nil {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	case ontology.KindBool:
		if value == "on" {
			return "true"
		}
		if b, err := strconv.ParseBool(value); err == nil {
			return strconv.FormatBool(b)
		}
	}
	return strings.ToLower(value)
}
