package connectortest_test

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/connectortest"
)

func ExampleCheck() {
	cases := []connectortest.Case[[]int, int]{{In: []int{3, 1, 2}, Want: 1}, {In: []int{9, 7}, Want: 7}}
	least := connector.Func(func(_ context.Context, numbers []int) (int, error) { return slices.Min(numbers), nil })
	fmt.Println(connectortest.Check(context.Background(), least, cases, nil))

	sorting := connector.Func(func(_ context.Context, numbers []int) (int, error) {
		slices.Sort(numbers)
		return numbers[0], nil
	})
	if v, ok := errors.AsType[*connectortest.Violation](connectortest.Check(context.Background(), sorting, cases, nil)); ok {
		fmt.Println(v.Rule)
	}
	// Output:
	// <nil>
	// Call leaves its input as it was
}
