name: kiosk
slots:
  - {name: product, values: [tea, cake, soup]}
  - {name: quantity, kind: integer, min: 1, max: 9}
  - {name: way, values: [pickup, courier]}
  - {name: address, role: supplied, means: address, sensitive: true, examples: ["4 Mill Lane, flat 2"]}
  - {name: day, kind: date, tense: future}
  - {name: total, currency: USD, role: requestable}
  - {name: pin, role: supplied, pattern: '[0-9]{4}', secret: true}
intents:
  - name: sign_in
    steps: [{collect: pin}, {call: check_pin}]
  - name: order
    defaults: {quantity: 1}
    phrases: {en: [place an order]}
    steps:
      - {each: items, collect: [product, quantity]}
      - collect: way
      - {if: {slot: way, is: courier}, then: [{collect: address}]}
      - optional: day
      - {call: price, into: total}
      - confirm
      - do: order
  - name: close_account
    phrases: {en: [close my account]}
    steps: [{needs: sign_in}, confirm, {do: close_account}]
