version: 1
url: http://flights.localhost/plain/
view: 480x560
date: 2027-03-01
domain: flight
templates:
  - "(Book|Find me) a flight from {origin} to {destination} on {date}, in {cabin}, for {passengers}."
  - "We are a party of {passengers}, and (fly|travel) {cabin} to {destination} on {date}. We leave from {origin}."
submit: POST /plain/book
