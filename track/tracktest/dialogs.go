package tracktest

import (
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// madeUp returns dialogs that speak of every slot, in words and in actions, and one of awkward turns.
func madeUp(domains ontology.Domains) []dialog.Dialog {
	var dialogs []dialog.Dialog
	for _, d := range domains {
		var whole []dialog.Turn
		for _, intent := range d.Info().Intents {
			whole = append(whole, dialog.UserTurn("I want to "+intent.Name, dialog.InformIntent(d, intent.Name)))
		}
		for _, s := range d.Slots() {
			turns := aboutSlot(s)
			dialogs, whole = append(dialogs, dialogOf(s.Key().String(), turns)), append(whole, turns[:min(len(turns), 2)]...)
		}
		dialogs = append(dialogs, dialogOf(d.Name(), whole))
	}
	return append(dialogs, dialogOf("awkward", []dialog.Turn{
		dialog.UserTurn(""),
		dialog.UserTurn("yes", dialog.NewAction(dialog.ActConfirm)),
		dialog.SystemTurn(""),
		dialog.SystemTurn("Hello?", dialog.NewAction("an_act_of_our_own")),
		dialog.UserTurn("  ?! 你好 🙂 <b>\"İß\"</b>\x00\n", dialog.NewAction("an_act_of_our_own")),
		{Speaker: dialog.Tool},
		dialog.UserTurn(strings.Repeat("and so on ", 200)),
	}))
}

func dialogOf(id string, turns []dialog.Turn) dialog.Dialog {
	d := dialog.Dialog{ID: id}
	for _, t := range turns {
		t.Time = time.Date(2026, time.March, 11, 10, 0, 0, 0, time.UTC)
		d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: t})
	}
	return d
}

func aboutSlot(s ontology.Slot) []dialog.Turn {
	name, info, items := s.Key().Slot, s.Info(), samples(s)
	about := func(act dialog.Act, item string) dialog.Action {
		return dialog.NewAction(act, dialog.Arg{Key: s.Key(), Value: ontology.Of(item)})
	}
	var turns []dialog.Turn
	if info.Role.Informable() && len(items) > 0 {
		first, last := items[0], items[len(items)-1]
		heard := dialog.UserTurn(first, dialog.WithScore(about(dialog.ActInform, first), 0.6))
		heard.Hypotheses, heard.Confidence = []dialog.Hypothesis{{Text: last, Score: 0.3}, {Text: first, Score: 0.6}}, 0.6
		fresh := dialog.UserTurn(last, about(dialog.ActInform, last))
		fresh.NewSegment = true
		turns = []dialog.Turn{
			dialog.UserTurn("The "+name+" is "+first, about(dialog.ActInform, first)),
			dialog.SystemTurn("Did you say "+first+"?", about(dialog.ActExplicitConfirm, first)),
			dialog.UserTurn("No, "+last, dialog.NewAction(dialog.ActDisconfirm), about(dialog.ActInform, last)),
			dialog.SystemTurn("So "+last+"?", about(dialog.ActExplicitConfirm, last)),
			dialog.UserTurn("Yes", dialog.NewAction(dialog.ActConfirm)),
			{Speaker: dialog.Tool, Actions: dialog.Actions{about(dialog.ActKBReturn, last)}},
			dialog.SystemTurn("Which "+name+"?", dialog.Request(s)),
			dialog.UserTurn("I don't care", dialog.InformDontCare(s)),
			heard,
			fresh,
		}
	}
	if info.Role.Has(ontology.Requestable) {
		turns = append(turns, dialog.UserTurn("What is the "+name+"?", dialog.Request(s)), dialog.UserTurn("Thanks"))
	}
	return turns
}

// samples returns some items that s accepts.
func samples(s ontology.Slot) []string {
	info := s.Info()
	items := slices.Concat(s.Values()[:min(len(s.Values()), 2)], info.Examples)
	if len(items) == 0 {
		items = []string{info.Min, info.Max, "2", "2026-03-14", "15:30", "Lorem Ipsum"}
	}
	return slices.DeleteFunc(items, func(item string) bool { return s.Check(ontology.Of(item)) != nil })
}
