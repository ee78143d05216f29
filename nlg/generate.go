package nlg

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// Generate implements [dialog.Generator]. Queries and their results get no words. A value that
// a template expresses without saying it, as with don't-care, gets no span.
func (t *Templates) Generate(ctx context.Context, turn dialog.Turn, seed uint64) (dialog.Turn, error) {
	l, err := t.language(turn.Lang)
	if err = cmp.Or(err, ctx.Err(), turn.Check()); err != nil {
		return turn, err
	}
	s := t.speeches.Get().(*speech)
	defer t.speeches.Put(s)
	*s = speech{
		writer:  writer{text: s.text[:0], unspaced: l.unspaced, seed: seed},
		speaker: turn.Speaker, now: turn.Time, domain: l.domains[t.domains[0].Name()],
	}
	if len(turn.Domains) > 0 {
		s.domain = cmp.Or(l.domains[turn.Domains[0]], s.domain)
	}
	actions, shared := turn.Actions, true
	for i, a := range actions {
		if a.Act() == dialog.ActQuery || a.Act() == dialog.ActKBReturn {
			continue
		}
		if err := t.findSlots(s, l, a); err != nil {
			return turn, fmt.Errorf("%s: %w", a.Act(), err)
		}
		worded, err := s.sayAction(a)
		switch {
		case err != nil:
			return turn, err
		case worded == nil:
			continue
		case shared:
			actions, shared = slices.Clone(actions), false
		}
		actions[i] = worded
	}
	turn.Text, turn.Actions = string(s.text), actions
	return turn, nil
}

// findSlots turns to the action's domain, and checks that it has the slots.
func (t *Templates) findSlots(s *speech, l *language, a dialog.Action) error {
	for i, arg := range a.Args() {
		d := l.domains[arg.Key.Domain]
		switch {
		case d == nil && arg.IsBuiltIn():
		case d == nil || !arg.IsBuiltIn() && d.slots[arg.Key.Slot] == nil:
			_, err := t.domains.Slot(arg.Key)
			return err
		case i > 0 && d != s.domain && !arg.IsBuiltIn():
			return fmt.Errorf("the slot %s is of another domain than the action's first", arg.Key)
		default:
			s.domain = d
		}
	}
	return nil
}

// A speech is one turn being worded.
type speech struct {
	writer
	speaker  dialog.Speaker
	now      time.Time
	domain   *domainWords
	repeated bool // it has said that it repeats itself
	listing  bool // it is in a list of values, which are always written alike, and a date with its weekday
}

func isFlag(arg dialog.Arg) bool {
	return arg.Key.Slot == vocab.SlotSelfCorrect || arg.Key.Slot == vocab.SlotAgain || arg.Key.Slot == dialog.SlotNearest
}

// sayAction returns the action with its values' wording, or nil if that changes nothing.
func (s *speech) sayAction(a dialog.Action) (dialog.Action, error) {
	u, args := use{string(s.speaker), string(a.Act())}, append(make([]dialog.Arg, 0, 8), a.Args()...)
	if _, again := dialog.FindArg(a, vocab.SlotAgain); again && !s.repeated {
		s.repeated = s.sayPlain(use{u.group, "again"}, "")
	}
	for i := range args {
		args[i].Text, args[i].Span = "", dialog.Span{}
	}
	var said bool
	switch {
	case a.Act() == dialog.ActSay:
		said = s.sayText(args)
	case listsValues(u):
		said = s.sayList(u, args)
	case givesValue(u) || a.Act() == dialog.ActRequest:
		said = s.sayEach(u, args)
	case flaggedVariant(a) != "":
		said = s.sayVariant(u, flaggedVariant(a), &args[0])
	case len(args) > 0 && (!args[0].IsBuiltIn() || args[0].Key.Slot == dialog.SlotPurpose):
		said = s.sayArg(u, &args[0], "")
	default:
		said = s.sayPlain(u, "")
	}
	switch {
	case !said:
		return nil, fmt.Errorf("no template under %s.%s fits %s", u.group, u.name, dialog.Actions{a})
	case slices.Equal(args, a.Args()):
		return nil, nil
	case dialog.Score(a) != 1:
		return dialog.WithScore(dialog.NewAction(a.Act(), args...), dialog.Score(a)), nil
	}
	return dialog.NewAction(a.Act(), args...), nil
}

// flaggedVariant returns the variant that the arguments of a bot's act call for, or "".
func flaggedVariant(a dialog.Action) string {
	_, isPast := dialog.FindArg(a, vocab.SlotPast)
	_, isPartly := dialog.FindArg(a, dialog.SlotValue)
	switch {
	case isPast:
		return "past"
	case isPartly:
		return "partly"
	case a.Act() == dialog.ActClarify && len(a.Args()) > 0 && !a.Args()[0].IsBuiltIn():
		return "several"
	}
	return ""
}

func (s *speech) sayVariant(u use, variant string, arg *dialog.Arg) bool {
	p := s.domain.pools.find(u, variant, "")
	if p != nil {
		s.sentence(p.valueless, func(name string) { s.fill(name, s.domain.slots[arg.Key.Slot], arg) })
	}
	return p != nil
}

// sayEach gives each argument a sentence. Of an answer, only the goals are said.
func (s *speech) sayEach(u use, args []dialog.Arg) (said bool) {
	place := func(slot string, role dialog.Role) int {
		return slices.IndexFunc(args, func(arg dialog.Arg) bool { return arg.Role == role && (slot == "" || arg.Key.Slot == slot) })
	}
	isAnswer := place("", dialog.RoleGoal) >= 0
	if place(dialog.SlotNearest, "") >= 0 && place(dialog.SlotDefault, dialog.RoleGoal) >= 0 {
		s.sayPlain(u, "nearest")
	}
	for i := range args {
		arg, variant := &args[i], ""
		if isFlag(*arg) || isAnswer && arg.Role != dialog.RoleGoal {
			continue
		}
		if at := place(vocab.SlotSelfCorrect, ""); at >= 0 && !said && !arg.IsBuiltIn() {
			decoy := dialog.Arg{Key: arg.Key, Value: args[at].Value}
			if s.sayArg(u, &decoy, "") {
				args[at].Text, args[at].Span = decoy.Text, decoy.Span
				s.sayPlain(u, "correction")
			}
		}
		if at := place(arg.Key.Slot, dialog.RoleExpected); at >= 0 && isAnswer && !arg.Value.IsUnset() {
			s.sayPlain(u, s.verdict(*arg, args[at].Value))
		}
		if arg.IsBuiltIn() {
			variant = builtInVariant(*arg, place("", dialog.RoleConstraint) < 0 && place("", "") >= 0)
		}
		if said = s.sayArg(u, arg, variant); !said {
			return false
		}
	}
	return said
}

func (s *speech) verdict(answer dialog.Arg, expected ontology.Value) string {
	if slot := s.domain.slots[answer.Key.Slot]; answer.Value == expected || slot != nil && ontology.Fits(slot.slot, answer.Value, expected) {
		return "yes"
	}
	return "no"
}

// builtInVariant tells an offered item from a task that needed no search.
func builtInVariant(arg dialog.Arg, onlySupplied bool) string {
	switch id, single := arg.Value.One(); {
	case arg.Key.Slot != dialog.SlotDefault || !single:
	case onlySupplied:
		return "done"
	case !canon.IsDigits(id):
		return "named"
	}
	return strings.TrimPrefix(arg.Key.Slot, "#")
}

func (s *speech) sayPlain(u use, variant string) bool {
	p := s.domain.pools.find(u, variant, "")
	if p == nil || p.bare == nil {
		return false
	}
	s.sentence(p.bare, nil)
	return true
}

// valueVariant also says whether a template for any value of the slot can stand in.
func valueVariant(u use, slot *slotWords, v ontology.Value) (variant string, ordinary bool) {
	item, _ := v.One()
	switch asks := u.name == string(dialog.ActRequest); {
	case asks && slot.Kind == ontology.KindBool:
		return "flag", true
	case v.IsDontCare():
		return "dontcare", true
	case !asks && (v.IsUnset() || v == ontology.Of()):
		return "unknown", true
	case slot.Kind == ontology.KindBool:
		return item, true
	case slot.Kind.Ordered() && v.IsRange():
		return "range", !givesValue(u)
	case !slot.Role.Has(ontology.Constraint | ontology.Requestable):
		return "supplied", true
	}
	return "", true
}

// sayArg words an argument by the most specific template that fits, and notes its span.
func (s *speech) sayArg(u use, arg *dialog.Arg, variant string) bool {
	slot, general := s.domain.slots[arg.Key.Slot], s.domain.pools[u]
	item, single := arg.Value.One()
	candidates := [5]*pool{3: findPool(general, variant, "")}
	if slot != nil {
		variant, ordinary := valueVariant(u, slot, arg.Value)
		own := slot.pools[u]
		candidates = [5]*pool{1: findPool(own, variant, ""), 3: findPool(general, variant, ""), 4: findPool(general, "", "")}
		if u == (use{string(dialog.System), string(dialog.ActRequest)}) && slot.request != "" {
			candidates[3] = findPool(general, slot.request, "")
		}
		if single {
			candidates[0] = findPool(own, "", item)
		}
		if ordinary {
			candidates[2] = findPool(own, "", "")
		}
	}
	// "No, not yes" is no sentence.
	sayable := len(arg.Value.Items()) > 0 && (slot == nil || slot.Kind != ontology.KindBool || givesValue(u))
	for _, p := range candidates {
		if p == nil || !sayable && p.valueless == nil {
			continue
		}
		choices, from := p.all, s.mark()
		if !sayable {
			choices = p.valueless
		}
		s.sentence(choices, func(name string) { s.fill(name, slot, arg) })
		if p.item != "" && arg.Text == "" {
			arg.Text, arg.Span = s.find(from, append([]string{item}, slot.values[item]...))
		}
		return true
	}
	return false
}

// Unless it names them, a question about the intent lists at most this many.
const mostIntents = 5

// intent writes a user's phrase for it, or the system's.
func (s *speech) intent(name string) {
	switch phrases := s.domain.intents[name]; {
	case phrases == nil:
		s.write(name)
	case s.speaker == dialog.User:
		s.write(s.choose(phrases))
	default:
		s.write(s.domain.pools.yours(phrases[0], s.unspaced))
	}
}

func (s *speech) fill(name string, slot *slotWords, arg *dialog.Arg) {
	switch {
	case name == "options":
		intents := s.domain.intentNames[:min(len(s.domain.intentNames), mostIntents)]
		if named := arg.Value.Items(); len(named) > 0 {
			intents = named
		}
		s.list(intents, "or", s.intent)
	case name == "value":
		from := s.mark()
		s.value(slot, *arg)
		arg.Text, arg.Span = s.since(from)
	case slot == nil:
	case name == "description" && slot.Description != "":
		s.write(slot.Description)
	default:
		s.write(s.choose(slot.names))
	}
}

// choose gives the system the best wording, and the user any.
func (s *speech) choose(wordings []string) string {
	if s.speaker != dialog.User {
		return wordings[0]
	}
	return wordings[int(s.uniform()*float64(len(wordings)))]
}
