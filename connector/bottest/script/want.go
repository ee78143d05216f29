package script

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

// A want is one expectation of a turn.
type want struct {
	written string
	negated bool
	kind    string // the word before its colon, or isValue
	about   string
}

const isValue = "value"

// An outcome is what a turn has led to.
type outcome struct {
	domain ontology.Domain
	reply  bot.Reply
	done   []bot.Task // what the handlers were given
	why    explain.Turn
}

// A checker says whether an expectation holds, and what was found in its place. Its error is for one that names what
// the domain lacks, which would otherwise hold whenever it is negated.
type checker func(o outcome, about string) (holds bool, got string, err error)

func checkers() map[string]checker {
	return map[string]checker{
		"did": checkDid, "with": checkWith, "asks": checkAsks, "says": checkSays, "intent": checkIntent,
		"waits": checkWaits, "choice": checkChoice, "act": checkAct, isValue: checkState,
	}
}

var (
	wantPattern = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"|[^;])+`)
	kindPattern = regexp.MustCompile(`^(\pL+)\s*:(.*)$`)
)

func readWants(text string) (wants []want, err error) {
	for _, written := range wantPattern.FindAllString(text, -1) {
		if written = strings.TrimSpace(written); written == "" {
			continue
		}
		w, err := readWant(written)
		if err != nil {
			return nil, err
		}
		wants = append(wants, w)
	}
	return wants, nil
}

func readWant(written string) (want, error) {
	plain, negated := strings.CutPrefix(written, "!")
	w := want{written: written, negated: negated, kind: isValue, about: strings.TrimSpace(plain)}
	switch parts := kindPattern.FindStringSubmatch(w.about); {
	case parts != nil:
		w.kind, w.about = strings.ToLower(parts[1]), unquote(parts[2])
		if kinds := []string{"did", "with", "asks", "says", "intent", "waits", "choice", "act"}; !slices.Contains(kinds, w.kind) {
			return w, suggest.Unknown("expectation", w.kind, kinds)
		}
		if w.about == "" && w.kind != "intent" {
			return w, fmt.Errorf("expected something after the colon of %q", written)
		}
	case !strings.Contains(w.about, "="):
		w.kind, w.about = "act", strings.ToLower(w.about)
		if !slices.Contains(botActs(), dialog.Act(w.about)) {
			return w, suggest.Unknown("act", w.about, botActs())
		}
	}
	return w, nil
}

// botActs are those that can be named without "act:", so that a misspelt one is found.
func botActs() []dialog.Act {
	return append(notableActs(),
		dialog.ActGreet, dialog.ActInform, dialog.ActRequest, dialog.ActImplicitConfirm, dialog.ActAskRephrase, dialog.ActOffer,
		dialog.ActRecap, dialog.ActDescribe, dialog.ActUnmatched, dialog.ActSay, dialog.ActOptions, dialog.ActAskMore, dialog.ActDefer,
		dialog.ActDone, dialog.ActOfferPerson, dialog.ActWelcome, dialog.ActAbout, dialog.ActAskRepeat,
	)
}

// notableActs are those that a draft expects.
func notableActs() []dialog.Act {
	return []dialog.Act{
		dialog.ActClarify, dialog.ActOutOfScope, dialog.ActRefuse, dialog.ActNeedYes, dialog.ActNeedExact, dialog.ActExpired,
		dialog.ActChanged, dialog.ActRestart, dialog.ActDropped, dialog.ActResume, dialog.ActNoMatch, dialog.ActClosest,
		dialog.ActExhausted, dialog.ActUnsettled, dialog.ActFailed, dialog.ActUnavailable, dialog.ActExplicitConfirm,
		dialog.ActOfferIntent, dialog.ActAskAccept, dialog.ActAskChange, dialog.ActReadBack, dialog.ActHandOff, dialog.ActGoodbye,
	}
}

// judge returns the first expectation that does not hold, and what was found. A handler may run only where it is expected.
func (t *turn) judge(o outcome) (expected, got string, err error) {
	var allowed []string
	for _, w := range t.wants {
		holds, got, err := checkers()[w.kind](o, w.about)
		if err != nil || holds == w.negated {
			return w.written, got, err
		}
		if w.kind == "did" && !w.negated {
			allowed = append(allowed, w.about)
		}
	}
	if did := o.intentsDone(); !slices.Equal(slices.Sorted(slices.Values(did)), slices.Sorted(slices.Values(allowed))) {
		return listed("did:", allowed, "no call of a handler"), listed("did:", did, ""), nil
	}
	return "", "", nil
}

// listed writes what was found as the expectations that would hold.
func listed(prefix string, found []string, none string) string {
	if len(found) == 0 {
		return none
	}
	return prefix + strings.Join(found, "; "+prefix)
}

// intentsDone has the domain's name for the one task of a domain without intents.
func (o outcome) intentsDone() (intents []string) {
	for _, task := range o.done {
		if task.Intent == "" {
			task.Intent = o.domain.Name()
		}
		intents = append(intents, task.Intent)
	}
	return intents
}

func (o outcome) knowsIntent(name string) error {
	var known []string
	for _, intent := range o.domain.Info().Intents {
		known = append(known, intent.Name)
	}
	if name == "" || slices.Contains(known, name) || known == nil && name == o.domain.Name() {
		return nil
	}
	return suggest.Unknown("intent", name, known)
}

func checkDid(o outcome, intent string) (bool, string, error) {
	did := o.intentsDone()
	return slices.Contains(did, intent), listed("did:", did, "no call of a handler"), o.knowsIntent(intent)
}

func (o outcome) intent() string { return o.reply.State.Intents[o.domain.Name()] }

func checkIntent(o outcome, intent string) (bool, string, error) {
	return o.intent() == intent, "intent:" + o.intent(), o.knowsIntent(intent)
}

func checkWaits(o outcome, intent string) (bool, string, error) {
	var waiting []string
	for _, task := range o.why.Stack {
		if task.Status == explain.Waiting {
			waiting = append(waiting, task.Intent)
		}
	}
	return slices.Contains(waiting, intent), listed("waits:", waiting, "no task that waits"), o.knowsIntent(intent)
}

func (o outcome) asked() (slots []string) {
	for arg := range o.reply.Actions.Args(dialog.ActRequest) {
		slots = append(slots, arg.Key.Slot)
	}
	return slots
}

func checkAsks(o outcome, slot string) (_ bool, _ string, err error) {
	if slot != dialog.SlotPurpose && slot != dialog.SlotNeed {
		_, err = o.slot(slot)
	}
	return slices.Contains(o.asked(), slot), listed("asks:", o.asked(), "no question for a slot"), err
}

func checkSays(o outcome, text string) (bool, string, error) {
	return strings.Contains(o.reply.Text, text), strconv.Quote(o.reply.Text), nil
}

func checkChoice(o outcome, text string) (bool, string, error) {
	_, found := choiceNamed(o.reply, text)
	return found, listed("choice:", choiceTexts(o.reply), "no choices"), nil
}

func choiceTexts(r bot.Reply) (texts []string) {
	for _, c := range r.Choices {
		texts = append(texts, c.Text)
	}
	return texts
}

func choiceNamed(r bot.Reply, text string) (bot.Choice, bool) {
	at := slices.IndexFunc(r.Choices, func(c bot.Choice) bool { return strings.EqualFold(c.Text, text) })
	if at < 0 {
		return bot.Choice{}, false
	}
	return r.Choices[at], true
}

func checkAct(o outcome, act string) (bool, string, error) {
	var acts []string
	for _, a := range o.reply.Actions {
		acts = append(acts, string(a.Act()))
	}
	return slices.Contains(acts, act), listed("", acts, "no act"), nil
}
