package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/metrics/amfm"
	"github.com/dialogkit/dialogkit/track/dstc5"
)

//go:embed mini
var mini embed.FS

const caveat = "The embedded corpus is model-written and model-labelled, and tiny. It shows that the tasks run; its scores say nothing of DSTC5's."

type demoRow struct {
	System  string  `json:"system"`
	Measure string  `json:"measure"`
	Score   float64 `json:"score"`
}

type demo struct {
	ontology *dstc5.Ontology
	encoder  dialog.Encoder
	options  dstc5.ScoreOptions
	rows     []demoRow
}

func loadMini(name string, task dstc5.Task, role dstc5.Role) (*dstc5.Dataset, error) {
	lists, _ := fs.Sub(mini, "mini/config") // the paths are valid
	root, _ := fs.Sub(mini, "mini/data")
	return dstc5.ReadDataset(lists, root, name, &dstc5.DatasetOptions{Task: task, Role: role})
}

func (j *job) demo(ctx context.Context) error {
	if j.dataset+j.dataroot+j.ontologyFile+j.trackfile+j.scorefile != "" {
		return cli.Usagef("the command is missing: baseline, train, run, check, score, report or convert")
	}
	d := demo{encoder: j.encoder}
	err := d.begin(ctx)
	for _, task := range []dstc5.Task{dstc5.Main, dstc5.SLU, dstc5.SAP, dstc5.SLG, dstc5.E2E} {
		for _, role := range []dstc5.Role{dstc5.Guide, dstc5.Tourist} {
			if err == nil && (task != dstc5.Main || role == dstc5.Guide) {
				err = d.trainAndRun(ctx, task, role)
			}
		}
	}
	if err != nil {
		return err
	}
	if j.json {
		return cli.JSON(j.stdout, struct {
			Note    string    `json:"note"`
			Results []demoRow `json:"results"`
		}{caveat, d.rows})
	}
	rows := [][]string{{caveat}, nil}
	for _, r := range d.rows {
		rows = append(rows, []string{r.System, r.Measure, cli.Percent(r.Score)})
	}
	return cli.Table(j.stdout, rows...)
}

// begin trains AM-FM's models on the training set's translations, and runs the baselines.
func (d *demo) begin(ctx context.Context) error {
	data, err := mini.ReadFile("mini/config/ontology.json")
	if err == nil {
		d.ontology, err = dstc5.ReadOntology(bytes.NewReader(data))
	}
	train, trainErr := loadMini("mini_train", dstc5.Main, "")
	dev, devErr := loadMini("mini_dev", dstc5.Main, "")
	if err = cmp.Or(err, trainErr, devErr); err != nil {
		return err
	}
	var sentences []string
	for _, s := range train.Sessions {
		for _, u := range s.Utterances {
			for _, t := range u.Translations {
				sentences = append(sentences, t.Text)
			}
		}
	}
	models, err := amfm.Train(ctx, cli.Stream(sentences), &amfm.TrainOptions{Tokenizer: amfm.DSTC5})
	d.options = dstc5.ScoreOptions{Language: models.Language, Space: models.Space}
	for method := 1; method <= 2 && err == nil; method++ {
		var tracker *dstc5.Baseline
		var out *dstc5.Output
		if tracker, err = dstc5.NewBaseline(d.ontology, method); err == nil {
			out, err = dstc5.Track(ctx, tracker, d.ontology, dev, nil)
		}
		if err == nil {
			err = d.judge(ctx, fmt.Sprint("main, baseline ", method), dev, out)
		}
	}
	return err
}

func (d *demo) trainAndRun(ctx context.Context, task dstc5.Task, role dstc5.Role) error {
	train, trainErr := loadMini("mini_train", task, role)
	dev, devErr := loadMini("mini_dev", task, role)
	if err := cmp.Or(trainErr, devErr); err != nil {
		return err
	}
	system, err := dstc5.Train(ctx, d.ontology, train, &dstc5.TrainOptions{Encoder: d.encoder})
	if err != nil {
		return err
	}
	out, err := system.Run(ctx, dev, nil)
	if err != nil {
		return err
	}
	return d.judge(ctx, strings.ToLower(string(task)+", "+cmp.Or(string(dev.Role), "learned")), dev, out)
}

func (d *demo) judge(ctx context.Context, system string, dev *dstc5.Dataset, out *dstc5.Output) error {
	problems, err := dstc5.Check(d.ontology, dev, out)
	if err == nil && problems != nil {
		err = fmt.Errorf("%s: the output is not valid: %v", system, problems[0])
	}
	if err != nil {
		return err
	}
	scores, err := dstc5.Score(ctx, d.ontology, dev, out, &d.options)
	if err != nil {
		return err
	}
	headlines := map[string]string{
		"all 2 acc": "schedule 2 accuracy", "all 2 f1": "schedule 2 F1", "speech_act all f1": "speech act F1",
		"semantic_tagged all f1": "semantic tag F1", "generated all am_fm_avg": "AM-FM", "generated all bleu_avg": "BLEU",
	}
	for _, r := range scores.Rows {
		if measure := headlines[r.Part+" "+r.Schedule+" "+r.Stat]; measure != "" && (r.Group == "all" || dev.Task != dstc5.Main) {
			d.rows = append(d.rows, demoRow{system, measure, r.Result})
		}
	}
	return nil
}
