package flow

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Stack is all that an [Engine] keeps from one turn to the next. It survives JSON, and the engine never
// changes one that it is given. Start with one that has only an ID, and perhaps Prefilled.
type Stack struct {
	// ID makes the keys of orders differ from those of any other conversation.
	ID    string `json:"id"`
	Tasks []Task `json:"tasks,omitempty"` // the last is in hand, and the others wait
	// Prefilled is what the application knows of the user, and Lasting what earlier tasks have left.
	// A task starts with both. Loose values were given before it was clear for which task.
	Prefilled map[string]ontology.Value `json:"prefilled,omitempty"`
	Lasting   map[string]ontology.Value `json:"lasting,omitempty"`
	Loose     Values                    `json:"loose,omitempty"`
	Done      []string                  `json:"done,omitempty"`     // the intents that others need, such as signing in
	Finished  map[string]int            `json:"finished,omitempty"` // by intent: the orders whose outcome is known

	// Due has gone to its handler. If no response comes, an order with an effect becomes Unsettled.
	Due       *Order  `json:"due,omitempty"`
	Unsettled []Order `json:"unsettled,omitempty"`

	Said      dialog.Actions `json:"said,omitempty"` // in the last turn
	Seen      time.Time      `json:"seen,omitzero"`  // when that was
	Turns     int            `json:"turns,omitempty"`
	Misses    int            `json:"misses,omitempty"`
	HandedOff bool           `json:"handed_off,omitempty"`
}

// Values are by the slot's name, each with how sure it is.
type Values map[string]dialog.Candidate

// A Task is an intent under way, with the values that belong to it.
type Task struct {
	Intent  string    `json:"intent"`
	Started time.Time `json:"started,omitzero"`
	Turn    int       `json:"turn,omitempty"` // in which it started
	// Guessed says that the user has yet to agree that this is what they want.
	Guessed bool `json:"guessed,omitempty"`
	// Prerequisite says that the task below needs this one.
	Prerequisite bool `json:"prerequisite,omitempty"`
	// Settled says that a search has told its item. The user may go on to ask about that, or change the search.
	Settled bool `json:"settled,omitempty"`
	// Warned says that the user has been reminded of an unsettled order of the same intent.
	Warned bool `json:"warned,omitempty"`

	Values   Values                      `json:"values,omitempty"`
	Lines    []Values                    `json:"lines,omitempty"`
	LastLine int                         `json:"last_line,omitempty"` // that the user spoke of
	Computed map[string]ontology.Value   `json:"computed,omitempty"`  // by calls
	Within   map[string]ontology.Value   `json:"within,omitempty"`    // ranges given where an exact value is needed
	Excluded map[string][]ontology.Value `json:"excluded,omitempty"`
	Reopened []string                    `json:"reopened,omitempty"` // slots to ask for, though they are optional
	// Passed has, for each call, the digest of the values for which it last ran.
	Passed map[string]string `json:"passed,omitempty"`

	Offer     Offer        `json:"offer,omitzero"`
	Questions []dialog.Arg `json:"questions,omitempty"` // asked before there was an item
	ReadBack  *Order       `json:"read_back,omitempty"`
	Consent   float64      `json:"consent,omitempty"` // how sure it is that the user has agreed to that
}

// An Offer is how far a task's search has come.
type Offer struct {
	Row      *ontology.Row `json:"row,omitempty"`
	Accepted bool          `json:"accepted,omitempty"`
	Declined []string      `json:"declined,omitempty"` // ids
	Firm     []string      `json:"firm,omitempty"`     // constraints that the user will not have relaxed
}

// An Order is a task as its handler gets it, or as far as a call gets to see it.
type Order struct {
	// Key is the same for every try at these values, and differs for any others.
	Key     string                      `json:"key,omitempty"`
	Intent  string                      `json:"intent"`
	Handler string                      `json:"handler,omitempty"`
	Effect  bool                        `json:"effect,omitempty"` // it changes something, and was agreed to
	Values  map[string]ontology.Value   `json:"values,omitempty"`
	List    string                      `json:"list,omitempty"`
	Lines   []map[string]ontology.Value `json:"lines,omitempty"`
	Row     *ontology.Row               `json:"row,omitempty"`
	Time    time.Time                   `json:"time,omitzero"` // of its read-back

	// Task is what the order was made from, to go back to if the handler refuses a value.
	Task *Task `json:"task,omitempty"`
	// Needs are the tasks that had to be done before it.
	Needs []string `json:"needs,omitempty"`
	// Mentioned says that the user has been asked to do those again, so that an unsettled order can be tried again.
	Mentioned bool `json:"mentioned,omitempty"`
	// Parked says that the user would rather not try an unsettled order again.
	Parked bool `json:"parked,omitempty"`
}

// digest is the same for two orders just if their handler would get the same.
func (o *Order) digest() string {
	hash := sha256.New()
	for _, values := range append([]map[string]ontology.Value{o.Values}, o.Lines...) {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			_, _ = fmt.Fprintf(hash, "%q%q%t", name, values[name].Items(), values[name].IsDontCare()) // a hash takes all
		}
		hash.Write([]byte{'\n'})
	}
	if o.Row != nil {
		hash.Write([]byte(o.Row.ID))
	}
	return fmt.Sprintf("%s:%x", o.Intent, hash.Sum(nil)[:16])
}

// digest covers what the user has given, and the item on offer.
func (t *Task) digest() string {
	given := Order{Values: t.Values.plain(), Row: t.Offer.Row}
	for _, line := range t.Lines {
		given.Lines = append(given.Lines, line.plain())
	}
	return given.digest()
}

func (v Values) plain() map[string]ontology.Value {
	plain := make(map[string]ontology.Value, len(v))
	for name, c := range v {
		plain[name] = c.Value
	}
	return plain
}

func (v *Values) set(name string, c dialog.Candidate) {
	put((*map[string]dialog.Candidate)(v), name, c)
}

// clone shares only what is replaced whole, and never changed in place.
func (s Stack) clone() Stack {
	s.Tasks, s.Unsettled, s.Done = slices.Clone(s.Tasks), slices.Clone(s.Unsettled), slices.Clone(s.Done)
	s.Lasting, s.Loose, s.Finished = maps.Clone(s.Lasting), maps.Clone(s.Loose), maps.Clone(s.Finished)
	for i := range s.Tasks {
		s.Tasks[i] = s.Tasks[i].clone()
	}
	return s
}

func (t Task) clone() Task {
	t.Values, t.Computed, t.Within = maps.Clone(t.Values), maps.Clone(t.Computed), maps.Clone(t.Within)
	t.Excluded, t.Passed = maps.Clone(t.Excluded), maps.Clone(t.Passed)
	t.Lines, t.Reopened, t.Questions = slices.Clone(t.Lines), slices.Clone(t.Reopened), slices.Clone(t.Questions)
	t.Offer.Declined, t.Offer.Firm = slices.Clone(t.Offer.Declined), slices.Clone(t.Offer.Firm)
	for i := range t.Lines {
		t.Lines[i] = maps.Clone(t.Lines[i])
	}
	return t
}

// top returns the task in hand, or nil.
func (s *Stack) top() *Task {
	if len(s.Tasks) == 0 {
		return nil
	}
	return &s.Tasks[len(s.Tasks)-1]
}

// isUnderWay reports whether a task is in hand that has more to do.
func (s *Stack) isUnderWay() bool { return s.top() != nil && !s.top().Settled }

func (s *Stack) pop() Task {
	task := *s.top()
	s.Tasks = s.Tasks[:len(s.Tasks)-1]
	return task
}

// State returns the values and the intent of the task in hand, or without one those that a task would start with.
// A tracker goes on from it, so that what the engine has refused or finished with is gone from the tracker's state too.
func (e *Engine) State(s Stack) dialog.Belief {
	var b dialog.Belief
	set := func(name string, c dialog.Candidate) {
		if b.Candidates == nil {
			b.Candidates = map[ontology.Key][]dialog.Candidate{}
		}
		b.Candidates[e.key(name)] = []dialog.Candidate{c}
	}
	task, values := s.top(), s.Loose
	for _, known := range []map[string]ontology.Value{s.Prefilled, s.Lasting} {
		for name, v := range known {
			if task == nil || e.plans[task.Intent] == nil || !e.plans[task.Intent].has(name) {
				set(name, dialog.Candidate{Value: v, Score: 1})
			}
		}
	}
	if task != nil {
		values = task.Values
	}
	for name, c := range values {
		set(name, c)
	}
	if task != nil && task.Intent != "" && !task.Guessed {
		b.Intents = map[string]string{e.domain.Name(): task.Intent}
	}
	return b
}

// Lines returns those of the task in hand, with their defaults.
func (e *Engine) Lines(s Stack) (lines []dialog.Frame) {
	if s.top() == nil || e.plans[s.top().Intent] == nil {
		return nil
	}
	for _, values := range e.linesOf(s.top()) {
		line := dialog.Frame{Values: map[ontology.Key]ontology.Value{}}
		for name, v := range values {
			line.Values[e.key(name)] = v
		}
		lines = append(lines, line)
	}
	return lines
}
