package dstc5_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"

	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/dstc5"
)

func Example() {
	file, err := os.ReadFile("testdata/config/ontology.json") // a tiny, model-written corpus
	if err != nil {
		log.Fatal(err)
	}
	o, err := dstc5.ReadOntology(bytes.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	dev, err := dstc5.ReadDataset(os.DirFS("testdata/config"), os.DirFS("testdata/data"), "mini_dev", nil)
	if err != nil {
		log.Fatal(err)
	}
	baseline, err := dstc5.NewBaseline(o, 1)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	output, err := dstc5.Track(ctx, baseline, o, dev, nil)
	if err != nil {
		log.Fatal(err)
	}
	scores, err := dstc5.Score(ctx, o, dev, output, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("schedule 2 F1: %.3f\n", scores.Find("all", "all", "2", "f1"))
	// Output: schedule 2 F1: 0.754
}

// read returns the ontology and a dataset, as the package's example does.
func read(name string, opts *dstc5.DatasetOptions) (*dstc5.Ontology, *dstc5.Dataset) {
	file, err := os.ReadFile("testdata/config/ontology.json")
	if err != nil {
		log.Fatal(err)
	}
	o, err := dstc5.ReadOntology(bytes.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	d, err := dstc5.ReadDataset(os.DirFS("testdata/config"), os.DirFS("testdata/data"), name, opts)
	if err != nil {
		log.Fatal(err)
	}
	return o, d
}

// Any tracker can enter the main task.
func ExampleTrack() {
	o, dev := read("mini_dev", nil)
	domains, err := o.Domains()
	if err != nil {
		log.Fatal(err)
	}
	tracker, err := track.NewExact(domains, nil)
	if err != nil {
		log.Fatal(err)
	}
	output, err := dstc5.Track(context.Background(), tracker, o, dev, nil)
	if err != nil {
		log.Fatal(err)
	}
	problems, err := dstc5.Check(o, dev, output)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(output.Sessions), "dialogs,", len(problems), "problems")
	// Output: 3 dialogs, 0 problems
}

func ExampleTrain() {
	ctx, task := context.Background(), &dstc5.DatasetOptions{Task: dstc5.SAP, Role: dstc5.Guide}
	o, train := read("mini_train", task)
	system, err := dstc5.Train(ctx, o, train, nil)
	if err != nil {
		log.Fatal(err)
	}
	_, dev := read("mini_dev", task)
	output, err := system.Run(ctx, dev, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(output.Task, output.Role, len(output.Sessions))
	// Output: SAP GUIDE 3
}

// For a pilot task, a system of your own fills in the answers itself. This one always acknowledges.
func ExampleOutput() {
	o, dev := read("mini_dev", &dstc5.DatasetOptions{Task: dstc5.SAP, Role: dstc5.Tourist})
	output := &dstc5.Output{Dataset: "mini_dev", WallTime: 0.1, Task: dstc5.SAP, Role: dstc5.Tourist}
	acknowledge := []dstc5.SpeechAct{{Act: "FOL", Attributes: []string{"ACK"}}}
	for _, session := range dev.Sessions {
		own := dstc5.SessionOutput{ID: session.ID}
		for _, u := range session.Utterances {
			if u.Speaker == dstc5.Tourist {
				own.Answers = append(own.Answers, dstc5.Answer{Index: u.Index, Acts: acknowledge})
			}
		}
		output.Sessions = append(output.Sessions, own)
	}
	scores, err := dstc5.Score(context.Background(), o, dev, output, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("F1 of the acts: %.2f\n", scores.Find("SAP", "speech_act", "act", "f1"))
	// Output: F1 of the acts: 0.49
}

// The turns can train any model of understanding.
func ExampleSession_SpeechActs() {
	_, train := read("mini_train", &dstc5.DatasetOptions{Task: dstc5.SLU, Role: dstc5.Guide})
	d, err := train.Sessions[0].SpeechActs(dstc5.Guide)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Turns[0].Text, d.Turns[0].Labels.Actions)
	// Output: hello , welcome aboard . INI(OPENING)
}
