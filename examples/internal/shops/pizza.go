package shops

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A pizzeria serves pizza.yaml.
type pizzeria struct {
	product, size, delivery ontology.Typed[string]
	quantity                ontology.Typed[int64]
	total                   ontology.Typed[ontology.Money]
	orders                  atomic.Int64
}

func servePizza(d ontology.Domain, opts *bot.Options) error {
	var p pizzeria
	text := ontology.StringCodec[string]()
	err := errors.Join(
		bind(&p.product, d, "product", text), bind(&p.size, d, "size", text), bind(&p.delivery, d, "delivery", text),
		bind(&p.quantity, d, "quantity", ontology.NumberCodec[int64]()), bind(&p.total, d, "total", ontology.MoneyCodec()),
	)
	opts.Calls = map[string]bot.Call{"price": bot.Compute(p.total, p.price)}
	opts.Handlers = map[string]bot.Handler{"order": p.order}
	return err
}

func (p *pizzeria) price(_ context.Context, t bot.Task) (ontology.Money, error) {
	const courierFee = 3
	prices := map[string]map[string]int64{
		"margherita": {"small": 8, "medium": 10, "large": 12},
		"pepperoni":  {"small": 9, "medium": 11, "large": 13},
		"veggie":     {"small": 9, "medium": 11, "large": 13},
		"cola":       {"small": 2, "medium": 3, "large": 4},
		"lemonade":   {"small": 2, "medium": 3, "large": 4},
	}
	var sum int64
	for _, line := range t.Lines {
		product, _ := dialog.Get(line, p.product)
		size, _ := dialog.Get(line, p.size)
		quantity, _ := dialog.Get(line, p.quantity)
		sum += quantity * prices[product][size]
	}
	if delivery, _ := dialog.Get(t, p.delivery); delivery == "courier" {
		sum += courierFee
	}
	return dollars(sum), nil
}

func (p *pizzeria) order(_ context.Context, t bot.Task) (bot.Result, error) {
	when := "will be ready in 20 minutes"
	if delivery, _ := dialog.Get(t, p.delivery); delivery == "courier" {
		when = "will be with you in 40 minutes"
	}
	return bot.Result{Text: fmt.Sprintf("Order %d is placed, and %s.", p.orders.Add(1), when)}, nil
}
