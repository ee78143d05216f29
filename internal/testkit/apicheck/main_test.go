package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestShownNames(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod": "module example.com/m\ngo 1.26\n",
		"shop/shop.go": `package shop
			type Till interface{ Ring() }
			type Base struct{ ID, Unused int }
			type Cart[T any] struct{ Base; Items []T }
			func New(Till) *Cart[int] { return nil }
			func (*Cart[T]) Add() {}
			func (*Cart[T]) Pay() {}
			func (*Cart[T]) Drop() {}
			func (*Cart[T]) Hidden() {}
			type file struct{ Close bool }
			func Open() {}
			func Close() {}
			func OnlyTested() {}`,
		"shop/shop_test.go": "package shop\nfunc ExampleOpen() { Open() }\nvar _ = OnlyTested",
		"yard/yard.go":      "package yard\nfunc Close() {}\nfunc Add() {}",
		"examples/buy/main.go": `package main
			import "example.com/m/shop"
			func main() { cart := shop.New(nil); cart.Add(); cart.ID++ }`,
		"examples/buy/main_test.go": "package main\nimport \"example.com/m/shop\"\nvar _ = shop.OnlyTested",
		"prelude.txt":               "package snippets\nimport \"example.com/m/shop\"\nvar cart *shop.Cart[string]\n",
		"docs/pay.md":               "```go\nunused := cart.Items\ncart.Pay()\n```\n",
		"README.md":                 "`shop.Cart.Drop` and `Close()`, but not Hidden or `go test -run Hidden`.",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	root := t.TempDir()
	testenv.OK(t, os.CopyFS(root, files))
	want := `shop shop.Base shop.Base.ID shop.Cart shop.Cart.Add shop.Cart.Drop shop.Cart.ID shop.Cart.Items shop.Cart.Pay
		shop.Close shop.New shop.Open shop.Till shop.Till.Ring`
	testenv.Equal(t, strings.Fields(want), testenv.Must(shownNames(root, filepath.Join(root, "prelude.txt"))))
}

func TestJudge(t *testing.T) {
	shown := strings.Fields("shop shop.New shop.Cart shop.Cart.Add shop.Till")
	for change, name := range map[string]string{
		"- ./a/shop.New: changed from func() to func(a/b.C)":  "shop.New",
		"- ./a/shop.(*Cart[T, U]).Add: removed":               "shop.Cart.Add",
		"- ./a/shop.Cart.Add, method set of *Basket: removed": "shop.Cart.Add",
		"- ./a/shop.Till.Void: added":                         "shop.Till",
		"- package example.com/m/a/shop: removed":             "shop",
	} {
		step := "- `" + name + "` is gone.\n"
		testenv.WantError(t, judge(change, shown, "## Unreleased\n- `shop.Newer`, and "+name), change, "`"+name+"`")
		testenv.WantError(t, judge(change, shown, "## Unreleased\n\n## 1.1\n"+step), change)
		testenv.OK(t, judge(change, shown, "## Unreleased\n"+step))
		testenv.OK(t, judge(change, []string{"yard"}, ""))
	}
	testenv.OK(t, judge("- ./a/shop.Cart.Hidden: removed\n", shown, ""))
	testenv.WantError(t, judge("something new\n", shown, ""), "cannot tell")
}
