// Package qawob is QAWoB: the agent is asked a question, and must find the answer on a site and click it.
//
// A task is made in two stages, with no Go. First write question templates and their values into a task file.
// Then demonstrate each question: the last click marks its [Answer].
package qawob

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob/internal/taskfile"
	"github.com/dialogkit/dialogkit/wob/web"
)

// A Task is a site with questions about it.
type Task struct {
	Name      string
	Site      web.Site        // its view is by default a phone's, 375x667
	Domain    ontology.Domain // has the typed slots; nil if all templates list their values
	Templates []Template
}

// A Template stands for a question with each combination of its slots' values.
type Template struct {
	Name     string
	Question string // such as "When does the {place} (open|start) on {day}?"
	// Values lists a slot's values for this template. Without it they are the domain's: a closed slot's values,
	// an open one's examples, or all whole numbers or dates within its bounds.
	Values map[string][]string
	Needs  []Operation
	Limit  int // the most questions to make, drawn from all combinations; 100
}

// An Operation is a kind of work with an interface that a question needs.
type Operation string

// The operations.
const (
	Search     Operation = "search"
	TextEntry  Operation = "text"
	Dropdown   Operation = "dropdown"
	DatePicker Operation = "date"
	Menu       Operation = "menu"
	Scrolling  Operation = "scroll"
	Table      Operation = "table"
	Other      Operation = "other"
)

func operations() []Operation {
	return []Operation{Search, TextEntry, Dropdown, DatePicker, Menu, Scrolling, Table, Other}
}

// Questions expands the task's templates, or says what is wrong with them.
func (t Task) Questions() (all []Question, _ error) {
	if len(t.Templates) == 0 {
		return nil, errors.New("a task needs a template")
	}
	for i, template := range t.Templates {
		questions, err := t.expand(i)
		if err != nil {
			return nil, fmt.Errorf("template %s: %w", cmp.Or(template.Name, fmt.Sprint(i+1)), err)
		}
		all = append(all, questions...)
	}
	return all, nil
}

func (t Task) checkTemplate(i int) error {
	template := t.Templates[i]
	for _, op := range template.Needs {
		if !slices.Contains(operations(), op) {
			return suggest.Unknown("operation", string(op), operations())
		}
	}
	switch {
	case template.Name == "" || template.Question == "":
		return errors.New("a template needs a name and a question")
	case slices.ContainsFunc(t.Templates[:i], func(other Template) bool { return other.Name == template.Name }):
		return fmt.Errorf("an earlier template has the name %q", template.Name)
	case template.Limit < 0 || template.Limit > maxValues:
		return fmt.Errorf("the limit is %d; expected 1 to %d", template.Limit, maxValues)
	}
	return nil
}

// ReadTask reads a task file, in YAML or JSON. It may name a bundled domain, or a domain file in the same folder.
// The limits hold for both files.
func ReadTask(folder fs.FS, name string, limits *ontology.ReadOptions) (t Task, err error) {
	err = taskfile.Read(folder, name, limits, []string{"templates"}, func(root tree.Node, common taskfile.Common) {
		t = Task{Name: common.Name, Site: common.Site, Domain: common.Domain}
		sound := root.Faults() == 0
		for i, n := range root.Field("templates").Required().Items() {
			before := root.Faults()
			t.Templates = append(t.Templates, readTemplate(n))
			if sound && root.Faults() == before {
				_, err := t.expand(i)
				n.Fail(err)
			}
		}
		if root.Faults() == 0 && len(t.Templates) == 0 {
			root.Field("templates").Fail(errors.New("expected at least one template"))
		}
	})
	return t, err
}

func readTemplate(n tree.Node) Template {
	n.Only("name", "question", "values", "needs", "limit")
	t := Template{Name: n.Field("name").Required().Text(), Question: n.Field("question").Required().Text(), Limit: n.Field("limit").Int()}
	for slot, values := range n.Field("values").Entries() {
		if t.Values == nil {
			t.Values = map[string][]string{}
		}
		t.Values[slot] = values.Texts()
	}
	for _, need := range n.Field("needs").Items() {
		t.Needs = append(t.Needs, tree.OneOf(need, "operation", operations()...))
	}
	return t
}
