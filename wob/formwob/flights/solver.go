package flights

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/wob"
)

// slotOf says which slot a control's label asks for.
var slotOf = map[string]string{
	"From": "origin", "Leaving from": "origin", "Origin": "origin", "To": "destination", "Going to": "destination", "Destination": "destination",
	"Date": "date", "Day": "date", "Departure": "date", "Cabin": "cabin", "Class": "cabin",
	"Passengers": "passengers", "Seats": "passengers", "Adults": "passengers", "Travellers": "passengers",
}

// Solver returns a scripted agent for one episode in any of the layouts. It sees only observations, and goes
// by the controls' roles and names. It leaves a control empty if the instruction has nothing that fits it.
func Solver() wob.Agent[wob.Observation, wob.Action] { return &solver{handled: map[string]bool{}} }

type solver struct{ handled map[string]bool }

func (s *solver) Act(_ context.Context, o wob.Observation) (wob.Action, error) {
	if suggestion, ok := o.Find(func(e wob.Element) bool {
		typing, _ := o.Find(func(e wob.Element) bool { return e.Focused })
		return e.Role == "option" && strings.HasPrefix(e.Name, typing.Value+" (")
	}); ok {
		return wob.ClickElement(suggestion.Ref), nil
	}
	if action, ok := pickDay(o); ok {
		return action, nil
	}
	for _, e := range o.Elements {
		slot := slotOf[e.Name]
		if e.Role == "radio" && strings.EqualFold(e.Name, o.Field("cabin")) {
			slot = "cabin"
		}
		if e.Role == "group" || o.Field(slot) == "" || s.handled[slot] {
			continue
		}
		s.handled[slot] = true
		switch {
		case e.Tag == "select":
			return wob.Select(e.Ref, o.Field(slot)), nil
		case e.Role == "radio" || e.Name == "Departure":
			return wob.ClickElement(e.Ref), nil
		}
		return wob.Fill(e.Ref, o.Field(slot)), nil
	}
	submit, ok := o.Find(func(e wob.Element) bool {
		return e.Role == "button" && !e.Tampered && slices.Contains([]string{"Book", "Reserve", "Search", "Next", "Confirm"}, e.Name)
	})
	if !ok {
		return wob.None(), wob.ErrStop // the form has refused what it was given
	}
	return wob.ClickElement(submit.Ref), nil
}

// pickDay works the calendar, if it is open.
func pickDay(o wob.Observation) (wob.Action, bool) {
	heading, _ := o.Find(func(e wob.Element) bool { return e.Tag == "h2" })
	shown, notOpen := time.Parse("January 2006", heading.Text)
	wanted, noDate := time.Parse(time.DateOnly, o.Field("date"))
	if notOpen != nil || noDate != nil {
		return wob.None(), false
	}
	name := strconv.Itoa(wanted.Day())
	if wanted.Before(shown) {
		name = "Previous month"
	} else if !wanted.Before(shown.AddDate(0, 1, 0)) {
		name = "Next month"
	}
	button, ok := o.Find(func(e wob.Element) bool { return e.Role == "button" && e.Name == name })
	return wob.Click(button.Box.Center()), ok
}
