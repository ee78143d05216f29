package bot_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// TestConversations plays testdata/conversations, whose README explains the files.
func TestConversations(t *testing.T) {
	count := 0
	for _, path := range testenv.Must(filepath.Glob("testdata/conversations/*.txt")) {
		for _, conversation := range strings.Split(strings.Join(testenv.Lines(t, path), "\n"), "\n\n") {
			count++
			lines := strings.Split(strings.TrimSpace(conversation), "\n")
			domain, title, _ := strings.Cut(lines[0], ": ")
			t.Run(title, func(t *testing.T) { play(t, domain, lines[1:]) })
		}
	}
	if count < 40 {
		t.Errorf("found only %d conversations", count)
	}
}

func play(t *testing.T, domain string, lines []string) {
	v := newVisit(t, domain, bot.Options{})
	for _, line := range lines {
		text, wants, _ := strings.Cut(line, " => ")
		v.tasks = nil
		reply, did := v.say(text), ""
		for _, task := range v.tasks {
			did += task.Intent
		}
		if did != "" && !strings.Contains(wants, "did:") {
			t.Fatalf("%q did %s", text, did)
		}
		for want := range strings.SplitSeq(wants, "; ") {
			if plain, negated := strings.CutPrefix(want, "!"); holds(plain, domain, reply, did) == negated {
				t.Fatalf("%q: want %s\nheard: %s\nreply: %s\nstate: %v", text, want, reply.Heard, reply.Text, reply.State)
			}
		}
	}
}

func holds(want, domain string, r bot.Reply, did string) bool {
	switch kind, arg, _ := strings.Cut(want, ":"); kind {
	case "did":
		return did == arg
	case "asks":
		return asks(r, arg)
	case "says":
		return strings.Contains(r.Text, arg)
	case "intent":
		return r.State.Intents[domain] == arg
	}
	slot, items, isValue := strings.Cut(want, "=")
	got := r.State.Value(ontology.Key{Domain: domain, Slot: slot})
	switch {
	case !isValue:
		return r.Actions.Has(dialog.Act(want))
	case items == "":
		return got.IsUnset()
	case items == "any":
		return got.IsDontCare()
	}
	return got == ontology.Of(strings.Split(items, ",")...)
}
