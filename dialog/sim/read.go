package sim

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
)

const fileVersion = 1

// ReadComplexity loads a complexity from YAML or JSON. What the file leaves out, or sets to null,
// is as in the preset that its field base names, or else as in Clean.
func ReadComplexity(r io.Reader) (Complexity, error) {
	root, err := tree.Read(r, textio.MaxDocumentBytes, textio.MaxDepth)
	if err == nil && !root.IsMapping() {
		err = errors.New("expected a mapping with environment, proposition, interaction or social")
	}
	if err == nil && root.Field("version").Exists() {
		err = textio.CheckVersion("complexity file", root.Field("version").Int(), fileVersion)
	}
	if err != nil {
		return Complexity{}, textio.InFile(r, err)
	}
	c := readComplexity(root)
	if err := cmp.Or(root.Err(), c.Check()); err != nil {
		return Complexity{}, textio.InFile(r, err)
	}
	return c, nil
}

func readComplexity(root tree.Node) Complexity {
	root.Only("version", "name", "base", "environment", "proposition", "interaction", "social")
	c, err := Preset(cmp.Or(root.Field("base").Text(), "Clean"))
	root.Field("base").Fail(err)
	c.Name = cmp.Or(root.Field("name").Text(), "Custom")
	known := map[string][]string{"proposition": {"multi_slots", "multi_goals", "early_answer"}}
	for _, field := range c.chances() {
		known[field.group] = append(known[field.group], field.name)
	}
	for _, group := range []string{"environment", "proposition", "interaction", "social"} {
		root.Field(group).Only(known[group]...)
	}
	for _, field := range c.chances() {
		switch n := root.Field(field.group).Field(field.name); {
		case !n.Exists():
		case field.name == "asr_acc":
			// Rounded, so that 0.7 gives the presets' 0.3 to the last bit.
			*field.value, _ = strconv.ParseFloat(fmt.Sprintf("%.14f", 1-readChance(n)), 64)
		case field.name == "reject_style":
			*field.value = readChance(n.Only("reject", "reject+inform").Field("reject+inform"))
			n.Fail(checkSum(readChance(n.Field("reject")) + *field.value))
		default:
			*field.value = readChance(n)
		}
	}
	proposition := root.Field("proposition")
	readCounts(proposition.Field("multi_slots"), &c.Proposition.MultiSlots)
	readCounts(proposition.Field("multi_goals"), &c.Proposition.MultiGoals)
	c.Proposition.EarlyAnswer = proposition.Field("early_answer").Int()
	return c
}

func readChance(n tree.Node) float64 {
	p := n.Float()
	n.Fail(checkChance(p))
	return p
}

func readCounts(n tree.Node, counts *map[int]float64) {
	if !n.Exists() {
		return
	}
	before := n.Faults()
	*counts = map[int]float64{}
	for key, p := range n.Entries() {
		count, err := strconv.Atoi(key)
		if err != nil {
			p.Fail(fmt.Errorf("expected a whole number as the key, found %q", key))
		}
		(*counts)[count] += readChance(p)
	}
	if n.Faults() == before {
		n.Fail(checkCounts(*counts))
	}
}
