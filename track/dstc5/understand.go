package dstc5

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/track/slu"
)

func (s *System) trainUnderstander(ctx context.Context, d *Dataset, opts TrainOptions) (err error) {
	dialogs := make([]dialog.Dialog, len(d.Sessions))
	for i, session := range d.Sessions {
		if dialogs[i], err = session.SpeechActs(s.role); err != nil {
			return err
		}
		// What the alignments into Chinese count is not known.
		for k := 0; session.Lang != "zh" && k < len(dialogs[i].Turns); k++ {
			dialogs[i].Turns[k].Translations = nil
		}
	}
	s.understander, err = slu.Train(ctx, nil, dialog.Stream(dialogs...), &slu.TrainOptions{Seed: opts.Seed, Progress: opts.Progress})
	return err
}

// inEnglish returns an utterance as a turn, and the translation that its text is, if any.
func (s *System) inEnglish(session Session, i int) (dialog.Turn, *dialog.Translation) {
	u := session.Utterances[i]
	t := dialog.UserTurn(u.Transcript)
	if u.Speaker != s.role {
		t.Speaker = dialog.System
	}
	if session.Lang == "en" || len(u.Translations) == 0 {
		return t, nil
	}
	t.Text = strings.Join(pytext.Fields(u.Translations[0].Text), " ")
	return t, &u.Translations[0]
}

func (s *System) understand(ctx context.Context, session Session, i int, a *Answer) error {
	t, translation := s.inEnglish(session, i)
	if i > 0 {
		previous, _ := s.inEnglish(session, i-1)
		t = t.After(previous)
	}
	actions, err := s.understander.Understand(ctx, t)
	if err != nil {
		return err
	}
	a.Acts = []SpeechAct{}
	openings := make([]string, utf8.RuneCountInString(t.Text))
	for _, action := range actions {
		if action.Act() != actTag {
			a.Acts = addAct(a.Acts, string(action.Act()), attributeOf(action))
		}
	}
	for arg := range actions.Args(actTag) {
		for at := arg.Span.Start; at < arg.Span.End; at++ {
			openings[at] = openingOf(arg)
		}
	}
	if translation == nil {
		a.Tagged = new(withMarkup(t.Text, openings))
		return nil
	}
	var byWord []string
	for word := range strings.FieldsSeq(t.Text) {
		size := utf8.RuneCountInString(word)
		byWord, openings = append(byWord, slices.Max(openings[:size])), openings[min(size+1, len(openings)):]
	}
	tagged, err := project(session.Utterances[i].Transcript, *translation, byWord)
	a.Tagged = &tagged
	return err
}

func attributeOf(a dialog.Action) string {
	if len(a.Args()) == 0 {
		return ""
	}
	return a.Args()[0].Key.Slot
}

func addAct(acts []SpeechAct, category, attribute string) []SpeechAct {
	at := slices.IndexFunc(acts, func(a SpeechAct) bool { return a.Act == category })
	if at < 0 {
		at, acts = len(acts), append(acts, SpeechAct{category, []string{}})
	}
	if attribute != "" {
		acts[at].Attributes = append(acts[at].Attributes, attribute)
	}
	return acts
}
