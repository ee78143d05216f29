package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/wob"
)

const instructions = browsing.Prompt + "\nThink briefly, and end with one action in <action></action> tags."

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type request struct {
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
}

type response struct {
	Choices []struct{ Message message }
}

func newChat(baseURL, key string) (connector.Connector[request, response], error) {
	header := http.Header{}
	if key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
	post, err := connector.Post[request, response](strings.TrimSuffix(baseURL, "/")+"/chat/completions", &connector.HTTPOptions{Header: header})
	if err != nil {
		return nil, err
	}
	return connector.WithTimeout(connector.WithRetry(post, nil), 5*time.Minute), nil
}

// An agent plays one episode. The model sees what it has done so far, and only the latest page.
type agent struct {
	chat  connector.Connector[request, response]
	model string
	log   io.Writer
	done  []string
}

// Act lets a step pass if the reply has no action, and tells the model why in the next request.
func (a *agent) Act(ctx context.Context, o wob.Observation) (wob.Action, error) {
	question := o.Text()
	if a.done != nil {
		question += "\nYour actions so far:\n" + strings.Join(a.done, "\n")
	}
	reply, err := a.chat.Call(ctx, request{a.model, []message{{"system", instructions}, {"user", question}}})
	if err != nil {
		return wob.Action{}, err
	}
	if len(reply.Choices) == 0 {
		return wob.Action{}, errors.New("the endpoint's reply has no choices")
	}
	action, unread := wob.ParseAction(reply.Choices[0].Message.Content)
	note := action.String()
	if unread != nil {
		action, note = wob.None(), "nothing: "+unread.Error()
	}
	a.done = append(a.done, note)
	_, err = fmt.Fprintf(a.log, "%d. %s\n", len(a.done), note)
	return action, err
}
