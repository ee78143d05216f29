package ontology

import (
	"fmt"
	"strings"
)

// A Period is the days from First to Last, both included.
type Period struct{ First, Last Day }

// String returns the stored form, such as "2027-02-01/2027-02-28".
func (p Period) String() string { return p.First.String() + "/" + p.Last.String() }

// Contains reports whether d is one of the period's days.
func (p Period) Contains(d Day) bool { return p.First.Compare(d) <= 0 && d.Compare(p.Last) <= 0 }

func parsePeriod(item string) (Period, error) {
	first, last, _ := strings.Cut(item, "/")
	from, firstErr := DayCodec().Parse(first)
	to, lastErr := DayCodec().Parse(last)
	switch {
	case firstErr != nil || lastErr != nil:
		return Period{}, fmt.Errorf("expected a period such as 2027-02-01/2027-02-28, found %.40q", item)
	case to.Compare(from) < 0:
		return Period{}, fmt.Errorf("the period %s ends before it starts", item)
	}
	return Period{from, to}, nil
}

// PeriodCodec reads and writes periods.
func PeriodCodec() Codec[Period] {
	return Codec[Period]{Format: Period.String, Parse: parsePeriod, fits: func(k Kind) bool { return k == KindPeriod }}
}

// Days adds a slot for a period, such as "last month". A single day is a period too.
func Days(b *Builder, name string) Typed[Period] {
	return typed(b.declare(name, SlotInfo{Kind: KindPeriod}, nil), PeriodCodec())
}
