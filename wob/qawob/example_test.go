package qawob_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/wob/qawob"
)

func ExampleTask_Questions() {
	task, err := qawob.ReadTask(fstest.MapFS{"shop.yaml": {Data: []byte(`
version: 1
url: https://shop.example/
templates:
  - name: price
    question: What does a {size} {drink} cost?
    values: {size: [small, large], drink: [tea, coffee]}
    needs: [menu, table]
`)}}, "shop.yaml", nil)
	if err != nil {
		log.Fatal(err)
	}
	questions, err := task.Questions()
	if err != nil {
		log.Fatal(err)
	}
	for _, q := range questions {
		fmt.Println(q.Text)
	}
	// Output:
	// What does a small tea cost?
	// What does a small coffee cost?
	// What does a large tea cost?
	// What does a large coffee cost?
}
