# Model-written: slots that are easy to mix up.
name: hotel
slots:
  - {name: area, values: [north, south, east, west, centre]}
  - {name: stars, kind: integer, min: 1, max: 5}
  - {name: parking, values: ["yes", "no"]}
  - {name: amenities, kind: set, values: [pool, gym, spa, wifi]}
  - {name: check_in, kind: date, role: supplied}
  - {name: check_out, kind: date, role: supplied}
  - {name: guests, kind: integer, min: 1, max: 8, role: supplied}
  - {name: nights, kind: integer, min: 1, max: 8, role: supplied}
  - {name: guest_name, role: supplied}
  - {name: email, role: supplied, pattern: '[a-z]{3,8}@[a-z]{3,6}\.com'}
  - {name: price, kind: number, min: 40, max: 300, role: requestable}
intents:
  - {name: find_hotel, required: [area], optional: [stars, parking, amenities]}
  - {name: book_hotel, transactional: true, required: [area, stars, check_in, check_out, guests, nights, guest_name], optional: [email]}
