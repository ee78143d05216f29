package storetest_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/storetest"
)

// hoarder is a store that only pretends to delete a user.
type hoarder struct{ store.Memory }

func (*hoarder) DeleteUser(context.Context, string) error { return nil }

func ExampleCheck() {
	err := storetest.Check(context.Background(), &hoarder{}, nil)
	if v, ok := errors.AsType[*storetest.Violation](err); ok {
		fmt.Println(v.Rule)
	}
	// Output: DeleteUser leaves nothing of the user, and all of others
}
