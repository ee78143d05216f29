package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// locker is a Slot whose values are odd numbers behind an L.
type locker struct{}

func (locker) Key() ontology.Key { return ontology.Key{Domain: "depot", Slot: "locker"} }
func (locker) Values() []string  { return nil }
func (locker) Info() ontology.SlotInfo {
	return ontology.SlotInfo{Role: ontology.Supplied, Examples: []string{"L11", "L23", "L45"}}
}

func (locker) Check(v ontology.Value) error {
	if v.IsUnset() || v.IsDontCare() {
		return nil
	}
	item, _ := v.One()
	_, err := lockerCodec.Parse(item)
	return err
}

var lockerCodec = ontology.Codec[int]{
	Format: func(n int) string { return fmt.Sprint("L", n) },
	Parse: func(item string) (int, error) {
		digits, marked := strings.CutPrefix(item, "L")
		if n, err := strconv.Atoi(digits); marked && err == nil && n%2 == 1 {
			return n, nil
		}
		return 0, errors.New("expected L and an odd number")
	},
}

// size is a closed Slot.
type size struct{}

func (size) Key() ontology.Key       { return ontology.Key{Domain: "depot", Slot: "size"} }
func (size) Values() []string        { return []string{"letter", "parcel", "crate"} }
func (size) Info() ontology.SlotInfo { return ontology.SlotInfo{Kind: ontology.KindEnum} }

func (s size) Check(v ontology.Value) error {
	if item, _ := v.One(); v.IsUnset() || v.IsDontCare() || slices.Contains(s.Values(), item) {
		return nil
	}
	return fmt.Errorf("%s is no size", v)
}

// depot is a Domain.
type depot struct{}

func (depot) Name() string           { return "depot" }
func (depot) Slots() []ontology.Slot { return []ontology.Slot{size{}, locker{}} }

func (d depot) Slot(name string) (ontology.Slot, bool) {
	for _, s := range d.Slots() {
		if s.Key().Slot == name {
			return s, true
		}
	}
	return nil, false
}

func (depot) Info() ontology.DomainInfo {
	return ontology.DomainInfo{Intents: []ontology.Intent{{Name: "send", Transactional: true, Required: []string{"size", "locker"}}}}
}

// scan is an Action: the user holds a locker's label to a reader.
type scan string

func (scan) Act() dialog.Act { return dialog.ActInform }
func (s scan) Args() []dialog.Arg {
	return []dialog.Arg{{Key: locker{}.Key(), Value: ontology.Of(string(s))}}
}
