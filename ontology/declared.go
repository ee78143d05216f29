package ontology

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// declared is the ready-made Slot.
type declared struct {
	key     Key
	info    SlotInfo
	values  []string
	known   map[string]bool
	pattern *regexp.Regexp
	custom  func(item string) error
}

func (s *declared) Key() Key         { return s.key }
func (s *declared) Values() []string { return s.values }
func (s *declared) Info() SlotInfo   { return s.info }

// declare returns a usable slot even with an error, so that a builder can go on.
func declare(key Key, info SlotInfo, values []string) (*declared, error) {
	s := &declared{key: key, info: info.clone()}
	if info.Kind == KindBool && len(values) == 0 {
		values = []string{"true", "false"}
	}
	if err := s.checkShape(len(values)); err != nil {
		return s, err
	}
	known := make(map[string]bool, len(values))
	for _, item := range values {
		if known[item] {
			return s, fmt.Errorf("value %q is listed twice", item)
		}
		if err := s.checkItem(item); err != nil {
			return s, fmt.Errorf("values: %w", err)
		}
		known[item] = true
	}
	if len(values) > 0 {
		s.values, s.known = slices.Clone(values), known
	}
	return s, nil
}

func (s *declared) checkShape(values int) error {
	info := s.info
	switch {
	case info.Kind != KindCustom && !slices.Contains(kinds(), info.Kind):
		return suggest.Unknown("kind", string(info.Kind), kinds())
	case info.Kind == KindEnum && values == 0:
		return errors.New("an enum needs values")
	case info.Kind == KindText && values > 0:
		return errors.New("open text has examples, not values; use an enum for a closed list")
	case info.Kind == KindPattern && info.Pattern == "":
		return errors.New("a slot of kind pattern needs a pattern")
	case info.Kind != KindPattern && info.Pattern != "":
		return fmt.Errorf("a pattern needs the kind pattern, not %q", info.Kind)
	case !info.Kind.Ordered() && info.Min+info.Max != "":
		return fmt.Errorf("min and max need a number, date or time, not the kind %q", info.Kind)
	case info.Kind != KindMoney && info.Currency != "":
		return fmt.Errorf("a currency needs the kind money, not %q", info.Kind)
	}
	if _, err := decimalsOf(info.Currency); err != nil && info.Kind == KindMoney {
		return fmt.Errorf("currency: %w", err)
	}
	for _, bound := range []string{info.Min, info.Max} {
		if err := checkForm(info.Kind, bound); err != nil && bound != "" {
			return fmt.Errorf("min and max: %w", err)
		}
	}
	if info.Min != "" && info.Max != "" && info.Kind.compare(info.Min, info.Max) > 0 {
		return fmt.Errorf("min %s is above max %s", info.Min, info.Max)
	}
	if info.Pattern == "" {
		return nil
	}
	// Compiled alone first, so that a stray bracket cannot pair up with ours.
	_, err := regexp.Compile(info.Pattern)
	if err == nil {
		s.pattern, err = regexp.Compile(`^(?:` + info.Pattern + `)$`)
	}
	if err != nil {
		return fmt.Errorf("pattern: %w", err)
	}
	return nil
}

func (s *declared) Check(v Value) error {
	if err := s.check(v); err != nil {
		return fmt.Errorf("slot %s: %w", s.key, err)
	}
	return nil
}

func (s *declared) check(v Value) error {
	if s.info.Kind.Ordered() && v.IsRange() {
		return checkRange(s.info, v)
	}
	if item, ok := v.One(); ok {
		return s.checkItem(item)
	}
	items := v.Items()
	if len(items) > 1 && !s.info.Multi {
		return fmt.Errorf("expected one value, found %d", len(items))
	}
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		if err := s.checkItem(item); err != nil {
			return err
		}
		if seen[item] {
			return fmt.Errorf("value %q is repeated", item)
		}
		seen[item] = true
	}
	return nil
}

func (s *declared) checkItem(item string) error {
	info := s.info
	switch {
	case s.known[item]:
		return nil
	case s.known != nil:
		return suggest.Unknown("value", item, s.values)
	case strings.TrimSpace(item) == "":
		return errors.New("a value cannot be blank")
	case !utf8.ValidString(item):
		return fmt.Errorf("value %.40q is not UTF-8", item)
	case s.custom != nil:
		return s.custom(item)
	case s.pattern != nil && !s.pattern.MatchString(item):
		return fmt.Errorf("value %.40q does not match the pattern %s", item, info.Pattern)
	}
	if err := checkForm(info.Kind, item); err != nil {
		return err
	}
	if info.Kind == KindMoney {
		if err := checkMoney(info, item); err != nil {
			return err
		}
	}
	if info.Min != "" && info.Kind.compare(item, info.Min) < 0 {
		return fmt.Errorf("%s is below the minimum, %s", item, info.Min)
	}
	if info.Max != "" && info.Kind.compare(item, info.Max) > 0 {
		return fmt.Errorf("%s is above the maximum, %s", item, info.Max)
	}
	return nil
}

// checkForm demands the stored spelling, since values are compared as text.
func checkForm(kind Kind, item string) error {
	stored, err := kind.spell(item)
	if err == nil && stored != item {
		return fmt.Errorf("write %q as %q", item, stored)
	}
	return err
}

func kinds() []Kind {
	return []Kind{KindEnum, KindInteger, KindNumber, KindBool, KindText, KindPattern, KindDate, KindTime, KindMoney, KindPeriod}
}

// spell returns the stored spelling of an item.
func (k Kind) spell(item string) (string, error) {
	switch k {
	case KindInteger:
		return canon.Integer(item)
	case KindNumber:
		return canon.Number(item)
	case KindBool:
		return canon.Bool(item)
	case KindDate:
		return canon.Date(item)
	case KindTime:
		return canon.Clock(item)
	case KindMoney:
		return spellMoney(item)
	case KindPeriod:
		p, err := parsePeriod(item)
		return p.String(), err
	default:
		return item, nil
	}
}

// compare orders two items in their stored spelling.
func (k Kind) compare(a, b string) int {
	if k == KindInteger || k == KindNumber {
		return canon.CompareNumbers(a, b)
	}
	if k == KindMoney {
		return canon.CompareNumbers(amountOf(a), amountOf(b))
	}
	return strings.Compare(a, b)
}

func (info SlotInfo) clone() SlotInfo {
	info.Examples = slices.Clone(info.Examples)
	info.Wording = maps.Clone(info.Wording)
	for lang, w := range info.Wording {
		w.Names, w.Values, w.Templates = slices.Clone(w.Names), cloneLists(w.Values), cloneLists(w.Templates)
		info.Wording[lang] = w
	}
	return info
}

func cloneLists(lists map[string][]string) map[string][]string {
	lists = maps.Clone(lists)
	for key, list := range lists {
		lists[key] = slices.Clone(list)
	}
	return lists
}
