version: 1
url: http://flights.localhost/calendar/
view: 480x560
date: 2027-03-01
domain: flight
templates:
  - "(Book|Find me) a flight from {origin} to {destination} on {date}, in {cabin}, for {passengers}."
  - "We are a party of {passengers}, and (fly|travel) {cabin} to {destination} on {date}. We leave from {origin}."
submit: GET /calendar/search
params:
  origin: o
  destination: d
  date: {name: when, layout: 02/01/2006}
  cabin: {name: class, values: {economy: Y, business: J, first class: F}}
  passengers: adults
