package dstc5

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/amfm"
	"github.com/dialogkit/dialogkit/metrics/text"
)

func labelsOf(acts []SpeechAct) (pairs, categories []string) {
	for _, a := range acts {
		categories = append(categories, a.Act)
		for _, attribute := range a.Attributes {
			pairs = append(pairs, a.Act+"\x00"+attribute)
		}
	}
	return pairs, categories
}

func (s *scorer) scoreActs(task Task) error {
	var all, act metrics.Labels[string]
	err := s.each(func(u Utterance, a Answer) error {
		if u.Acts == nil || a.Acts == nil {
			return lacks(u.Acts == nil, "speech_act")
		}
		if a.flaws != nil && len(a.flaws.actless) > 0 || slices.ContainsFunc(a.Acts, func(own SpeechAct) bool { return own.Attributes == nil }) {
			return errors.New("a speech act of the output lacks its act or its attributes")
		}
		goldPairs, goldActs := labelsOf(u.Acts)
		pairs, acts := labelsOf(a.Acts)
		return cmp.Or(all.Add(metrics.Pair[[]string]{Gold: goldPairs, Predicted: pairs}), act.Add(metrics.Pair[[]string]{Gold: goldActs, Predicted: acts}))
	})
	for i, labels := range []*metrics.Labels[string]{&all, &act} {
		result, _ := labels.Result() // without an utterance every row is undefined
		s.addPRF(Row{Group: string(task), Part: "speech_act", Schedule: []string{"all", "act"}[i]}, result.Micro)
	}
	return err
}

// tagCounts are by depth: detection, all and class.
type tagCounts [3]metrics.PRF

func (c character) labels() (labels [3]string) {
	if c.span != nil {
		labels[0] = fmt.Sprint(c.opens)
		labels[2] = labels[0] + c.span.tag
		labels[1] = labels[2] + markupOf(c.span.attributes)
	}
	return labels
}

func (counts *tagCounts) add(gold, predicted string, whole bool) error {
	goldRuns, goldErr := parseTagged(gold)
	runs, err := parseTagged(predicted)
	if err = cmp.Or(goldErr, err); err != nil {
		return err
	}
	wanted, given := charactersOf(goldRuns, whole), charactersOf(runs, whole)
	if !sameCharacters(wanted, given) {
		return fmt.Errorf("the tagged text %q has other characters than the label %q", predicted, gold)
	}
	for i := range wanted {
		labels := given[i].labels()
		for depth, want := range wanted[i].labels() {
			if labels[depth] == want && want != "" {
				counts[depth].TruePositives++
				continue
			}
			counts[depth].FalsePositives += min(len(labels[depth]), 1)
			counts[depth].FalseNegatives += min(len(want), 1)
		}
	}
	return nil
}

func (s *scorer) scoreTags() error {
	var official, whole tagCounts
	err := s.each(func(u Utterance, a Answer) error {
		if u.Tagged == nil || a.Tagged == nil {
			return lacks(u.Tagged == nil, "semantic_tagged")
		}
		gold := strings.Join(u.Tagged, " ")
		err := cmp.Or(official.add(gold, *a.Tagged, false), whole.add(gold, *a.Tagged, true))
		if errors.Is(err, errMarkup) {
			s.Lines, err = append(s.Lines, fmt.Sprintf("HTMLParseError: %v: %q", err, *a.Tagged)), nil
		}
		return err
	})
	add := func(part string, counts tagCounts) {
		for i, depth := range []string{"detection", "all", "class"} {
			s.addPRF(Row{Group: string(SLU), Part: part, Schedule: depth}, counts[i])
		}
	}
	if add("semantic_tagged", official); s.Corrected {
		add("semantic_tagged_whole", whole)
	}
	return err
}

// sentenceBLEU is the challenge's. It takes the gold text for the hypothesis, and an order without
// any match costs nothing.
func sentenceBLEU(gold, generated []string) float64 {
	sum, matched := 0.0, false
	for n := 1; n <= 4; n++ {
		available, matches := map[string]int{}, 0
		for at := 0; at+n <= len(generated); at++ {
			available[strings.Join(generated[at:at+n], " ")]++
		}
		for at := 0; at+n <= len(gold); at++ {
			if gram := strings.Join(gold[at:at+n], " "); available[gram] > 0 {
				available[gram]--
				matches++
			}
		}
		if matches > 0 {
			sum, matched = sum+math.Log(share(matches+1, len(gold)-n+2)), true
		}
	}
	if !matched {
		return 0
	}
	return math.Exp(sum/4 + min(0, 1-share(len(generated), len(gold))))
}

// scorePair returns BLEU and AM-FM, and adds the official line.
func (s *scorer) scorePair(number int, gold, generated string) (bleu, amFM float64, err error) {
	var tokens [2][]string
	var shown [2]string
	for i, sentence := range []string{gold, generated} {
		if sentence != "" && len(pytext.Fields(sentence)) == 0 {
			return 0, 0, errors.New("the transcript or the generated text is only white space")
		}
		tokens[i], _ = amfm.DSTC5.Tokenize(sentence) // it is a known tokenizer
		shown[i] = strings.Join(tokens[i], "")
		for k, token := range tokens[i] {
			tokens[i][k] = pytext.Lower(token)
		}
	}
	score := amfm.Score{Score: math.NaN(), Adequacy: math.NaN(), Fluency: math.NaN()}
	if s.Language != nil || s.Space != nil {
		one, err := amfm.New(amfm.Models{Tokenizer: amfm.DSTC5, Space: s.Space, Language: s.Language})
		if err == nil {
			err = one.Add(text.Segment{Hypothesis: generated, References: []string{gold}})
		}
		if err != nil {
			return 0, 0, err
		}
		score, _ = one.Result() // it has a segment
	}
	bleu = sentenceBLEU(tokens[0], tokens[1])
	s.Lines = append(s.Lines, fmt.Sprintf("num:%d ref: %s | pred: %s | bleu: %f | am: %f | fm: %f | am_fm: %f",
		number, shown[1], shown[0], bleu, score.Adequacy, score.Fluency, score.Score))
	return bleu, score.Score, nil
}

func (s *scorer) scoreGeneration() error {
	standard, err := text.NewBLEU(&text.BLEUOptions{Tokenizer: text.TokenizerZh})
	if err != nil {
		return err
	}
	var count, cut int
	var bleus, amFMs float64
	err = s.each(func(u Utterance, a Answer) error {
		if u.untranscribed || a.Generated == nil {
			return lacks(u.untranscribed, map[bool]string{true: "transcript", false: "generated text"}[u.untranscribed])
		}
		if count++; len(pytext.Fields(u.Transcript)) > 1 || len(pytext.Fields(*a.Generated)) > 1 {
			cut++
		}
		bleu, amFM, err := s.scorePair(count, u.Transcript, *a.Generated)
		bleus, amFMs = bleus+bleu, amFMs+amFM
		return cmp.Or(err, standard.Add(text.Segment{Hypothesis: *a.Generated, References: []string{u.Transcript}}))
	})
	if cut > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%d pairs have white space, and the official metrics ignore all that follows it", cut))
	}
	add := func(stat string, result float64) {
		s.Rows = append(s.Rows, Row{string(SLG), "generated", "all", stat, count, result})
	}
	add("am_fm_avg", amFMs/float64(count))
	add("bleu_avg", bleus/float64(count))
	if result, empty := standard.Result(); s.Corrected && empty == nil {
		add("corpus_bleu", result.Score/100)
	}
	return err
}
