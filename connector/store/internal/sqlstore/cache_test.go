package sqlstore

import (
	"fmt"
	"testing"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestTheCacheKeepsToItsSize(t *testing.T) {
	const dialogBytes = 1 << 20
	history := make([]chat.Exchange, minCachedTurns)
	history[0].Message = make([]byte, dialogBytes)
	var c cache
	for i := range 100 {
		d := chat.NewDialog(chat.NewHuman(fmt.Sprint(i%70)), "")
		d.Turns, d.History = len(history), history
		c.put(d, &store.Change{Dialog: d}, 1)
		_, current := c.get(d, 1)
		_, overwritten := c.get(d, 2)
		testenv.Equal(t, []bool{true, false}, []bool{current, overwritten})
	}
	testenv.Equal(t, []int{maxCachedBytes, maxCachedBytes / dialogBytes}, []int{c.bytes, len(c.byUser)})
}
