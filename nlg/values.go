package nlg

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// formatPlaceholders is placeholders for the keys that start with "value".
func formatPlaceholders(name, variant string) (allowed, needed []string) {
	switch {
	case name == "date" && (variant == "" || variant == "year"):
		return []string{"day", "month", "year"}, []string{"day", "month"}
	case name == "time":
		return []string{"hour", "minute", "period", "hour24"}, nil
	case name == "money":
		return []string{"value", "currency"}, []string{"value"}
	case name == "number":
		return []string{"value"}, nil
	case name == "listed":
		return []string{"slot", "value"}, nil
	case name == "date" && variant == "weekday":
		return []string{"weekday", "value"}, []string{"value"}
	case variant == "between":
		return []string{"low", "high"}, []string{"low", "high"}
	case name == "range", name == "moment":
		return []string{"value"}, []string{"value"}
	}
	return nil, nil
}

func (s *speech) format(name, variant, item string, fill func(name string)) bool {
	p := s.domain.pools.find(use{"value", name}, variant, item)
	if p != nil && s.listing {
		s.expand(p.all[:1], fill)
	} else if p != nil {
		s.expand(p.all, fill)
	}
	return p != nil
}

func (s *speech) value(slot *slotWords, arg dialog.Arg) {
	item, _ := arg.Value.One()
	switch {
	case arg.Key.Slot == dialog.SlotPurpose && s.domain.intents[item] != nil:
		s.intent(item)
	case slot == nil:
		s.write(arg.Value.String())
	case slot.Kind.Ordered() && arg.Value.IsRange():
		s.bounds(slot, arg.Value.Items())
	default:
		s.list(arg.Value.Items(), "and", func(item string) { s.item(slot, item) })
	}
}

func (s *speech) list(items []string, conjunction string, say func(item string)) {
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			s.conjoin(conjunction)
		} else if i > 0 {
			s.format("comma", "", "", nil)
			s.space()
		}
		say(item)
	}
}

func (s *speech) space() {
	if !s.unspaced {
		s.write(" ")
	}
}

func (s *speech) conjoin(conjunction string) {
	s.space()
	s.format(conjunction, "", "", nil)
	s.space()
}

func (s *speech) bounds(slot *slotWords, bounds []string) {
	name := "range"
	if slot.Kind == ontology.KindDate || slot.Kind == ontology.KindTime {
		name = "moment"
	}
	// A year at one end would be read as that of both. Without a now, every date has its own.
	if len(bounds) == 2 && slices.ContainsFunc(bounds, s.needsYear) {
		defer func(now time.Time) { s.now = now }(s.now)
		s.now = time.Time{}
	}
	if len(bounds) == 2 && strings.HasPrefix(bounds[0], ">=") && strings.HasPrefix(bounds[1], "<=") {
		s.format(name, "between", "", func(end string) { s.item(slot, map[string]string{"low": bounds[0], "high": bounds[1]}[end][2:]) })
		return
	}
	s.list(bounds, "and", func(bound string) {
		item := strings.TrimLeft(bound, "<>=")
		variant := map[string]string{">": "above", ">=": "from", "<": "below", "<=": "to"}[bound[:len(bound)-len(item)]]
		if !s.format(name, variant, "", func(string) { s.item(slot, item) }) {
			s.write(bound)
		}
	})
}

func (s *speech) item(slot *slotWords, item string) {
	wordings := slot.values[item]
	switch {
	case len(wordings) > 0 && slot.translated:
		s.write(s.choose(wordings))
	case len(wordings) > 0 && s.speaker == dialog.User && s.uniform()*float64(len(wordings)+1) >= 1:
		s.write(s.choose(wordings))
	case !s.typed(slot.Kind, item):
		s.write(item)
	}
}

// typed writes an item as its kind is written, and reports whether there is such a way.
func (s *speech) typed(kind ontology.Kind, item string) bool {
	switch kind {
	case ontology.KindBool:
		return s.format("bool", item, "", nil)
	case ontology.KindInteger:
		return s.speaker == dialog.User && s.format("number", "", item, func(string) { s.write(item) })
	case ontology.KindNumber:
		return s.decimal(item)
	case ontology.KindMoney:
		return s.money(item)
	case ontology.KindPeriod:
		return s.days(item)
	case ontology.KindDate:
		day, err := time.Parse(time.DateOnly, item)
		return err == nil && s.date(day)
	case ontology.KindTime:
		clock, err := time.Parse("15:04", item)
		return err == nil && s.clock(clock.Hour(), clock.Minute())
	default:
		return false
	}
}

func (s *speech) money(item string) bool {
	amount, currency, _ := strings.Cut(item, " ")
	fill := func(name string) {
		if name == "currency" {
			s.write(currency)
		} else if !s.decimal(amount) {
			s.write(amount)
		}
	}
	return s.format("money", "", currency, fill) || s.format("money", "", "", fill)
}

// days gives both ends of a period their year, and no weekday.
func (s *speech) days(item string) bool {
	first, last, _ := strings.Cut(item, "/")
	write := func(end string) {
		day, _ := time.Parse(time.DateOnly, end) // a slot's Check has passed it
		s.calendarDate(day, "year")
	}
	if first == last {
		write(first)
		return true
	}
	return s.format("days", "between", "", func(end string) { write(map[string]string{"low": first, "high": last}[end]) })
}

// decimal writes a number with the language's decimal mark, if it has decimals.
func (s *speech) decimal(item string) bool {
	before, after, ok := strings.Cut(item, ".")
	if !ok {
		return false
	}
	s.write(before)
	if !s.format("number", "mark", "", func(string) { s.write(".") }) {
		s.write(".")
	}
	s.write(after)
	return true
}

// date leaves out the year only if the date is the next of its name.
func (s *speech) date(day time.Time) bool {
	ahead, variant := s.daysAhead(day), ""
	switch {
	case ahead == 0:
		variant = "today"
	case ahead == 1:
		variant = "tomorrow"
	case ahead > 1 && ahead < 7 && s.speaker == dialog.User && s.uniform() < 0.5:
		return s.format("weekday", "", strings.ToLower(day.Weekday().String()), nil)
	case isFar(ahead):
		variant = "year"
	}
	if !s.listing || ahead == 0 || ahead == 1 {
		return s.calendarDate(day, variant)
	}
	return s.format("date", "weekday", "", func(name string) {
		if name == "weekday" {
			s.format("weekday", "", strings.ToLower(day.Weekday().String()), nil)
		} else {
			s.calendarDate(day, variant)
		}
	})
}

// daysAhead is -1 if there is no now.
func (s *speech) daysAhead(day time.Time) int {
	if s.now.IsZero() {
		return -1
	}
	return int(day.Sub(ontology.DayOf(s.now).At(ontology.Clock{}, time.UTC)).Hours() / 24)
}

func isFar(daysAhead int) bool { return daysAhead < 0 || daysAhead > 300 }

func (s *speech) needsYear(bound string) bool {
	day, err := time.Parse(time.DateOnly, strings.TrimLeft(bound, "<>="))
	return err == nil && isFar(s.daysAhead(day))
}

func (s *speech) calendarDate(day time.Time, variant string) bool {
	return s.format("date", variant, "", func(name string) {
		switch name {
		case "day":
			s.write(strconv.Itoa(day.Day()))
		case "month":
			s.format("month", "", strconv.Itoa(int(day.Month())), nil)
		default:
			s.write(strconv.Itoa(day.Year()))
		}
	})
}

func (s *speech) clock(hour, minute int) bool {
	variant := ""
	if minute == 0 {
		variant = "sharp"
	}
	return s.format("time", variant, "", func(name string) {
		switch name {
		case "hour":
			s.write(strconv.Itoa((hour+11)%12 + 1))
		case "hour24":
			s.write(fmt.Sprintf("%02d", hour))
		case "minute":
			s.write(fmt.Sprintf("%02d", minute))
		default:
			s.format("period", periodOf(hour), "", nil)
		}
	})
}

func periodOf(hour int) string {
	switch {
	case hour < 6:
		return "night"
	case hour < 12:
		return "morning"
	case hour == 12:
		return "noon"
	case hour < 18:
		return "afternoon"
	}
	return "evening"
}
