package corpus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

type simDialAction struct {
	Act        dialog.Act        `json:"act"`
	Parameters []json.RawMessage `json:"parameters"`
	Nearest    bool              `json:"nearest"`
	Decoy      json.RawMessage   `json:"decoy"`
}

func (p *simDialParser) actions(stored []simDialAction, bySystem bool) (actions dialog.Actions) {
	for _, a := range stored {
		before := p.err
		args := p.args(a, bySystem)
		if a.Nearest {
			args = append(args, dialog.Arg{Key: p.slot(dialog.SlotNearest).key, Value: ontology.Of("true")})
		}
		if before == nil && p.err != nil {
			p.err = fmt.Errorf("%s: %w", a.Act, p.err)
		}
		actions = append(actions, dialog.NewAction(a.Act, args...))
	}
	return actions
}

func decode[T any](p *simDialParser, data json.RawMessage, expected string) (v T) {
	if json.Unmarshal(data, &v) != nil {
		p.fail(fmt.Errorf("expected %s, found %.60s", expected, oneLine(string(data))))
	}
	return v
}

func (p *simDialParser) args(a simDialAction, bySystem bool) (args []dialog.Arg) {
	parameter := func(i int) json.RawMessage {
		if i < len(a.Parameters) {
			return a.Parameters[i]
		}
		return json.RawMessage("nothing")
	}
	switch {
	case a.Act == dialog.ActQuery:
		args = p.entries(parameter(0), dialog.RoleConstraint)
		for _, name := range decode[[]string](p, parameter(1), "a list of goals") {
			args = append(args, dialog.Arg{Key: p.slot(name).key, Role: dialog.RoleGoal})
		}
	case a.Act == dialog.ActKBReturn:
		for _, pair := range decode[[]json.RawMessage](p, parameter(0), "a list of constraints") {
			args = append(args, p.pair(pair, dialog.RoleConstraint, ontology.DontCare()))
		}
		args = append(args, p.entries(parameter(1), dialog.RoleGoal)...)
	case bySystem && a.Act == dialog.ActInform:
		args = p.entries(parameter(0), dialog.RoleGoal)
	case a.Act == dialog.ActNoMatch:
		args = p.entries(parameter(0), dialog.RoleConstraint)
	default:
		args = p.pairs(a)
	}
	return args
}

func (p *simDialParser) pairs(a simDialAction) (args []dialog.Arg) {
	var role dialog.Role
	var null ontology.Value
	switch a.Act {
	case dialog.ActYesNoQuestion:
		role = dialog.RoleExpected
	case dialog.ActInform, dialog.ActConfirm, dialog.ActDisconfirm:
		null = ontology.DontCare()
	default:
	}
	for _, pair := range a.Parameters {
		arg := p.pair(pair, role, null)
		if arg.Key.Slot == vocab.SlotSelfCorrect {
			if arg.Value = (ontology.Value{}); a.Decoy != nil && len(args) > 0 {
				arg.Value = cmp.Or(p.value(p.slot(args[0].Key.Slot), a.Decoy), null)
			}
		}
		args = append(args, arg)
	}
	return args
}

func (p *simDialParser) pair(data json.RawMessage, role dialog.Role, null ontology.Value) dialog.Arg {
	const expected = "[slot, value]"
	pair := decode[[]json.RawMessage](p, data, expected)
	if len(pair) != 2 {
		p.fail(fmt.Errorf("expected %s, found %d items", expected, len(pair)))
		return dialog.Arg{}
	}
	s := p.slot(decode[string](p, pair[0], "a slot's name"))
	if s.slot == nil {
		role = ""
	}
	return dialog.Arg{Key: s.key, Value: cmp.Or(p.value(s, pair[1]), null), Role: role}
}

// entries reads an object of values by slot, into the slots' declared order.
func (p *simDialParser) entries(data json.RawMessage, role dialog.Role) (args []dialog.Arg) {
	values := decode[map[string]json.RawMessage](p, data, "an object of values by slot")
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s := p.slot(name)
		args = append(args, dialog.Arg{Key: s.key, Value: p.value(s, values[name]), Role: role})
	}
	place := func(arg dialog.Arg) int {
		return slices.IndexFunc(p.domain.Slots(), func(s ontology.Slot) bool { return s.Key() == arg.Key })
	}
	slices.SortFunc(args, func(a, b dialog.Arg) int { return place(a) - place(b) })
	return args
}

// value reads an index, a text or a list. Null is unset.
func (p *simDialParser) value(s *slotVocabulary, data json.RawMessage) ontology.Value {
	switch {
	case len(data) == 0 || data[0] == 'n':
		return ontology.Value{}
	case data[0] == 't':
		return ontology.Of("true")
	case data[0] == '[':
		return ontology.Of(decode[[]string](p, data, "a list of texts")...)
	case data[0] == '"':
		text := decode[string](p, data, "a text")
		if _, listed := s.index[text]; text == simDialDontCare && !listed {
			return ontology.DontCare()
		}
		return ontology.Of(text)
	}
	i := decode[int](p, data, "a value")
	if s.key.Slot == dialog.SlotDefault {
		return ontology.Of(strconv.Itoa(i))
	}
	if i < 0 || i >= len(s.texts) {
		p.fail(fmt.Errorf("slot %s has %d values, and none at index %d", s.name, len(s.texts), i))
		return ontology.Value{}
	}
	return ontology.Of(s.texts[i])
}
