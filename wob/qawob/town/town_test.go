package town_test

import (
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/wob/qawob"
	"github.com/dialogkit/dialogkit/wob/qawob/town"
)

func ExampleTask() {
	task, err := town.Task("http://127.0.0.1:8080")
	if err != nil {
		log.Fatal(err)
	}
	questions, err := task.Questions()
	needs := map[qawob.Operation]bool{}
	for _, q := range questions {
		for _, operation := range q.Needs {
			needs[operation] = true
		}
	}
	fmt.Println(len(task.Templates), "templates,", len(questions), "questions", err)
	fmt.Println(slices.Sorted(maps.Keys(needs)))
	// Output:
	// 21 templates, 166 questions <nil>
	// [date dropdown menu scroll search table text]
}
