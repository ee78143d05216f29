package dstc5

import (
	"context"
	"fmt"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
)

// Speech acts are hard to foresee, and the best F1 of such a task comes with a low threshold.
func predictorOptions() *policy.PredictorOptions { return &policy.PredictorOptions{Threshold: 0.25} }

// flattened makes an action of each pair of category and attribute.
func flattened(acts []SpeechAct) (actions dialog.Actions) {
	for _, a := range acts {
		for _, attribute := range a.Attributes {
			actions = append(actions, dialog.NewAction(dialog.Act(a.Act+" "+attribute)))
		}
		if len(a.Attributes) == 0 {
			actions = append(actions, dialog.NewAction(dialog.Act(a.Act+" ")))
		}
	}
	return actions
}

// cues returns, as turns, all that the task shows before an utterance: the tags of the one before,
// the other role's latest acts with their distance, and its own tags. The role's own acts are hidden.
func (s *System) cues(session Session, i int) []dialog.Turn {
	tags := func(at int) (actions dialog.Actions) {
		for k := 0; at >= 0 && k < len(session.Utterances[at].Mentions); k++ {
			m := session.Utterances[at].Mentions[k]
			actions = append(actions, dialog.NewAction(dialog.Act("<"+m.Tag)), dialog.NewAction(dialog.Act("<"+m.Tag+" "+m.Attributes["cat"])))
		}
		return actions
	}
	other := i - 1
	for other >= 0 && session.Utterances[other].Speaker == s.role {
		other--
	}
	var heard dialog.Actions
	if other >= 0 {
		heard = append(flattened(session.Utterances[other].Acts), dialog.NewAction(dialog.Act(fmt.Sprint("distance ", min(i-other, 3)))))
	}
	return []dialog.Turn{dialog.UserTurn("", tags(i-1)...), dialog.UserTurn("", heard...), dialog.UserTurn("", tags(i)...)}
}

func (s *System) trainPredictor(ctx context.Context, d *Dataset, opts TrainOptions) (err error) {
	var dialogs []dialog.Dialog
	for _, session := range d.Sessions {
		for i, u := range session.Utterances {
			if u.Speaker != s.role {
				continue
			}
			var one dialog.Dialog
			for _, t := range append(s.cues(session, i), dialog.SystemTurn("", flattened(u.Acts)...)) {
				one.Turns = append(one.Turns, dialog.LabelledTurn{Turn: t})
			}
			dialogs = append(dialogs, one)
		}
	}
	s.predictor, err = policy.TrainPredictor(ctx, nil, dialog.Stream(dialogs...), &policy.TrainOptions{PredictorOptions: *predictorOptions(), Seed: opts.Seed, Progress: opts.Progress})
	return err
}

func (s *System) predict(ctx context.Context, session Session, i int) ([]SpeechAct, error) {
	cues, acts := s.cues(session, i), []SpeechAct{}
	actions, err := s.predictor.Decide(ctx, dialog.Situation{State: dialog.Frame{}, Earlier: cues[:2], Last: cues[2]})
	for _, a := range actions {
		category, attribute, _ := strings.Cut(string(a.Act()), " ")
		acts = addAct(acts, category, attribute)
	}
	return acts, err
}
