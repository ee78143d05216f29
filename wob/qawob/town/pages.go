package town

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/draw"
)

var (
	books   = []string{"The Salt Road", "A Winter of Bells", "Glass Orchards", "The Last Ferry", "Maps of Small Places", "The Salt Marsh", "Night Harvest"}
	dishes  = []string{"Lentil soup", "Leek pie", "Plum cake", "Fish stew", "Barley bread", "Plum jam"}
	stops   = []string{"Harbour", "Market", "Station", "Hospital"}
	places  = []string{"Library", "Pool", "Museum", "Post office", "Bakery"}
	streets = []string{"Mill Lane", "Quay Street", "Chapel Row", "Orchard Way"}
	people  = strings.Split("Abara Belk Cano Dray Eno Falk Gish Hale Imai Juno Kade Lund Moss Nair Oake Pell Quin Rao Sato Toft Ueda Vane Wick Xiao Yoon Zell", " ")
	days    = []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday"}
)

// figure is a number from low to high that depends only on what it is about.
func figure(low, high int, about ...string) int {
	return low + int(draw.Seed(0, about...)%uint64(high-low+1))
}

func oneOf(items []string, about ...string) string { return items[figure(0, len(items)-1, about...)] }

func clock(minutes int) string { return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60) }

func euros(cents int) string { return fmt.Sprintf("€%d.%02d", cents/100, cents%100) }

type query = func(string) string

func home(query) page {
	return page{Title: "Welcome to Saltmere", Text: "Open the menu to find what you need.", Facts: [][2]string{{"Population", "8,412"}, {"Founded", "1317"}}}
}

func search(title, path string, names []string, q query) page {
	p := page{Title: title, Controls: []control{{Label: "Search", Name: "q", Type: "search"}}}
	for _, name := range names {
		if q("q") != "" && strings.Contains(strings.ToLower(name), strings.ToLower(q("q"))) {
			p.Links = append(p.Links, link{name, path + "?name=" + url.QueryEscape(name)})
		}
	}
	if q("q") != "" && p.Links == nil {
		p.Text = "Nothing was found."
	}
	return p
}

func library(q query) page { return search("Library", "/book", books, q) }

func recipes(q query) page { return search("Recipes", "/recipe", dishes, q) }

func book(q query) page {
	name := q("name")
	return page{Title: name, Facts: [][2]string{
		{"Author", oneOf(people, name, "author")}, {"Year", strconv.Itoa(figure(1950, 2026, name, "year"))},
		{"Shelf", fmt.Sprint("B", figure(1, 40, name, "shelf"))}, {"Copies", strconv.Itoa(figure(1, 4, name, "copies"))},
	}}
}

func recipe(q query) page {
	name := q("name")
	p := page{Title: name, Facts: [][2]string{{"Cooking time", fmt.Sprint(5*figure(4, 18, name, "time"), " min")}, {"Serves", strconv.Itoa(figure(2, 8, name, "serves"))}}}
	p.Table = [][]string{{"Nutrient", "In a portion"}}
	for _, nutrient := range []string{"Fat", "Protein", "Sugar", "Fibre"} {
		p.Table = append(p.Table, []string{nutrient, fmt.Sprint(figure(2, 30, name, nutrient), " g")})
	}
	return p
}

func buses(q query) page {
	p := page{Title: "Buses", Controls: []control{{Label: "From", Name: "from", Options: stops}, {Label: "To", Name: "to", Options: stops}}}
	from, to := q("from"), q("to")
	if !slices.Contains(stops, from) || !slices.Contains(stops, to) || from == to {
		return p
	}
	p.Title, p.Facts = "Buses from "+from+" to "+to, [][2]string{{"Fare", euros(10 * figure(12, 40, from, to, "fare"))}}
	p.Table = [][]string{{"Bus", "Leaves", "Arrives"}}
	for i := range 24 {
		leaves, name := figure(330, 390, from, to)+40*i, strconv.Itoa(i+1)
		if i == 0 || i == 23 {
			name = map[int]string{0: "First", 23: "Last"}[i]
		}
		p.Table = append(p.Table, []string{name, clock(leaves), clock(leaves + figure(7, 25, from, to, "ride"))})
	}
	return p
}

func dated(title string, q query, fill func(p *page, day string)) page {
	p := page{Title: title, Controls: []control{{Label: "Day", Name: "day", Type: "date"}}}
	if day, err := time.Parse(time.DateOnly, q("day")); err == nil {
		p.Title += day.Format(" on 2 January 2006")
		fill(&p, q("day"))
	}
	return p
}

func weather(q query) page {
	return dated("Weather", q, func(p *page, day string) {
		p.Facts = [][2]string{{"Sunrise", clock(figure(380, 410, day))}}
		p.Table = [][]string{{"Time", "Temperature", "Wind"}}
		for _, part := range []string{"morning", "afternoon", "evening"} {
			p.Table = append(p.Table, []string{part, fmt.Sprint(figure(3, 9, day, part), " °C"), fmt.Sprint(figure(5, 40, day, part, "wind"), " km/h")})
		}
	})
}

func tides(q query) page {
	return dated("Tides", q, func(p *page, day string) {
		high := figure(60, 600, day, "tide")
		p.Facts = [][2]string{{"High water", clock(high)}, {"Low water", clock(high + 372)}}
	})
}

func postage(q query) page {
	p := page{Title: "Postage", Controls: []control{{Label: "Grams", Name: "grams", Type: "text"}, {Label: "Zone", Name: "zone", Options: []string{"Inland", "Europe", "World"}}}}
	if grams, err := strconv.Atoi(q("grams")); err == nil && grams > 0 && grams <= 30000 {
		zone := slices.Index(p.Controls[1].Options, q("zone")) + 1
		p.Facts = [][2]string{{"Price", euros(90 + grams*zone/2)}, {"Delivery", fmt.Sprint(1+3*zone, " days")}}
	}
	return p
}

func bins(q query) page {
	p := page{Title: "Bins", Controls: []control{{Label: "Street", Name: "street", Type: "text"}}}
	if i := slices.IndexFunc(streets, func(street string) bool { return strings.EqualFold(street, q("street")) }); i >= 0 {
		p.Title, p.Facts = "Bins in "+streets[i], [][2]string{{"Rubbish", oneOf(days, streets[i])}, {"Glass", oneOf(days, streets[i], "glass")}}
	}
	return p
}

func hours(query) page {
	p := page{Title: "Opening hours", Table: [][]string{{"Place", "Opens", "Closes"}}}
	for _, place := range places {
		p.Table = append(p.Table, []string{place, clock(60 * figure(8, 10, place)), clock(60 * figure(17, 19, place, "closes"))})
	}
	return p
}

func council(query) page {
	p := page{Title: "Council staff", Table: [][]string{{"Name", "Room", "Phone"}}}
	for _, name := range people {
		p.Table = append(p.Table, []string{name, strconv.Itoa(figure(1, 9, name)), fmt.Sprint("555-01", figure(10, 99, name, "phone"))})
	}
	return p
}
