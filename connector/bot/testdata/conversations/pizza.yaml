# Model-written: slots that are easy to mix up.
name: pizza
slots:
  - {name: size, values: [small, medium, large], role: supplied}
  - {name: toppings, kind: set, values: [ham, olives, onion, mushroom], role: supplied}
  - {name: quantity, kind: integer, min: 1, max: 10, role: supplied}
  - {name: delivery, kind: bool, role: supplied}
  - {name: time, kind: time, role: supplied}
  - {name: address, role: supplied, examples: [12 High Street, 4 Mill Lane, 230 Park Avenue]}
  - {name: note, role: supplied, examples: [ring twice, leave at the door]}
intents:
  - {name: order, transactional: true, required: [size, toppings, quantity, delivery, address], optional: [time, note]}
