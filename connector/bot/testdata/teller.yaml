version: 1
name: teller
slots:
  - {name: pin, role: supplied, pattern: '[0-9]{4}', secret: true, sensitive: true}
  - {name: payee, role: supplied, values: [Whitfield, Okafor], sensitive: true}
  - {name: amount, role: supplied, currency: USD}
intents:
  - name: transfer
    phrases: {en: [send money, make a transfer]}
    steps: [{collect: payee}, {collect: amount}, confirm, {do: transfer}]
  - name: balance
    phrases: {en: [check my balance]}
    steps: [{collect: pin}, {call: check_pin}]
