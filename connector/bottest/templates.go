package bottest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

// A pattern is one wording of a system template.
type pattern struct {
	tokens   []string // a placeholder is one token, such as "{value}"
	act      dialog.Act
	variant  string
	slot     ontology.Slot  // nil if the sentence is about none
	value    ontology.Value // that the wording itself gives, as "It has {slot}." does
	slotsOwn bool           // it is from the slot's wording, and not one for any slot
}

// actOfKey lists the templates that tell a user something else than their key's act.
var actOfKey = map[string]dialog.Act{
	"request.happy":  dialog.ActAskMore,
	"inform.done":    dialog.ActDone,
	"inform.nearest": dialog.ActNoMatch,
	"exhausted":      dialog.ActNoMatch,
	"restart":        dialog.ActDropped,
	"ambiguous":      dialog.ActClarify,
	"unread":         dialog.ActClarify,
	"out_of_scope":   dialog.ActClarify,
}

// addTemplates adds all that package nlg could say for the domain in a language.
func (r *reader) addTemplates(tag string, phrases map[string]nlg.Phrases) error {
	base, info := lang.Base(tag), r.domain.Info()
	builtin, _ := nlg.BuiltinPhrases(base) // any other language has only the caller's
	own := ontology.Templates{"system.greet": {template.Escape(info.Greeting[base])}}
	for _, answer := range info.Answers {
		own["system.say"] = append(own["system.say"], template.Escape(answer.Text[base]))
	}
	for _, s := range r.slots {
		if err := r.addPatterns(s.Info().Wording[base].Templates, s, base); err != nil {
			return err
		}
	}
	for _, templates := range []ontology.Templates{own, info.Templates[base], phrases[tag].Templates, builtin.Templates} {
		if err := r.addPatterns(templates, nil, base); err != nil {
			return err
		}
	}
	// Of two that fit, the longer says more.
	slices.SortStableFunc(r.patterns, func(a, b pattern) int { return cmp.Compare(len(b.tokens), len(a.tokens)) })
	return nil
}

// addPatterns adds the templates of a slot, or with nil those for any slot.
func (r *reader) addPatterns(templates ontology.Templates, owner ontology.Slot, tag string) error {
	for _, key := range slices.Sorted(maps.Keys(templates)) {
		use, isSystem := strings.CutPrefix(key, "system.")
		if !isSystem {
			continue
		}
		for _, text := range templates[key] {
			t, err := template.Parse(text)
			if err != nil {
				return fmt.Errorf("template %s: %w", key, err)
			}
			p := patternOf(use)
			p.slotsOwn = owner != nil
			_, named := t.Count("slot")
			_, described := t.Count("description")
			switch {
			case owner != nil:
				r.addSlotWordings(p, t, owner, tag)
			case named+described > 0:
				for _, s := range r.slots {
					r.addSlotWordings(p, t, s, tag)
				}
			default:
				r.addWordings(p, t, nil)
			}
		}
	}
	return nil
}

// patternOf reads a key such as "inform", "inform.true" or "inform=cheap".
func patternOf(use string) pattern {
	use, item, hasItem := strings.Cut(use, "=")
	act, variant, _ := strings.Cut(use, ".")
	p := pattern{act: cmp.Or(actOfKey[use], actOfKey[act], dialog.Act(act)), variant: variant}
	switch {
	case hasItem:
		p.value = ontology.Of(item)
	case variant == "true" || variant == "false":
		p.value = ontology.Of(variant)
	case variant == "dontcare":
		p.value = ontology.DontCare()
	}
	return p
}

func (r *reader) addSlotWordings(p pattern, t template.Template, s ontology.Slot, tag string) {
	isFlag := p.variant == "true" || p.variant == "false"
	if isFlag && s.Info().Kind != ontology.KindBool || s.Check(p.value) != nil {
		return
	}
	p.slot = s
	for _, name := range slotNames(s, tag) {
		r.addWordings(p, t, map[string]string{"slot": name, "description": cmp.Or(s.Info().Description, name)})
	}
}

// addWordings spells out the placeholders that are known, and leaves the others to be filled.
func (r *reader) addWordings(p pattern, t template.Template, known map[string]string) {
	const mostWordings, gap = 200, "\x00"
	placeholder := func(name string) string { return cmp.Or(known[name], gap+"{"+name+"}"+gap) }
	for _, wording := range t.Expand(mostWordings, strings.Clone, placeholder) {
		p.tokens = nil
		for i, part := range strings.Split(wording, gap) {
			if i%2 == 1 {
				p.tokens = append(p.tokens, part)
			} else {
				p.tokens = append(p.tokens, texts(words.Split(nil, part))...)
			}
		}
		if len(p.tokens) > 0 {
			r.patterns = append(r.patterns, p)
		}
	}
}

// A filling is the tokens that stand in a placeholder.
type filling struct {
	placeholder string
	start, end  int
}

// readTemplate reads the sentences from a token on as one template. If none fits, end is start.
func (p passage) readTemplate(start int) (actions dialog.Actions, end int) {
	for _, pat := range p.patterns {
		fillings, end, ok := p.match(pat.tokens, start)
		if !ok {
			continue
		}
		if args, ok := p.argsOf(pat, fillings); ok {
			return p.actionsOf(pat, args), end
		}
	}
	return nil, start
}

// match lays a pattern's tokens on those from at, up to a sentence's end.
func (p passage) match(want []string, at int) (fillings []filling, end int, ok bool) {
	const longestFilling = 300 // tokens; it bounds the search
	switch {
	case len(want) == 0:
		return nil, at, p.sentenceEnd(at-1) == at || p.tokens[at-1].Text == ":"
	case at == len(p.tokens):
		return nil, at, false
	case p.tokens[at].Text == want[0]:
		return p.match(want[1:], at+1)
	case len(want[0]) == 1 || want[0][0] != '{':
		return nil, at, false
	}
	for last := at; last < min(len(p.tokens), at+longestFilling) && !p.endsSentence(last); last++ {
		if rest, end, ok := p.match(want[1:], last+1); ok {
			return append([]filling{{want[0], at, last + 1}}, rest...), end, true
		}
	}
	return nil, at, false
}

// argsOf reads the fillings. It is false if one is not what its placeholder stands for.
func (p passage) argsOf(pat pattern, fillings []filling) (args []dialog.Arg, ok bool) {
	if pat.slot != nil && !pat.value.IsUnset() {
		args = append(args, dialog.Arg{Key: pat.slot.Key(), Value: pat.value})
	}
	for _, f := range fillings {
		filled := p.part(f.start, f.end)
		var found []dialog.Arg
		switch {
		case pat.act == dialog.ActDone:
			continue // a booking's new code is no value of the user's
		case pat.variant == "default" || pat.variant == "named":
			if id := p.wording(f.start, f.end); p.rows[id].ID != "" {
				found = append(found, p.arg(dialog.SlotDefault, ontology.Of(id)))
			}
		case pat.slot != nil && f.placeholder == "{value}":
			if v := filled.wholeValue(pat.slot); !v.IsUnset() {
				found = append(found, dialog.Arg{Key: pat.slot.Key(), Value: v})
			}
		default:
			found = filled.listed(pat, f.placeholder)
		}
		if len(found) == 0 {
			return nil, false
		}
		args = append(args, found...)
	}
	return args, true
}

// listed returns the intents or the values in a filling. One with a stock phrase says more than its
// template does, as "Okay, I have booked Tuesday." says more than "Okay, {value}."
func (p passage) listed(pat pattern, placeholder string) (args []dialog.Arg) {
	c := p.contents(false)
	ofIntents := placeholder == "{intent}" || placeholder == "{options}" ||
		pat.variant == "purpose" || pat.act == dialog.ActOfferIntent || pat.act == dialog.ActResume
	switch {
	case ofIntents:
		for _, intent := range c.intents {
			args = append(args, p.arg(dialog.SlotPurpose, ontology.Of(intent)))
		}
	case len(c.acts) == 0 && c.row == "":
		args = c.values
	}
	return args
}

func (p passage) actionsOf(pat pattern, args []dialog.Arg) dialog.Actions {
	act := pat.act
	isPurpose := act == dialog.ActRequest && pat.slot == nil || act == dialog.ActOfferIntent
	switch {
	case isPurpose && len(args) == 1:
		act = dialog.ActOfferIntent
	case isPurpose:
		act, args = dialog.ActRequest, []dialog.Arg{p.arg(dialog.SlotPurpose, ontology.Value{})}
	case act == dialog.ActRequest:
		args = []dialog.Arg{{Key: pat.slot.Key()}}
	case act == dialog.ActInform && len(args) == 0: // "Yes.", or that nothing is on record
		return nil
	case act == dialog.ActOptions:
		args = nil
	}
	return dialog.Actions{dialog.NewAction(act, args...)}
}
