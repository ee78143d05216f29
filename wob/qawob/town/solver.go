package town

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/wob"
)

// A route leads to an answer. A {slot} in it stands for the question's value.
type route struct {
	menu   string
	inputs [][2]string // a control's name, and what goes into it
	link   string      // to follow afterwards
	// The answer stands so many cells after the cell with that text.
	label string
	cells int
}

func routes() map[string]route {
	lookUp := func(menu, slot, label string) route {
		return route{menu, [][2]string{{"Search", slot}}, slot, label, 1}
	}
	ride, day := [][2]string{{"From", "{from}"}, {"To", "{to}"}}, [][2]string{{"Day", "{day}"}}
	letter, street := [][2]string{{"Grams", "{grams}"}, {"Zone", "{zone}"}}, [][2]string{{"Street", "{street}"}}
	return map[string]route{
		"book-author": lookUp("Library", "{book}", "Author"), "book-year": lookUp("Library", "{book}", "Year"), "book-shelf": lookUp("Library", "{book}", "Shelf"),
		"cooking-time": lookUp("Recipes", "{dish}", "Cooking time"), "servings": lookUp("Recipes", "{dish}", "Serves"), "nutrient": lookUp("Recipes", "{dish}", "{nutrient}"),
		"bus-fare": {"Buses", ride, "", "Fare", 1}, "first-bus": {"Buses", ride, "", "First", 1}, "last-bus": {"Buses", ride, "", "Last", 2},
		"sunrise": {"Weather", day, "", "Sunrise", 1}, "temperature": {"Weather", day, "", "{time}", 1}, "wind": {"Weather", day, "", "{time}", 2},
		"high-water": {"Tides", day, "", "High water", 1},
		"postage":    {"Postage", letter, "", "Price", 1}, "delivery": {"Postage", letter, "", "Delivery", 1},
		"rubbish-day": {"Bins", street, "", "Rubbish", 1}, "glass-day": {"Bins", street, "", "Glass", 1},
		"opens": {"Opening hours", nil, "", "{place}", 1}, "closes": {"Opening hours", nil, "", "{place}", 2},
		"room": {"Council staff", nil, "", "{person}", 1}, "phone": {"Council staff", nil, "", "{person}", 2},
	}
}

// A move is done on the control with a name: a click, or with a value, filling or choosing.
type move struct{ name, value string }

type solver struct {
	route
	moves    []move
	answered bool
}

// Solver returns a scripted agent for one question of a template. It sees only observations, clicks the answer and stops.
func Solver(template string) (wob.Agent[wob.Observation, wob.Action], error) {
	r, ok := routes()[template]
	if !ok {
		return nil, suggest.Unknown("template", template, slices.Sorted(maps.Keys(routes())))
	}
	s := &solver{route: r, moves: []move{{name: "Menu"}, {name: r.menu}}}
	for _, input := range r.inputs {
		s.moves = append(s.moves, move{input[0], input[1]})
	}
	if r.inputs != nil {
		s.moves = append(s.moves, move{name: "Go"})
	}
	if r.link != "" {
		s.moves = append(s.moves, move{name: r.link})
	}
	return s, nil
}

func (s *solver) Act(_ context.Context, o wob.Observation) (wob.Action, error) {
	filled := func(text string) string {
		if slot, ok := strings.CutPrefix(text, "{"); ok {
			return o.Field(strings.TrimSuffix(slot, "}"))
		}
		return text
	}
	if s.answered {
		return wob.None(), wob.ErrStop
	}
	if len(s.moves) == 0 {
		return s.answer(o, filled(s.label))
	}
	m := s.moves[0]
	s.moves = s.moves[1:]
	e, ok := o.Find(func(e wob.Element) bool { return e.Name == filled(m.name) && e.Role != "heading" })
	switch {
	case !ok:
		return wob.None(), fmt.Errorf("%s has no control named %q", o.URL, filled(m.name))
	case m.value == "":
		return wob.Click(e.Box.Center()), nil
	case e.Options != nil:
		return wob.Select(e.Ref, filled(m.value)), nil
	}
	return wob.Fill(e.Ref, filled(m.value)), nil
}

func (s *solver) answer(o wob.Observation, label string) (wob.Action, error) {
	i := slices.IndexFunc(o.Elements, func(e wob.Element) bool { return (e.Tag == "dt" || e.Tag == "td") && strings.EqualFold(e.Text, label) })
	if i < 0 || i+s.cells >= len(o.Elements) {
		return wob.None(), fmt.Errorf("%s does not show %q", o.URL, label)
	}
	at := o.Elements[i+s.cells].Box.Center()
	if s.answered = o.View.Contains(at); !s.answered {
		return wob.ScrollDown(o.View.Center()), nil
	}
	return wob.Click(at), nil
}
