package bot_test

import (
	"context"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest/script"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestConversations(t *testing.T) {
	script.Test(t, "testdata/conversations", func(_ context.Context, c script.Conversation, _ func() time.Time) (ontology.Domain, bot.Options, error) {
		m := train(c.Domain)
		return m.domain, bot.Options{Database: m.table, Model: m.model}, nil
	})
}
