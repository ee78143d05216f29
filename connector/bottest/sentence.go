package bottest

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// readSentence reads a sentence that is no template.
func (p passage) readSentence() dialog.Actions {
	asks := p.tokens[len(p.tokens)-1].Text == "?" || p.has("question")
	c := p.contents(asks)
	if p.deniesMatch() {
		c.acts = appendNew(c.acts, dialog.ActNoMatch)
	}
	var actions dialog.Actions
	add := func(act dialog.Act, args ...dialog.Arg) { actions = append(actions, dialog.NewAction(act, args...)) }
	for _, act := range c.acts {
		if act != dialog.ActRequest {
			add(act)
		}
	}
	hasStockPhrase := slices.ContainsFunc(actions, func(a dialog.Action) bool { return a.Act() != dialog.ActGreet })
	wanted := p.wanted(c, asks)
	if asks && len(c.intents) > 1 || slices.Contains(c.acts, dialog.ActRequest) && len(wanted) == 0 {
		add(dialog.ActRequest, p.arg(dialog.SlotPurpose, ontology.Value{}))
		return actions
	}
	if actions.Has(dialog.ActOptions) {
		return actions
	}
	offersRow := c.row != "" && !actions.Has(dialog.ActNoMatch)
	if offersRow {
		add(dialog.ActInform, p.arg(dialog.SlotDefault, ontology.Of(c.row)))
	}
	shows, isOpen := len(c.values) > 0, p.has("open_question")
	if shows && len(c.intents) == 1 {
		add(dialog.ActInform, p.arg(dialog.SlotPurpose, ontology.Of(c.intents[0])))
	}
	switch {
	case asks && c.choice != "":
		add(dialog.ActRequest, p.arg(c.choice, ontology.Value{}))
	case shows && asks && isOpen && len(wanted) > 0:
		add(dialog.ActInform, c.values...)
		add(dialog.ActRequest, wanted...)
	case shows && asks && !actions.Has(dialog.ActAskMore):
		add(dialog.ActExplicitConfirm, c.values...)
	case shows && actions.Has(dialog.ActNoMatch):
		add(dialog.ActUnmatched, c.values...)
	case shows:
		add(dialog.ActInform, c.values...)
	case hasStockPhrase:
	case offersRow && asks:
		add(dialog.ActAskAccept)
	case len(wanted) > 0 && !offersRow:
		add(dialog.ActRequest, wanted...)
	case asks && !isOpen && len(c.intents) == 1:
		add(dialog.ActOfferIntent, p.arg(dialog.SlotPurpose, ontology.Of(c.intents[0])))
	case asks && !isOpen:
		add(dialog.ActAskAccept)
	}
	return actions
}

// deniesMatch is true of "no flights match".
func (p passage) deniesMatch() bool {
	const reach = 4 // tokens
	none := p.find("none", 0)
	return p.find("match", none) < min(none+reach+1, len(p.tokens))
}

// wanted returns the slots that a sentence would be asking for: those that it names, and gives no value.
func (p passage) wanted(c contents, asks bool) (args []dialog.Arg) {
	for _, name := range c.names {
		if s, _ := p.domain.Slot(name); s.Info().Role.Informable() && c.index(name) < 0 {
			args = append(args, dialog.Arg{Key: s.Key()})
		}
	}
	if args == nil && asks && p.has("open_question") {
		if s := p.nearestRequest(); s != nil && c.index(s.Key().Slot) < 0 {
			args = append(args, dialog.Arg{Key: s.Key()})
		}
	}
	return args
}

// nearestRequest returns the slot whose question is most like the sentence, if they share most of their tokens.
func (p passage) nearestRequest() (best ontology.Slot) {
	bestShare, tokens := 0.6, texts(p.tokens)
	for _, pat := range p.patterns {
		if pat.act != dialog.ActRequest || !pat.slotsOwn {
			continue
		}
		shared := 0
		for _, token := range pat.tokens {
			if slices.Contains(tokens, token) {
				shared++
			}
		}
		if share := float64(2*shared) / float64(len(pat.tokens)+len(tokens)); share > bestShare {
			best, bestShare = pat.slot, share
		}
	}
	return best
}
