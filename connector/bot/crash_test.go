package bot_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/postgres"
	"github.com/dialogkit/dialogkit/connector/store/sqlite"
	"github.com/dialogkit/dialogkit/internal/testkit/servers"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

var tellerModel = sync.OnceValue(func() trained {
	d := testenv.Must(ontology.Read(bytes.NewReader(testenv.Must(os.ReadFile("testdata/teller.yaml"))), nil))[0]
	return trained{domain: d, model: testenv.Must(bot.Train(context.Background(), d, nil))}
})

// newTeller returns a bot that makes transfers, and tells a balance to those whom checkPIN lets in.
func newTeller(t *testing.T, transfer bot.Handler, checkPIN func(context.Context, bot.Task) error) *bot.Bot {
	balance := func(context.Context, bot.Task) (bot.Result, error) { return bot.Result{Text: "You are rich."}, nil }
	if transfer == nil {
		transfer = balance
	}
	return testenv.Must(bot.New(t.Context(), tellerModel().domain, &bot.Options{
		Model:    tellerModel().model,
		Handlers: map[string]bot.Handler{"transfer": transfer, "balance": balance},
		Calls:    map[string]bot.Call{"check_pin": bot.Check(checkPIN)},
	}))
}

const transferOrder = "send money to Whitfield, 40 dollars"

// A ledger is a folder with a file for each key that has been paid.
type ledger string

// pay follows the rule of [bot.Task.Key].
func (l ledger) pay(t *testing.T, task bot.Task) (bot.Result, error) {
	payment := valueOf(task, "teller", "amount") + " to " + valueOf(task, "teller", "payee")
	file := filepath.Join(string(l), task.Key)
	earlier, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.WriteFile(file, []byte(payment), 0o600)
	} else if string(earlier) != payment {
		t.Errorf("the key of %q came again with %q", earlier, payment)
	}
	return bot.Result{Text: "Sent " + payment + "."}, err
}

func (l ledger) payments() string {
	var all []string
	for _, file := range testenv.Must(os.ReadDir(string(l))) {
		all = append(all, string(testenv.Must(os.ReadFile(filepath.Join(string(l), file.Name())))))
	}
	return strings.Join(all, ", ")
}

// A watchedStore names each point of a turn's updates as it is reached.
type watchedStore struct {
	store.Store
	reach   func(point string)
	updates int
}

func (s *watchedStore) Update(ctx context.Context, r store.Request, change func(store.Snapshot) (*store.Change, error)) error {
	s.updates++
	s.reach(fmt.Sprint("before update ", s.updates))
	return s.Store.Update(ctx, r, func(snapshot store.Snapshot) (*store.Change, error) {
		defer s.reach(fmt.Sprint("before commit ", s.updates))
		return change(snapshot)
	})
}

// serveTeller opens a store as a process does when it starts, and gives use a pipeline on it.
func serveTeller(t *testing.T, address string, l ledger, reach func(point string), use func(*pipeline.Pipeline)) {
	var dialogs interface {
		store.Store
		io.Closer
	}
	if strings.HasPrefix(address, "postgres") {
		// The user's next turn waits until the dead child's lease has run out.
		dialogs = testenv.Must(postgres.Open(t.Context(), address, &postgres.Options{Lease: 200 * time.Millisecond}))
	} else {
		dialogs = testenv.Must(sqlite.Open(t.Context(), address, nil))
	}
	defer func() { testenv.OK(t, dialogs.Close()) }()
	teller := newTeller(t, func(_ context.Context, task bot.Task) (bot.Result, error) {
		defer reach("in the handler")
		return l.pay(t, task)
	}, nil)
	use(testenv.Must(teller.Pipeline(&pipeline.Options{Store: &watchedStore{Store: dialogs, reach: reach}})))
}

const lastWords = "reached the point"

// sayYesAndDie is the child's part. Its user is named after the ledger.
func sayYesAndDie(t *testing.T, address string, l ledger, point string) {
	serveTeller(t, address, l, func(reached string) {
		if reached == point {
			fmt.Print(lastWords)
			testenv.OK(t, testenv.Must(os.FindProcess(os.Getpid())).Kill())
			select {}
		}
	}, func(p *pipeline.Pipeline) {
		testenv.Must(p.Call(t.Context(), pipeline.Request{User: string(l), Text: "yes", Key: "yes"}))
	})
}

func TestAProcessKilledAtAnyPointOfATransfer(t *testing.T) {
	if point, isChild := os.LookupEnv("BOT_TEST_POINT"); isChild {
		sayYesAndDie(t, os.Getenv("BOT_TEST_STORE"), ledger(os.Getenv("BOT_TEST_LEDGER")), point)
		return
	}
	const forty, seventy = "40.00 USD to Whitfield", "70.00 USD to Whitfield"
	// The payments at the end, if the yes was lost with the process, stored, or also carried out.
	sequels := map[string]struct {
		texts []string
		want  [3]string
	}{
		"yes":        {[]string{"yes", "yes"}, [3]string{forty, forty, forty}},
		"same key":   {[]string{"", ""}, [3]string{forty, forty, forty}},
		"never mind": {[]string{"never mind", "goodbye"}, [3]string{"", "", forty}},
		"too late":   {[]string{"never mind", ""}, [3]string{"", "", forty}},
		"amount":     {[]string{"make it 70 dollars", "yes", "yes"}, [3]string{seventy, forty, forty}},
		"start":      {[]string{"/start", transferOrder, "yes", "yes"}, [3]string{forty, forty, forty}},
		"start, no":  {[]string{"/start", "hello", "no", "/start", transferOrder, "yes", "yes"}, [3]string{forty, forty, forty}},
	}
	const lost, stored, paid = 0, 1, 2
	points := map[string]int{"before commit 1": lost, "before update 2": stored, "in the handler": paid, "before commit 2": paid}
	for name, open := range map[string]func(testing.TB) string{
		"sqlite":   func(tb testing.TB) string { return filepath.Join(tb.TempDir(), "dialogs.db") },
		"postgres": servers.Postgres,
	} {
		t.Run(name, func(t *testing.T) {
			address := open(t)
			for point, reached := range points {
				for name, sequel := range sequels {
					t.Run(point+"/"+name, func(t *testing.T) {
						l := ledger(t.TempDir())
						killAt(t, address, l, point)
						testenv.Equal(t, reached == paid, l.payments() != "")
						goOn(t, address, l, sequel.texts)
						testenv.Equal(t, sequel.want[reached], l.payments())
					})
				}
			}
		})
	}
}

// killAt leads up to the read-back, and has a child process take the yes.
func killAt(t *testing.T, address string, l ledger, point string) {
	serveTeller(t, address, l, func(string) {}, func(p *pipeline.Pipeline) {
		testenv.Must(p.Call(t.Context(), pipeline.Request{User: string(l), Text: transferOrder}))
	})
	test, _, _ := strings.Cut(t.Name(), "/")
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+test+"$")
	child.Env = append(os.Environ(), "BOT_TEST_POINT="+point, "BOT_TEST_STORE="+address, "BOT_TEST_LEDGER="+string(l))
	if output, err := child.CombinedOutput(); err == nil || string(output) != lastWords {
		t.Fatalf("the child did not die at its point: %v\n%s", err, output)
	}
}

// goOn holds each answer against the ledger. An empty text repeats the child's request.
func goOn(t *testing.T, address string, l ledger, texts []string) {
	serveTeller(t, address, l, func(string) {}, func(p *pipeline.Pipeline) {
		told := false
		for _, text := range texts {
			r := pipeline.Request{User: string(l), Text: text}
			if text == "" {
				r.Text, r.Key = "yes", "yes"
			}
			answer := testenv.Must(p.Call(t.Context(), r)).Answer
			if answer == nil {
				continue
			}
			t.Logf("%s: %s", r.Text, answer.Text)
			paid := l.payments()
			saysSent, saysLeft := strings.Contains(answer.Text, "Sent "), strings.Contains(answer.Text, "leave it")
			if saysSent && !strings.Contains(answer.Text, "Sent "+paid+".") || saysLeft && paid != "" {
				t.Errorf("the ledger has %q, and the bot said %q", paid, answer.Text)
			}
			told = told || saysSent || strings.Contains(answer.Text, "went through") || strings.Contains(answer.Text, "may have gone through")
		}
		if !told && l.payments() != "" {
			t.Error("the user was told neither of the payment nor that there may have been one")
		}
	})
}
