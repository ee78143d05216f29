version: 1
url: http://flights.localhost/autocomplete/
view: 480x560
date: 2027-03-01
domain: flight
templates:
  - "(Book|Find me) a flight from {origin} to {destination} on {date}, in {cabin}, for {passengers}."
  - "We are a party of {passengers}, and (fly|travel) {cabin} to {destination} on {date}. We leave from {origin}."
submit: POST /autocomplete/api/bookings
params:
  origin:
    name: route.from
    values: {London: LON, Paris: PAR, Madrid: MAD, Beijing: BJS, Shanghai: SHA, Tokyo: TYO, Sydney: SYD, New York: NYC, San Francisco: SFO, Toronto: YTO}
  destination:
    name: route.to
    values: {London: LON, Paris: PAR, Madrid: MAD, Beijing: BJS, Shanghai: SHA, Tokyo: TYO, Sydney: SYD, New York: NYC, San Francisco: SFO, Toronto: YTO}
  date: day
  passengers: seats
