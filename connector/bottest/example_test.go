package bottest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

func Example() {
	ctx := context.Background()
	weather, _ := builtin.Load("weather")
	forecasts, _ := ontology.DrawTable(weather, 0)
	tester, err := bottest.New(ctx, weather, forecasts, nil)
	if err != nil {
		log.Fatal(err)
	}
	forgetful := connector.Func(func(context.Context, bottest.Message) (string, error) { return "Which city?", nil })
	report, err := tester.Run(ctx, forgetful, 10)
	fmt.Println(report.Success, report.Causes, err)
	// Output: 0 map[loop:10] <nil>
}
