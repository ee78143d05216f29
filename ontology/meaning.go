package ontology

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A Meaning tells a reader how people speak of a slot. A slot that declares none gets one from
// its name, as docs/domains.md lists.
type Meaning string

// The meanings.
const (
	MeansFrom      Meaning = "from"       // where or when something starts: "from London"
	MeansTo        Meaning = "to"         // where or when it ends: "to Paris"
	MeansPerson    Meaning = "person"     // the whole name of the user, or of whom they act for
	MeansRecipient Meaning = "recipient"  // the name of someone who gets something: "pay Ada"
	MeansFirstName Meaning = "first_name" // a given name alone
	MeansLastName  Meaning = "last_name"  // a surname alone
	MeansAddress   Meaning = "address"    // a street address
	MeansName      Meaning = "name"       // a few words that name a thing, such as a film
	MeansMessage   Meaning = "message"    // any words at all, such as a note
	MeansPeople    Meaning = "people"     // a number of people: "for four"
	MeansNothing   Meaning = "nothing"    // none of these, whatever its name
)

func meanings() []Meaning {
	return []Meaning{
		MeansFrom, MeansTo, MeansPerson, MeansRecipient, MeansFirstName, MeansLastName,
		MeansAddress, MeansName, MeansMessage, MeansPeople, MeansNothing,
	}
}

// A Tense says on which side of today a date or a period lies. Today is on both.
type Tense string

// The tenses. With neither, "Friday" is the next one, and a date may be any.
const (
	Past   Tense = "past"
	Future Tense = "future"
)

// SetMeaning says what a slot stands for.
func (b *Builder) SetMeaning(s Slot, m Meaning) { b.edit(s, func(info *SlotInfo) { info.Means = m }) }

// SetTense says that the dates or periods of the slots lie in the past, or in the future.
func (b *Builder) SetTense(tense Tense, slots ...Slot) {
	for _, s := range slots {
		b.edit(s, func(info *SlotInfo) { info.Tense = tense })
	}
}

// SetAfter says that the value of s comes after that of earlier, as a check-out follows a check-in.
func SetAfter[T any](b *Builder, s, earlier Typed[T]) {
	b.edit(s, func(info *SlotInfo) { info.After = slotName(earlier) })
}

// SetLasting has a bot keep the values of the slots for the user's later tasks.
func (b *Builder) SetLasting(slots ...Slot) {
	for _, s := range slots {
		b.edit(s, func(info *SlotInfo) { info.Lasts = true })
	}
}

// SetSecret has a bot hand the values of the slots to the call that checks them, and to nothing else.
func (b *Builder) SetSecret(slots ...Slot) {
	for _, s := range slots {
		b.edit(s, func(info *SlotInfo) { info.Secret = true })
	}
}

func checkMeaning(d Domain, s Slot) error {
	info := s.Info()
	earlier, found := d.Slot(info.After)
	switch {
	case info.Means != "" && !slices.Contains(meanings(), info.Means):
		return suggest.Unknown("meaning", string(info.Means), meanings())
	case info.Tense != "" && info.Tense != Past && info.Tense != Future:
		return suggest.Unknown("tense", string(info.Tense), []Tense{Past, Future})
	case info.Tense != "" && info.Kind != KindDate && info.Kind != KindPeriod:
		return fmt.Errorf("tense: only a date or a period has one, not the kind %q", info.Kind)
	case info.Secret && info.Lasts:
		return errors.New("a secret is never kept, so it cannot last")
	case info.Secret && info.Kind != KindPattern:
		return errors.New("a secret needs a pattern, by which it is known among other words")
	case info.After == "":
		return nil
	case !found || info.After == slotName(s):
		return fmt.Errorf("after: %q is no other slot of the domain", info.After)
	case !info.Kind.Ordered() || earlier.Info().Kind != info.Kind:
		return fmt.Errorf("after: it and %s must be of one kind that has an order", info.After)
	}
	return nil
}
