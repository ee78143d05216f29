package corpus

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// SimDialOptions are the settings of the SimDial writers. Nil or zero means the default.
type SimDialOptions struct {
	Lang string // of the vocabulary and the sentences in meta; the domain's own
	Rows int    // db_size, if the database was not drawn
	// Reference names a misheard yes or no as it was meant, and adds no field to SimDial's.
	Reference bool
}

// WriteSimDial writes the dialogs of one domain as SimDial's JSON. A tool's turn is written as the
// user's. A value outside a vocabulary is written as text, and one of several items as a list.
func WriteSimDial(w io.Writer, d ontology.Domain, dialogs iter.Seq2[dialog.Dialog, error], opts *SimDialOptions) error {
	e, err := newSimDialEncoder(d, opts)
	if err != nil {
		return err
	}
	e.open('{')
	e.writeMeta(e.field("meta"), e.Rows)
	e.field("dialogs").open('[')
	return write(w, dialogs, layout{open: string(e.text), close: "\n  ]\n}\n"}, func(d dialog.Dialog) ([]byte, error) {
		e.text = e.text[:0]
		e.open('[')
		for i := range d.Turns {
			if e.writeTurn(&d, i); e.err != nil {
				return nil, fmt.Errorf("turns[%d]: %w", i, e.err)
			}
		}
		e.close(']')
		return e.text, nil
	})
}

// WriteSimDialText writes the dialogs of one domain as SimDial prints them, for people to read.
func WriteSimDialText(w io.Writer, d ontology.Domain, dialogs iter.Seq2[dialog.Dialog, error], opts *SimDialOptions) error {
	e, err := newSimDialEncoder(d, opts)
	if err != nil {
		return err
	}
	count := 0
	return write(w, dialogs, layout{}, func(d dialog.Dialog) ([]byte, error) {
		e.text, count = fmt.Appendf(e.text[:0], "## DIALOG %d ##\n", count), count+1
		for i := range d.Turns {
			t := &d.Turns[i]
			if t.Speaker == dialog.System {
				e.text = append(e.text, "SYS -> "...)
			} else {
				e.text = fmt.Appendf(e.text, "USR(%f)-> ", cmp.Or(t.Confidence, 1))
			}
			utterance := e.utterance(t)
			if utterance == "" {
				utterance = spelledOut(t.Worded())
			}
			e.text = append(append(e.text, oneLine(utterance)...), '\n')
		}
		return e.text, e.err
	})
}

func spelledOut(actions dialog.Actions) string {
	parts := make([]string, len(actions))
	for i, a := range actions {
		var args []string
		for _, arg := range a.Args() {
			args = append(args, strings.Join(append([]string{arg.Key.Slot}, arg.Value.Items()...), "="))
		}
		parts[i] = string(a.Act()) + ":" + strings.Join(args, "-")
	}
	return strings.Join(parts, " ")
}

// A simDialEncoder keeps its first error.
type simDialEncoder struct {
	SimDialOptions
	*vocabulary
	jsonText
	inner jsonText // for the JSON within an utterance
	err   error

	pieces    map[piece]pieceText
	lastSlots []remembered[dialog.Candidate]
	lastGoals []remembered[dialog.Goal]
}

func newSimDialEncoder(d ontology.Domain, opts *SimDialOptions) (*simDialEncoder, error) {
	o := *cmp.Or(opts, &SimDialOptions{})
	v, err := newVocabulary(d, o.Lang)
	return &simDialEncoder{SimDialOptions: o, vocabulary: v, pieces: map[piece]pieceText{}, inner: jsonText{oneLine: true, readable: true}}, err
}

func (e *simDialEncoder) slot(key ontology.Key) *slotVocabulary {
	if s := e.slots[key.Slot]; s != nil && (s.key == key || s.slot == nil) {
		return s
	}
	_, err := ontology.Domains{e.domain}.Slot(key)
	e.err = cmp.Or(e.err, err)
	return &slotVocabulary{}
}

// utterance ends in the JSON of a query or its result.
func (e *simDialEncoder) utterance(t *dialog.LabelledTurn) string {
	j := &e.inner
	j.text = j.text[:0]
	for _, a := range t.Worded() {
		if a.Act() != dialog.ActQuery && a.Act() != dialog.ActKBReturn {
			continue
		}
		if len(j.text) == 0 {
			j.text = append(j.text, t.Text...)
		}
		if len(j.text) > 0 {
			j.text = append(j.text, ' ')
		}
		if j.open('{'); a.Act() == dialog.ActQuery {
			e.writeMap(j.field("QUERY"), a, isCondition, (*slotVocabulary).writeText)
			e.writeGoalNames(j.field("GOALS"), a)
		} else {
			e.writeMap(j.field("RET"), a, isGoal, (*slotVocabulary).writeText)
		}
		j.close('}')
	}
	if len(j.text) == 0 {
		return t.Text
	}
	return string(j.text)
}

func (e *simDialEncoder) writeTurn(d *dialog.Dialog, i int) {
	t := &d.Turns[i]
	bySystem := t.Speaker == dialog.System
	e.cached(piece{bySystem: bySystem}, func() {
		e.open('{')
		e.field("domain").string(e.domain.Name())
		e.field("speaker").string(map[bool]string{true: "SYS", false: "USR"}[bySystem])
	})
	e.field("utt").string(e.utterance(t))
	heard, meant := t.Worded(), t.Labels.Actions
	e.field("actions").open('[')
	for k, a := range heard {
		act := a.Act()
		if e.Reference && len(meant) == len(heard) {
			act = meant[k].Act()
		}
		e.writeAction(act, a, bySystem)
	}
	e.close(']')
	if !e.Reference && t.Labels.Heard != nil && wasMisheard(meant, heard) {
		e.field("intended_actions").open('[')
		for _, a := range meant {
			e.writeAction(a.Act(), a, bySystem)
		}
		e.close(']')
	}
	if !bySystem {
		e.field("conf").float(cmp.Or(t.Confidence, 1))
	} else if t.Belief != nil {
		e.writeState(t.Belief)
	}
	if i == 0 && d.Simulation != nil && !e.Reference {
		e.writeSimulation(d.Simulation)
	}
	e.close('}')
}

func wasMisheard(meant, heard dialog.Actions) bool {
	return !slices.EqualFunc(meant, heard, func(m, h dialog.Action) bool {
		args := h.Args()
		if len(args) > 0 && args[len(args)-1].Key.Slot == vocab.SlotSelfCorrect {
			args = args[:len(args)-1]
		}
		return m.Act() == h.Act() && slices.EqualFunc(m.Args(), args, func(a, b dialog.Arg) bool { return a.Key == b.Key && a.Value == b.Value })
	})
}

func isGoal(arg dialog.Arg) bool { return arg.Role == dialog.RoleGoal }

// isCondition is true for the constraints and supplied values of a query or an answer.
func isCondition(arg dialog.Arg) bool {
	return (arg.Role == dialog.RoleConstraint || arg.Role == "") && !arg.IsBuiltIn()
}

// toldBy returns the test for the arguments that a system's inform tells.
func toldBy(inform dialog.Action) func(dialog.Arg) bool {
	for _, arg := range inform.Args() {
		if isGoal(arg) {
			return isGoal
		}
	}
	return isCondition
}

type valueWriter func(*slotVocabulary, *jsonText, ontology.Value)

// A piece is something whose text is always the same.
type piece struct {
	act      dialog.Act // none for the start of a turn
	key      ontology.Key
	value    ontology.Value
	bySystem bool
}

type pieceText struct {
	text  []byte
	depth int
}

const maxPieces = 10_000

func (e *simDialEncoder) cached(p piece, write func()) {
	e.startItem()
	if known, ok := e.pieces[p]; ok {
		e.text, e.depth = append(e.text, known.text...), known.depth
		return
	}
	start := len(e.text)
	e.keyed = true // the item has been started
	if write(); len(e.pieces) < maxPieces {
		e.pieces[p] = pieceText{slices.Clone(e.text[start:]), e.depth}
	}
}

func (e *simDialEncoder) writeAction(act dialog.Act, a dialog.Action, bySystem bool) {
	p, args := piece{act: act, bySystem: bySystem}, a.Args()
	if len(args) > 1 || len(args) == 1 && args[0].Role != "" {
		e.encodeAction(act, a, bySystem)
		return
	}
	if len(args) == 1 {
		p.key, p.value = args[0].Key, args[0].Value
	}
	e.cached(p, func() { e.encodeAction(act, a, bySystem) })
}

func (e *simDialEncoder) encodeAction(act dialog.Act, a dialog.Action, bySystem bool) {
	j, text, index := &e.jsonText, (*slotVocabulary).writeText, (*slotVocabulary).writeIndex
	all := func(dialog.Arg) bool { return true }
	j.open('{')
	j.field("act").string(string(act))
	j.field("parameters").open('[')
	switch {
	case act == dialog.ActQuery:
		e.writeMap(j, a, isCondition, text)
		e.writeGoalNames(j, a)
	case act == dialog.ActKBReturn:
		j.open('[')
		e.writePairs(a, isCondition, index)
		j.close(']')
		e.writeMap(j, a, isGoal, index)
	case bySystem && (act == dialog.ActInform || act == dialog.ActNoMatch):
		e.writeMap(j, a, toldBy(a), text)
	case bySystem:
		e.writePairs(a, all, text)
	default:
		e.writePairs(a, all, index)
	}
	j.close(']')
	for _, arg := range a.Args() {
		switch {
		case e.Reference:
		case arg.Key.Slot == dialog.SlotNearest:
			j.field("nearest").bool(true)
		case arg.Key.Slot == vocab.SlotSelfCorrect:
			e.slot(a.Args()[0].Key).writeIndex(j.field("decoy"), arg.Value)
		}
	}
	j.close('}')
}

func (e *simDialEncoder) writePairs(a dialog.Action, wanted func(dialog.Arg) bool, write valueWriter) {
	for _, arg := range a.Args() {
		if !wanted(arg) {
			continue
		}
		s := e.slot(arg.Key)
		e.open('[')
		if e.string(s.name); s.name == vocab.SlotSelfCorrect || s.name == vocab.SlotAgain {
			e.bool(true)
		} else {
			write(s, &e.jsonText, arg.Value)
		}
		e.close(']')
	}
}

func (e *simDialEncoder) writeMap(j *jsonText, a dialog.Action, wanted func(dialog.Arg) bool, write valueWriter) {
	j.open('{')
	for _, arg := range a.Args() {
		if wanted(arg) {
			s := e.slot(arg.Key)
			write(s, j.key(s.name), arg.Value)
		}
	}
	j.close('}')
}

func (e *simDialEncoder) writeGoalNames(j *jsonText, a dialog.Action) {
	j.open('[')
	for _, arg := range a.Args() {
		if isGoal(arg) {
			j.string(e.slot(arg.Key).name)
		}
	}
	j.close(']')
}
