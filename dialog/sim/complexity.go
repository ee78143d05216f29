package sim

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// Complexity says how hard the dialogs are. The zero value is a fluent user who is always
// understood. Each float64 is a probability unless it says otherwise, and each comment starts
// with the field's name in a file.
type Complexity struct {
	Name        string
	Environment Environment
	Proposition Proposition
	Interaction Interaction
	Social      Social
}

// Environment is how well the user is heard. A turn gets a confidence, and each of its values
// and yes-or-no answers is heard right with that probability.
type Environment struct {
	ErrorRate float64 // 1 - asr_acc: one minus the mean confidence
	Deviation float64 // asr_std: the confidence's standard deviation
}

// Proposition is what the user says.
type Proposition struct {
	YesNoQuestion float64         // yn_question: a question proposes its answer
	RejectInform  float64         // reject_style: a no comes with the right value
	MultiSlots    map[int]float64 // multi_slots: the probability of each number of values in an answer; nil is 1
	DontCare      float64         // dont_care: a constraint is left open
	MultiGoals    map[int]float64 // multi_goals: the probability of each number of searches; nil is 1

	Ranges float64 // ranges: a number, date or time is a range
	// purpose: the user names an intent unasked. Above 0, the system asks for it otherwise.
	Purpose float64
	// no_match: the user starts with constraints that no row meets. Above 0, the system says when
	// nothing fits and the user relaxes a constraint. At 0 it offers the nearest row, marked as such.
	NoMatch float64
	// early_answer: the system stops asking once at most this many rows fit.
	EarlyAnswer int
}

// Interaction is how the user says it.
type Interaction struct {
	Hesitation  float64 // hesitation: a turn of five words or more has a filler
	SelfRestart float64 // self_restart: such a turn has a false start
	SelfCorrect float64 // self_correct: a wrong value comes before the right one
	Chat        float64 // chat: a turn has small talk

	// clarify, ask_repeat, ask_rephrase: a turn is lost, and the system answers with that act.
	Clarify, AskRepeat, AskRephrase float64
}

// The acts that [Social] adds.
const (
	actSelfDisclosure   dialog.Act = "self_disclosure"
	actSharedExperience dialog.Act = "ref_shared"
	actNormViolation    dialog.Act = "violation_sn"
)

// Social is what the system adds to a turn, each as an action whose act is the field's name in a file.
type Social struct {
	SelfDisclosure   float64 // self_disclosure: something about itself
	SharedExperience float64 // ref_shared: what the two have been through
	NormViolation    float64 // violation_sn: a tease
}

// Presets lists the names that [Preset] knows.
func Presets() []string { return []string{"Clean", "Prop", "Interact", "Env", "Mix"} }

// Preset returns one of SimDial's five complexities. Letter case does not matter.
func Preset(name string) (Complexity, error) {
	talkative := Proposition{YesNoQuestion: 0.4, RejectInform: 0.5, MultiSlots: map[int]float64{1: 0.7, 2: 0.3}, DontCare: 0.1, MultiGoals: map[int]float64{1: 0.7, 2: 0.3}}
	faltering := Interaction{Hesitation: 0.4, SelfRestart: 0.1, SelfCorrect: 0.2}
	switch strings.TrimSuffix(strings.ToLower(name), "spec") {
	case "clean":
		return Complexity{Name: "Clean"}, nil
	case "prop":
		return Complexity{Name: "Prop", Proposition: talkative}, nil
	case "interact":
		return Complexity{Name: "Interact", Interaction: faltering}, nil
	case "env":
		return Complexity{Name: "Env", Environment: Environment{0.3, 0.2}}, nil
	case "mix":
		talkative.MultiGoals = map[int]float64{1: 0.6, 2: 0.4}
		return Complexity{Name: "Mix", Environment: Environment{0.3, 0.15}, Proposition: talkative, Interaction: faltering}, nil
	}
	return Complexity{}, suggest.Unknown("complexity", name, Presets())
}

// A chance is a field from 0 to 1.
type chance struct {
	group, name string
	value       *float64
}

func (c *Complexity) chances() []chance {
	e, p, i, s := &c.Environment, &c.Proposition, &c.Interaction, &c.Social
	return []chance{
		{"environment", "asr_acc", &e.ErrorRate}, {"environment", "asr_std", &e.Deviation},
		{"proposition", "yn_question", &p.YesNoQuestion}, {"proposition", "reject_style", &p.RejectInform},
		{"proposition", "dont_care", &p.DontCare}, {"proposition", "ranges", &p.Ranges},
		{"proposition", "purpose", &p.Purpose}, {"proposition", "no_match", &p.NoMatch},
		{"interaction", "hesitation", &i.Hesitation}, {"interaction", "self_restart", &i.SelfRestart},
		{"interaction", "self_correct", &i.SelfCorrect}, {"interaction", "chat", &i.Chat},
		{"interaction", "clarify", &i.Clarify}, {"interaction", "ask_repeat", &i.AskRepeat}, {"interaction", "ask_rephrase", &i.AskRephrase},
		{"social", "self_disclosure", &s.SelfDisclosure}, {"social", "ref_shared", &s.SharedExperience}, {"social", "violation_sn", &s.NormViolation},
	}
}

// Check says what is wrong with c.
func (c Complexity) Check() error {
	var faults []error
	note := func(field string, err error) {
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", field, err))
		}
	}
	for _, field := range c.chances() {
		note(field.group+"."+field.name, checkChance(*field.value))
	}
	note("proposition.multi_slots", checkCounts(c.Proposition.MultiSlots))
	note("proposition.multi_goals", checkCounts(c.Proposition.MultiGoals))
	if c.Proposition.EarlyAnswer < 0 {
		note("proposition.early_answer", errors.New("expected a number of rows, 0 or more"))
	}
	if lost := c.Interaction.lost(); lost > 1+sumTolerance {
		note("interaction", fmt.Errorf("clarify, ask_repeat and ask_rephrase sum to %.6g; expected at most 1", lost))
	}
	return errors.Join(faults...)
}

func (i Interaction) lost() float64 { return i.Clarify + i.AskRepeat + i.AskRephrase }

const sumTolerance = 1e-6

func checkChance(p float64) error {
	if p >= 0 && p <= 1 {
		return nil
	}
	return fmt.Errorf("expected a number from 0 to 1, found %v", p)
}

func checkSum(sum float64) error {
	if math.Abs(sum-1) > sumTolerance {
		return fmt.Errorf("the probabilities sum to %.6g; expected 1", sum)
	}
	return nil
}

func checkCounts(counts map[int]float64) error {
	if counts == nil {
		return nil
	}
	sum := 0.0
	for _, count := range slices.Sorted(maps.Keys(counts)) {
		if count < 1 {
			return fmt.Errorf("expected counts of 1 or more, found %d", count)
		}
		if err := checkChance(counts[count]); err != nil {
			return fmt.Errorf("%d: %w", count, err)
		}
		sum += counts[count]
	}
	return checkSum(sum)
}
