version: 1
unspaced: false
templates:
  user.goodbye: ["Cheerio."]
  filler.hesitation: ["(well|so),"]
