version: 1
name: table
url: https://inn.localhost/book
hosts: ["*.inn.localhost", "127.0.0.1:8080"]
view: 480x560
date: 2027-03-01T09:00:00Z
ignore: [utm_*]
volatile: [';sid=\w+']
optional: [/track]
domain: v1-domain.yaml
templates:
  - "(Book|Reserve) a table {area} for {people} on {day}."
  - "A table for {people}."
submit: POST /api/*/bookings
params:
  people: party.size
  area: {name: where, values: {outside: OUT}}
  day: {layout: 02/01/2006}
