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
// Whatever else the request carries, such as a form's hidden defaults, earns nothing; and a parameter
// that is sent with several values is right only if the goal has them all.
func (t Task) Score(goal dialog.Frame, sent url.Values) (share float64, reason string, err error) {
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
	return float64(len(pairs)-len(wrong)) / float64(len(pairs)), strings.Join(wrong, "; "), nil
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
