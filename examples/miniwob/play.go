package main

import (
	"context"
	"fmt"
	"io"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

type episode struct {
	Task string `json:"task"`
	Seed uint64 `json:"seed"`
}

func (j *job) all(yield func(episode) bool) {
	for _, task := range j.tasks {
		for seed := range wob.Seeds(j.seed, j.episodes) {
			if !yield(episode{task, seed}) {
				return
			}
		}
	}
}

type reset struct {
	episode
	Utterance string      `json:"utterance"`
	Fields    [][2]string `json:"fields"`
	Elements  int         `json:"dom_elements"`
}

func (j *job) printResets(ctx context.Context, pool *wob.Pool[*miniwob.Env], stdout io.Writer) error {
	for line, err := range wob.Run(ctx, pool, j.all, func(ctx context.Context, env *miniwob.Env, e episode) (reset, error) {
		if err := env.SetTask(ctx, e.Task); err != nil {
			return reset{}, err
		}
		first, err := env.Reset(ctx, e.Seed)
		line := reset{e, first.Utterance, [][2]string{}, len(first.Elements)}
		for _, f := range first.Fields {
			line.Fields = append(line.Fields, [2]string{f.Key, f.Value})
		}
		return line, err
	}) {
		if err == nil {
			err = cli.JSON(stdout, line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type played struct {
	task string
	wob.Summary
}

func (j *job) playOne(ctx context.Context, env *miniwob.Env, e episode) (result played, err error) {
	if err := env.SetTask(ctx, e.Task); err != nil {
		return result, err
	}
	player, err := j.newAgent(e.Task, e.Seed)
	if err != nil {
		return result, err
	}
	recorder := &demo.Recorder{Env: wob.WithReward(env, j.rule)}
	result.task = e.Task
	if result.Summary, err = wob.Play(ctx, recorder, player, e.Seed); err != nil {
		return result, fmt.Errorf("seed %d: %w", e.Seed, err)
	}
	recording := recorder.Episode()
	recording.Task, recording.By = e.Task, j.agentName
	if j.gif != "" && e == (episode{j.tasks[0], j.seed}) {
		err = cli.WriteFile(j.gif, func(w io.Writer) error { return demo.WriteGIF(w, recording) })
	}
	if j.record != "" && err == nil {
		err = demo.SaveIn(j.record, recording)
	}
	return result, err
}

func (j *job) play(ctx context.Context, pool *wob.Pool[*miniwob.Env], stdout, stderr io.Writer) error {
	report := struct {
		browsing.Scores
		Agent string         `json:"agent"`
		Rule  wob.RewardRule `json:"reward_rule"`
	}{Agent: j.agentName, Rule: j.rule}
	bar := cli.NewProgress(stderr, "playing")
	for p, err := range wob.Run(ctx, pool, j.all, j.playOne) {
		if err != nil {
			bar.Close()
			return err
		}
		report.Add(p.task, p.Summary)
		bar.Set(report.Episodes, len(j.tasks)*j.episodes)
	}
	bar.Close()
	if j.asJSON {
		return cli.JSON(stdout, report)
	}
	return cli.Table(stdout, report.Rows("task ("+j.agentName+" agent)", j.rule.String()+" reward")...)
}
