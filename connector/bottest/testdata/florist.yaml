# Model-written: every kind of step.
name: florist
rows: 60
slots:
  - {name: flower, values: [roses, tulips, lilies, daisies], role: supplied}
  - {name: colour, values: [red, white, yellow], role: supplied}
  - {name: bunches, kind: integer, min: 1, max: 9, role: supplied}
  - {name: way, values: [pickup, courier], role: supplied}
  - {name: address, role: supplied, means: address, examples: [12 Mill Lane, 4 High Street]}
  - {name: day, kind: date, role: supplied}
  - {name: total, role: requestable, currency: USD}
  - {name: phone, role: supplied, pattern: '\d{7}'}
  - {name: pin, role: supplied, pattern: '\d{4}', secret: true}
  - {name: code, role: supplied, pattern: '\d{6}', secret: true}
  - {name: charities, role: requestable, multi: true}
  - {name: charity, role: supplied, means: recipient}
  - {name: amount, role: supplied, currency: USD}
  - {name: name, role: supplied}
  - {name: subject, values: [wreaths, bouquets, bonsai]}
  - {name: period, role: supplied, kind: period, tense: past}
intents:
  - {name: sign_in, steps: [{collect: pin}, {call: check_pin}]}
  - {name: arrange_delivery, steps: [{collect: address}, {optional: day}]}
  - name: order
    phrases: {en: [order flowers]}
    defaults: {bunches: 1}
    steps:
      - {each: items, collect: [flower, colour, bunches]}
      - collect: way
      - {if: {slot: way, is: courier}, then: [{run: arrange_delivery}]}
      - {call: price, into: total}
      - {if: {slot: total, above: 30}, then: [{collect: phone}]}
      - confirm
      - do: order
  - name: donate
    phrases: {en: [make a donation]}
    steps:
      - needs: sign_in
      - {call: charities, into: charities}
      - {collect: charity, from: charities}
      - collect: amount
      - {if: {slot: amount, above: 500}, then: [{collect: code}, {call: check_code}]}
      - confirm
      - do: donate
  - {name: join, phrases: {en: [join the club]}, steps: [{collect: name}, confirm, {do: join}]}
  - name: enrol
    phrases: {en: [take a class]}
    steps: [{needs: join}, {collect: subject}, search, confirm, {do: enrol}]
  - name: history
    phrases: {en: [see my purchases]}
    steps: [{needs: sign_in}, {collect: period}]
