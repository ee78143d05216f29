package metrics_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/ontology"
)

func Example() {
	film := ontology.Key{Domain: "cinema", Slot: "film"}
	comedy, western := dialog.Frame{}.With(film, ontology.Of("comedy")), dialog.Frame{}.With(film, ontology.Of("western"))

	var goals metrics.Goals
	for _, predicted := range []dialog.Frame{comedy, western, comedy, comedy} {
		if err := goals.Add(metrics.StatePair{Gold: comedy, Predicted: predicted}); err != nil {
			log.Fatal(err)
		}
	}
	scores, err := goals.Result()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("joint goal accuracy:", scores.Joint.Value)
	// Output: joint goal accuracy: 0.75
}

func ExampleScore() {
	gold := [][]string{{"O", "B-city", "I-city"}, {"B-day", "O"}}
	predicted := [][]string{{"O", "B-city", "O"}, {"B-day", "O"}}
	scores, err := metrics.Score(context.Background(), &metrics.Spans{}, metrics.Zip(gold, predicted))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scores.Micro.F1, scores.Types["day"].F1)
	// Output: 0.5 1
}

func ExampleFrames() {
	dish := ontology.Key{Domain: "food", Slot: "dish"}
	turn := metrics.StatePair{
		Gold:      dialog.Frame{}.With(dish, ontology.Of("laksa", "satay")),
		Predicted: dialog.Frame{}.With(dish, ontology.Of("laksa")),
	}
	var frames metrics.Frames
	if err := frames.Add(turn); err != nil {
		log.Fatal(err)
	}
	scores, err := frames.Result()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("accuracy:", scores.All.Accuracy.Value, "recall:", scores.All.Values.Recall)
	for _, m := range turn.Mistakes() {
		fmt.Println(m.Key, "should be", m.Gold.Items())
	}
	// Output:
	// accuracy: 0 recall: 0.5
	// food/dish should be [laksa satay]
}

// A tracker that is 90% sure and right half of the time is 40 points off.
func ExampleCalibration() {
	film := ontology.Key{Domain: "cinema", Slot: "film"}
	belief := dialog.Belief{Candidates: map[ontology.Key][]dialog.Candidate{
		film: {{Value: ontology.Of("comedy"), Score: 0.9}, {Value: ontology.Of("western"), Score: 0.1}},
	}}
	var calibration metrics.Calibration
	for _, wanted := range []string{"comedy", "western"} {
		gold := dialog.Frame{}.With(film, ontology.Of(wanted))
		if err := calibration.Add(metrics.StatePair{Gold: gold, Predicted: belief}); err != nil {
			log.Fatal(err)
		}
	}
	scores, err := calibration.Result()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("ECE %.2f, Brier %.2f\n", scores.ECE, scores.Brier)
	// Output: ECE 0.40, Brier 0.82
}

func ExampleSchedule() {
	labelled := dialog.LabelledTurn{Turn: dialog.UserTurn("two tickets"), Labels: dialog.Labels{State: &dialog.Frame{}}}
	d := dialog.Dialog{Turns: []dialog.LabelledTurn{labelled, labelled, {Turn: dialog.SystemTurn("Goodbye.")}}}
	for _, schedule := range []metrics.Schedule{metrics.EveryTurn, metrics.SegmentEnd, metrics.BeforeSegment} {
		fmt.Println(slices.Collect(schedule.Turns(d)))
	}
	// Output:
	// [0 1]
	// [1]
	// []
}

func ExampleLabels() {
	gold := [][]string{{"inform", "request"}, {"bye"}}
	predicted := [][]string{{"inform"}, {"bye"}}
	// Nothing was predicted as a request. AsNaN leaves its precision out of the mean, where AsZero counts a 0.
	for _, undefined := range []metrics.ZeroDivision{metrics.AsZero, metrics.AsNaN} {
		metric := &metrics.Labels[string]{ZeroDivision: undefined}
		scores, err := metrics.Score(context.Background(), metric, metrics.Zip(gold, predicted))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("micro F1 %.2f, macro precision %.2f\n", scores.Micro.F1, scores.Macro.Precision)
	}
	// Output:
	// micro F1 0.80, macro precision 0.67
	// micro F1 0.80, macro precision 1.00
}

// Reading tags in one scheme and writing them in another converts them.
func ExampleTagging() {
	tags := []string{"O", "B-city", "I-city", "B-day"}
	spans, err := metrics.Tagging{Strict: metrics.IOB2}.Spans(tags)
	if err != nil {
		log.Fatal(err)
	}
	converted, err := metrics.Tagging{Strict: metrics.BILOU}.Tags(spans, len(tags))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(spans, converted)
	// Output: [{1 3 city} {3 4 day}] [O B-city L-city U-day]
}

func ExampleSlotErrors() {
	inform := dialog.NewAction(dialog.ActInform,
		dialog.Arg{Key: ontology.Key{Slot: "food"}, Value: ontology.Of("thai")},
		dialog.Arg{Key: ontology.Key{Slot: "area"}, Value: ontology.Of("north")})
	metric := metrics.SlotErrors{Known: []string{"north", "south"}}
	if err := metric.Add(dialog.SystemTurn("It serves Thai food in the south.", inform)); err != nil {
		log.Fatal(err)
	}
	scores, err := metric.Result()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scores.Missing, "missing and", scores.Surplus, "surplus, of", scores.Values)
	// Output: 1 missing and 1 surplus, of 2
}

// The turns of a dialog share their mistakes, so each dialog is one unit.
func ExampleCompare() {
	ctx := context.Background()
	film := ontology.Key{Domain: "cinema", Slot: "film"}
	gold := dialog.Frame{}.With(film, ontology.Of("comedy"))
	right, wrong := metrics.StatePair{Gold: gold, Predicted: gold}, metrics.StatePair{Gold: gold, Predicted: dialog.Frame{}}
	// A made-up system, which has so many of 50 dialogs right.
	system := func(rightDialogs int) []*metrics.Goals {
		units, err := metrics.GroupUnits(ctx, new(metrics.Goals), func(yield func([]metrics.StatePair, error) bool) {
			for i := range 50 {
				turns := []metrics.StatePair{wrong, wrong}
				if i < rightDialogs {
					turns = []metrics.StatePair{right, right}
				}
				if !yield(turns, nil) {
					return
				}
			}
		})
		if err != nil {
			log.Fatal(err)
		}
		return units
	}
	jointGoal := func(s metrics.GoalScores) float64 { return s.Joint.Value }
	c, err := metrics.Compare(ctx, system(30), system(40), jointGoal, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f against %.2f; significant: %t\n", c.System.Score, c.Baseline.Score, c.Significant(0.05))
	// Output: 0.80 against 0.60; significant: true
}

func ExampleEstimate() {
	ctx := context.Background()
	gold := slices.Repeat([][]string{{"yes"}, {"no"}}, 50)
	predicted := slices.Repeat([][]string{{"yes"}}, 100)
	units, err := metrics.Units(ctx, new(metrics.Labels[string]), metrics.Zip(gold, predicted))
	if err != nil {
		log.Fatal(err)
	}
	accuracy := func(s metrics.LabelScores[string]) float64 { return s.Subset.Value }
	interval, err := metrics.Estimate(ctx, units, accuracy, &metrics.BootstrapOptions{Seed: 7})
	if err != nil {
		log.Fatal(err)
	}
	all, err := metrics.Total(units) // the other figures, without reading the examples again
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("accuracy %.1f ± %.1f, macro F1 %.2f\n", interval.Score, interval.Margin(), all.Macro.F1)
	// Output: accuracy 0.5 ± 0.1, macro F1 0.33
}
