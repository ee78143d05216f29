package canon

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// Numbers reads the numbers of one column, in which 1.250.000 shows how 25.000 is meant. It drops
// thousands separators, and a currency or unit that the whole column shares. Set the fields,
// Observe every cell, and then Read each.
type Numbers struct {
	Whole    bool   // the column has no fractions
	Unit     string // of the header, such as kg, which cells may repeat
	Currency string // the code of the only currency that the header and the cells may name, if any
	// Points and Commas say which decimal mark the file's form suggests: JSON has points,
	// and CSV with semicolons commas. The cells overrule it.
	Points, Commas bool

	// The decimal marks that cells have shown.
	decimalPoint, decimalComma bool
	// A cell such as 2.375 is hardly a round number of thousands, unless others are such as 899.
	threeDecimals, hundreds bool
	firstUnit               string
}

// Observe notes what a cell shows of the column.
func (c *Numbers) Observe(text string) {
	w := c.parse(text)
	c.firstUnit = cmp.Or(c.firstUnit, w.unit)
	mark, open := decimalMark(w.digits)
	switch {
	case mark == 0:
		c.hundreds = c.hundreds || len(w.digits) <= 3
	case !open:
		c.decimalPoint, c.decimalComma = c.decimalPoint || mark == '.', c.decimalComma || mark == ','
	case mark == ',' && w.unitFirst && strings.ContainsAny(w.unit, "$£¥"):
		c.decimalPoint = true // $1,200
	case c.Whole && !c.Points && !strings.HasSuffix(w.digits, "000"):
		// 1,500 is a whole number in one reading alone.
		c.decimalPoint, c.decimalComma = c.decimalPoint || mark == ',', c.decimalComma || mark == '.'
	case mark == '.' && !IsCurrency(cmp.Or(w.unit, c.Currency, c.Unit)) && !strings.HasSuffix(w.digits, "0"):
		c.threeDecimals = true
	}
}

// Read returns a cell's number as [Number] spells it.
func (c *Numbers) Read(text string) (string, error) {
	w := c.parse(text)
	if err := c.checkUnit(w.unit); err != nil {
		return "", fmt.Errorf("%.40q %w", text, err)
	}
	mark, open := decimalMark(w.digits)
	switch {
	case !open:
	case c.decimalPoint && !c.decimalComma:
		mark = '.'
	case c.decimalComma && !c.decimalPoint:
		mark = ','
	case mark == ',' || c.Commas || c.decimalComma || !c.Points && (!c.threeDecimals || c.hundreds):
		whole, tail, _ := strings.Cut(w.digits, string(mark))
		return "", fmt.Errorf("%.40q may have a decimal mark or a thousands separator; write %s or %s.%s0", text, whole+tail, whole, tail)
	}
	spell, want := Number, "a number such as 1250 or 0.5"
	if c.Whole {
		spell, want = Integer, "a whole number"
	}
	plain, grouped := ungroup(w.digits, mark)
	number, err := spell(w.sign + plain)
	if err != nil || !grouped {
		return "", fmt.Errorf("expected %s, found %.40q", want, text)
	}
	return number, nil
}

func (c *Numbers) checkUnit(unit string) error {
	header := narrow(c.Unit)
	if c.Currency != "" {
		if unit = cmp.Or(unit, header); IsCurrency(unit) && !mayName(unit, c.Currency) {
			return fmt.Errorf("is in %s, and not in %s", strings.ToUpper(unit), c.Currency)
		}
		return nil
	}
	// The header's unit counts only if it is written in the same way.
	want := c.firstUnit
	if isCurrencySign(header) && isCurrencySign(unit) {
		want = header
	}
	if unit != "" && want != "" && unit != want {
		return fmt.Errorf("is not in %s, as the column is", want)
	}
	return nil
}

type writtenNumber struct {
	sign, digits, unit string
	unitFirst          bool
}

var (
	numberParts = regexp.MustCompile(`^([-+]?) ?([^-+\d]*?) ?([-+]?) ?([.,]?\d[\d.,' ]*?(?:e[-+]?\d+)?)(?:[.,][-–]+)? ?([^-+\d]*)$`)
	plainMarks  = strings.NewReplacer("−", "-", "’", "'")
)

// parse leaves what it cannot take apart as the digits, which are then refused.
func (c *Numbers) parse(text string) writtenNumber {
	if IsDigits(text) {
		return writtenNumber{digits: text}
	}
	text = plainMarks.Replace(strings.Join(strings.Fields(narrow(text)), " "))
	m := numberParts.FindStringSubmatch(text)
	if m == nil {
		return writtenNumber{digits: text}
	}
	w := writtenNumber{sign: m[1] + m[3], digits: m[4], unit: strings.TrimSuffix(m[2]+m[5], "."), unitFirst: m[2] != ""}
	if digits, abbreviated := strings.CutPrefix(w.digits, "."); abbreviated && currencyNames[m[2]] != "" && !strings.Contains(m[2], "$") {
		w.digits = digits // Rs.25
	}
	isOneUnit := m[2] == "" || m[5] == ""
	if w.unit != "" && (!isOneUnit || !IsCurrency(w.unit) && w.unit != strings.TrimSuffix(narrow(c.Unit), ".")) {
		return writtenNumber{digits: text}
	}
	return w
}

// decimalMark returns the mark that digits show to be the decimal one, or 0. With open, their one
// mark may as well part thousands.
func decimalMark(digits string) (mark rune, open bool) {
	last := strings.LastIndexAny(digits, ".,")
	if last < 0 {
		return 0, false
	}
	mark = rune(digits[last])
	whole, tail := digits[:last], digits[last+1:]
	if strings.ContainsRune(whole, mark) {
		return otherMark(mark), false
	}
	return mark, len(tail) == 3 && IsDigits(tail) && IsDigits(whole) && len(whole) <= 3 && strings.Trim(whole, "0") != ""
}

func otherMark(mark rune) rune {
	if mark == '.' {
		return ','
	}
	return '.'
}

// ungroup makes the decimal mark a point, and drops the separators, if they part thousands. "1 2" is no 12.
func ungroup(digits string, mark rune) (plain string, ok bool) {
	whole, fraction, _ := strings.Cut(digits, string(mark))
	groups := strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(".,' ", r) })
	for i := 1; i < len(groups); i++ {
		isIndian := len(groups[i]) == 2 && i < len(groups)-1 && mark == '.' // 1,25,000
		if len(groups[i]) != 3 && !isIndian {
			return "", false
		}
	}
	if plain = strings.Join(groups, ""); fraction != "" {
		plain += "." + fraction
	}
	return plain, true
}
