package main

import (
	"context"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/sgd"
)

func scoreSGD(ctx context.Context, j *job, dialogs []dialog.Dialog, gold, schema, trainedSchema string) error {
	services, err := corpora.SGD.AllDomains([]string{schema}, gold)
	if err != nil {
		return err
	}
	if services == nil {
		return cli.Usagef("there is no schema.json with -gold; give -ontology")
	}
	trained, err := corpora.SGD.AllDomains([]string{trainedSchema})
	if err != nil {
		return err
	}
	var options sgd.Options
	for _, d := range trained {
		options.Seen = append(options.Seen, d.Name())
	}
	scorer, err := sgd.New(services, &options)
	if err != nil {
		return err
	}
	o, err := resample(ctx, j, func(s sgd.Scores) float64 { return s.All[sgd.JointGoal] }, func(path string) ([]*sgd.Scorer, error) {
		pairs, err := corpora.PairSGD(dialogs, path)
		if err != nil {
			return nil, err
		}
		turns := make([][]sgd.Turn, len(pairs))
		for i, own := range pairs {
			for _, p := range own {
				turns[i] = append(turns[i], scorer.TurnOf(p))
			}
		}
		return metrics.GroupUnits(ctx, scorer, cli.Stream(turns))
	})
	if err != nil {
		return err
	}
	if trained == nil {
		o.Result.Unseen = nil
	}
	return o.print(j, tabbed(corpora.SGDRows(&o.Result)[1:]), "joint goal by frame", 100)
}
