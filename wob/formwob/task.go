// Package formwob is FormWoB: the agent is told the values of some slots, and must get them into a site's form.
//
// The goal is a [dialog.Frame], so the state that a tracker has drawn from a conversation can be the instruction.
// The reward is the share of the goal's pairs that the submitted request carries, lowered by any extra that it carries.
package formwob

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob/internal/taskfile"
	"github.com/dialogkit/dialogkit/wob/web"
)

// A Task is a site with a form, a domain, and the instructions to give.
type Task struct {
	Name   string
	Site   web.Site
	Domain ontology.Domain
	// Templates are instructions such as "Fly (from|out of) {origin} on {date}." A goal has the slots that one of them names.
	Templates []string
	// Submit is the request that submits the form, such as "POST /book" or "/search". The path may hold *.
	Submit string
	// Params says, by slot, how that request carries it, where that is not under the slot's name and as it is stored.
	Params map[string]Param
	// Free names the parameters that never count as extras, such as that of a box that accepts the terms.
	Free []string
}

// A Param is how a request carries a slot. Letter case and the spaces around a value never matter.
type Param struct {
	Name   string            // in JSON, a whole path such as trip.from, or its last part
	Values map[string]string // what the site calls an item, such as LHR for London
	Layout string            // of a date or a time, as package time writes it: 02/01/2006
}

// Check says what is wrong with t.
func (t Task) Check() error {
	_, err := t.sentences()
	return err
}

func (t Task) sentences() ([]taskfile.Sentence, error) {
	if t.Domain == nil || len(t.Templates) == 0 {
		return nil, errors.New("a task needs a domain and a template")
	}
	errs := []error{checkSubmit(t.Submit)}
	sentences := make([]taskfile.Sentence, len(t.Templates))
	for i, text := range t.Templates {
		var err error
		sentences[i], err = parseTemplate(t.Domain, text)
		errs = append(errs, err)
	}
	for name, p := range t.Params {
		errs = append(errs, p.check(t.Domain, name))
	}
	return sentences, errors.Join(errs...)
}

func splitSubmit(submit string) (method, pattern string) {
	if method, pattern, ok := strings.Cut(strings.TrimSpace(submit), " "); ok {
		return method, strings.TrimSpace(pattern)
	}
	return "", strings.TrimSpace(submit)
}

func checkSubmit(submit string) error {
	_, pattern := splitSubmit(submit)
	if _, err := path.Match(pattern, ""); err != nil || !strings.HasPrefix(pattern, "/") || strings.Contains(pattern, "?") {
		return fmt.Errorf("expected the submitting request's path, as in POST /book, found %q", submit)
	}
	return nil
}

func parseTemplate(d ontology.Domain, text string) (taskfile.Sentence, error) {
	s, err := taskfile.Parse(text)
	if err == nil && len(s.Slots) == 0 {
		return s, fmt.Errorf("the template %q names no {slot}", text)
	}
	for _, name := range s.Slots {
		_, unknown := taskfile.Slot(d, name)
		err = cmp.Or(err, unknown)
	}
	return s, err
}

func (p Param) check(d ontology.Domain, name string) error {
	slot, err := taskfile.Slot(d, name)
	if err != nil {
		return err
	}
	for item := range p.Values {
		if err := slot.Check(ontology.Of(item)); err != nil {
			return err
		}
	}
	if p.Layout == "" {
		return nil
	}
	stored, ok := storedLayouts[slot.Info().Kind]
	if !ok {
		return fmt.Errorf("%s is no date or time, and cannot have a layout", name)
	}
	sample, _ := time.Parse(stored, time.Date(2031, 11, 23, 17, 48, 0, 0, time.UTC).Format(stored)) // its own layout
	if again, err := time.Parse(p.Layout, sample.Format(p.Layout)); err != nil || !again.Equal(sample) {
		return fmt.Errorf("the layout %q of %s: expected the way in which the site would write 2 January 2006 or 15:04, such as 02/01/2006", p.Layout, name)
	}
	return nil
}

var storedLayouts = map[ontology.Kind]string{ontology.KindDate: time.DateOnly, ontology.KindTime: "15:04"}

// ReadTask reads a task file, in YAML or JSON. It names a bundled domain, or a domain file in the same folder.
// The limits hold for both files.
func ReadTask(folder fs.FS, name string, limits *ontology.ReadOptions) (t Task, err error) {
	err = taskfile.Read(folder, name, limits, []string{"templates", "submit", "params", "free"}, func(root tree.Node, common taskfile.Common) {
		root.Field("domain").Required()
		t = Task{Name: common.Name, Site: common.Site, Domain: common.Domain, Templates: root.Field("templates").Required().Texts(), Submit: root.Field("submit").Required().Text()}
		if root.Faults() > 0 {
			return
		}
		root.Field("submit").Fail(checkSubmit(t.Submit))
		for _, item := range root.Field("templates").Items() {
			_, err := parseTemplate(t.Domain, item.Text())
			item.Fail(err)
		}
		t.Params, t.Free = map[string]Param{}, root.Field("free").Texts()
		for slot, n := range root.Field("params").Entries() {
			t.Params[slot] = readParam(n)
			n.Fail(t.Params[slot].check(t.Domain, slot))
		}
		if root.Faults() == 0 {
			root.Fail(t.Check())
		}
	})
	return t, err
}

func readParam(n tree.Node) Param {
	if !n.IsMapping() {
		return Param{Name: n.Text()}
	}
	n.Only("name", "values", "layout")
	p := Param{Name: n.Field("name").Text(), Layout: n.Field("layout").Text(), Values: map[string]string{}}
	for item, sent := range n.Field("values").Entries() {
		p.Values[item] = sent.Text()
	}
	return p
}
