package dstc5

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/amfm"
	"github.com/dialogkit/dialogkit/ontology"
)

// ScoreOptions are the settings of [Score]. Nil or zero means the default.
type ScoreOptions struct {
	// Reference scores short or misaligned output by position, as the official scorers do, and only warns.
	Reference bool
	// Corrected adds rows without the official quirks, under names of their own:
	//
	//   - Main: schedule 3 is the last utterance of every segment, also of one that an O follows; and
	//     the stats that start with set_ ignore the order and repetition of values.
	//   - SLU: semantic_tagged_whole scores an utterance's first character too.
	//   - SLG: corpus_bleu is sacreBLEU's, on whole sentences, from 0 to 1.
	Corrected bool
	// Language and Space are the models of AM-FM. Without them it is undefined.
	Language *amfm.LanguageModel
	Space    *amfm.Space
}

// A pairing is a session cut to the utterances that have an answer.
type pairing struct {
	Session
	answers []Answer
}

type scorer struct {
	ScoreOptions
	Scores
	pairings []pairing
}

// Score scores an output for the dataset's task, as the official scorers do. An output whose dialogs
// or utterances differ from the dataset's is a [metrics.ErrMisaligned].
func Score(ctx context.Context, o *Ontology, d *Dataset, out *Output, opts *ScoreOptions) (*Scores, error) {
	s := scorer{ScoreOptions: *cmp.Or(opts, &ScoreOptions{})}
	err := s.pair(d, out)
	switch err = cmp.Or(err, ctx.Err()); {
	case err != nil:
	case d.Task == Main:
		if err = s.scoreFrames(ctx, o); err == nil {
			err = s.addBasics(d, out)
		}
	case d.Task.filedAs() == SLG:
		err = s.scoreGeneration()
	default:
		if err = s.scoreActs(d.Task); err == nil && d.Task == SLU {
			err = s.scoreTags()
		}
	}
	if err != nil {
		return nil, err
	}
	return &s.Scores, nil
}

func (s *scorer) pair(d *Dataset, out *Output) error {
	var faults []error
	want := func(holds bool, format string, args ...any) {
		if !holds {
			faults = append(faults, fmt.Errorf("%w: "+format, append([]any{metrics.ErrMisaligned}, args...)...))
		}
	}
	want(len(d.Sessions) == len(out.Sessions), "the dataset has %d dialogs, and the output %d", len(d.Sessions), len(out.Sessions))
	for i, session := range d.Sessions[:min(len(d.Sessions), len(out.Sessions))] {
		utterances, answers := d.scored(session), out.Sessions[i].Answers
		want(session.ID == out.Sessions[i].ID, "dialog %d stands where the output has %d", session.ID, out.Sessions[i].ID)
		want(len(utterances) == len(answers), "dialog %d has %d utterances to score, and the output %d", session.ID, len(utterances), len(answers))
		session.Utterances = utterances[:min(len(utterances), len(answers))]
		for k, u := range session.Utterances {
			if u.Index != answers[k].Index {
				want(false, "dialog %d, utterance %d stands where the output has %d", session.ID, u.Index, answers[k].Index)
				break
			}
		}
		s.pairings = append(s.pairings, pairing{session, answers})
	}
	if !s.Reference {
		return errors.Join(faults[:min(len(faults), 10)]...)
	}
	for _, fault := range faults {
		s.Warnings = append(s.Warnings, fault.Error())
	}
	return nil
}

func (s *scorer) each(visit func(Utterance, Answer) error) error {
	for _, p := range s.pairings {
		for i, u := range p.Utterances {
			if err := visit(u, p.answers[i]); err != nil {
				return inUtterance(p.ID, u.Index, err)
			}
		}
	}
	return nil
}

func lacks(inLabels bool, key string) error {
	if inLabels {
		return fmt.Errorf("the labels lack its %s", key)
	}
	return fmt.Errorf("the output lacks its %s, or has it as the wrong type", key)
}

func (s *scorer) scoreFrames(ctx context.Context, o *Ontology) error {
	err := s.each(func(u Utterance, a Answer) error {
		if u.BIO != "O" && (u.Frame == nil || a.Frame == nil) {
			return lacks(u.Frame == nil, "frame_label")
		}
		return nil
	})
	if err != nil {
		return err
	}
	// By schedule: the official comparison, and that of sets.
	tallies := make([][2]metrics.Frames, 3)
	for i := range tallies {
		tallies[i][0].Ordered = true
	}
	if !s.Corrected {
		tallies = tallies[:2]
	}
	for _, p := range s.pairings {
		if err := cmp.Or(ctx.Err(), s.addFrames(tallies, p.Dialog(o), p)); err != nil {
			return err
		}
	}
	for kind, prefix := range []string{"", "set_"} {
		for i := 0; i < len(tallies) && (kind == 0 || s.Corrected); i++ {
			result, _ := tallies[i][kind].Result() // without a frame every row is undefined
			s.addSchedule(o, strconv.Itoa(i+1), prefix, result)
		}
	}
	return nil
}

func (s *scorer) addFrames(tallies [][2]metrics.Frames, d dialog.Dialog, p pairing) (err error) {
	for schedule := range tallies {
		for i := range metrics.Schedule(schedule).Turns(d) {
			topic := p.Utterances[i].Topic
			pair := metrics.StatePair{Gold: d.Turns[i].Labels.State, Predicted: frameOf(topic, p.answers[i].Frame), Domains: []string{topic}}
			if err = cmp.Or(err, tallies[schedule][0].Add(pair)); s.Corrected {
				err = cmp.Or(err, tallies[schedule][1].Add(pair))
			}
		}
	}
	return err
}

func (s *scorer) addSchedule(o *Ontology, schedule, prefix string, result metrics.FrameScores) {
	add := func(topic, slot string, score metrics.FrameScore) {
		s.Rows = append(s.Rows, Row{topic, slot, schedule, prefix + "acc", score.Accuracy.Total, share(score.Accuracy.Right, score.Accuracy.Total)})
		s.addPRF(Row{Group: topic, Part: slot, Schedule: schedule, Stat: prefix}, score.Values)
	}
	add("all", "all", result.All)
	for _, topic := range o.topicOrder() {
		for _, slot := range o.slotOrder(topic) {
			add(topic, slot, result.Slots[ontology.Key{Domain: topic, Slot: slot}])
		}
		add(topic, "all", result.Domains[topic])
	}
}

// share is NaN for 0 of 0.
func share(part, whole int) float64 { return float64(part) / float64(whole) }

func (s *scorer) addPRF(row Row, counts metrics.PRF) {
	right, predicted := counts.TruePositives, counts.TruePositives+counts.FalsePositives
	precision, recall, prefix := share(right, predicted), share(right, counts.Support()), row.Stat
	add := func(stat string, n int, result float64) {
		row.Stat, row.N, row.Result = prefix+stat, n, result
		s.Rows = append(s.Rows, row)
	}
	add("precision", predicted, precision)
	add("recall", counts.Support(), recall)
	add("f1", predicted+counts.FalseNegatives, 2*precision*recall/(precision+recall))
}

func (s *scorer) addBasics(d *Dataset, out *Output) error {
	utterances := 0
	for _, p := range s.pairings {
		utterances += len(p.Utterances)
	}
	switch {
	case math.IsNaN(out.WallTime):
		return errors.New("the output lacks a number as its wall_time")
	case out.Dataset == "":
		return errors.New("the output lacks its dataset")
	case utterances == 0:
		return errors.New("the output has no utterance")
	}
	s.Basics = [][2]string{
		{"total_wall_time", cmp.Or(out.wallText, twelveDigits(out.WallTime))}, {"sessions", strconv.Itoa(len(d.Sessions))}, {"utterances", strconv.Itoa(utterances)},
		{"wall_time_per_utterance", twelveDigits(out.WallTime / float64(utterances))}, {"dataset", out.Dataset},
	}
	return nil
}
