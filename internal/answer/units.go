package answer

import (
	"cmp"
	"regexp"
	"strings"
)

// A unit is so many of its dimension's smallest.
type unit struct {
	symbol, dimension string
	size              int64
	per               string // the symbol that divides it, as in kg/day
}

const sterling = "pounds sterling"

// units are known by each of their spellings, without a plural's s. One in lower case stands for any case.
var units = func() map[string]unit {
	known := map[string]unit{}
	add := func(dimension, spellings string, size int64) {
		names := strings.Split(spellings, ",")
		for _, name := range names {
			known[name] = unit{symbol: names[0], dimension: dimension, size: size}
		}
	}
	for symbol, names := range map[string]string{
		"N": "newton", "J": "joule", "W": "watt", "Wh": "watt hour", "V": "volt", "A": "amp,ampere", "Ω": "ohm", "Hz": "hertz",
		"Pa": "pascal", "mol": "mole", "eV": "electronvolt",
	} {
		size := int64(1)
		for _, prefix := range [][2]string{{"μ", "micro"}, {"m", "milli"}, {}, {"k", "kilo"}, {"M", "mega"}, {"G", "giga"}, {"T", "tera"}} {
			add(symbol, prefix[0]+symbol+strings.ReplaceAll(","+names, ",", ","+prefix[1]), size)
			size *= 1000
		}
	}
	for other, symbol := range map[string]string{"w": "W", "kw": "kW", "kwh": "kWh", "v": "V", "hz": "Hz", "khz": "kHz", "mhz": "MHz", "kilohm": "kΩ", "megohm": "MΩ", "ghz": "GHz"} {
		known[other] = known[symbol]
	}
	for dimension, sizes := range map[string]map[string]int64{
		"length": {
			"nm,nanometre,nanometer": 1, "μm,micrometre,micrometer,micron": 1e3, "mm,millimetre,millimeter": 1e6, "cm,centimetre,centimeter": 1e7,
			"m,metre,meter": 1e9, "km,kilometre,kilometer": 1e12, "inch,inche": 254e5, "ft,foot,feet": 3048e5, "yd,yard": 9144e5, "mi,mile": 1_609_344e6,
		},
		"mass": {
			"μg,mcg,microgram": 16, "mg,milligram": 16e3, "g,gram": 16e6, "kg,kilogram,kilo": 16e9, "tonne,ton": 16e12,
			"oz,ounce": 453_592_370, "lb,pound": 7_257_477_920,
		},
		"time":     {"ms,millisecond": 1, "s,sec,second": 1e3, "min,minute": 60e3, "h,hr,hour": 3600e3, "day": 86_400e3, "week": 604_800e3},
		"calendar": {"month,mo": 1, "year,yr": 12, "decade": 120, "century,centurie": 1200},
		"volume": {
			"ml,millilitre,milliliter,cm³,cc,cubic cm,cubic centimetre,cubic centimeter": 768, "l,litre,liter": 768e3, "m³,cubic metre,cubic meter": 768e6,
			"tsp,teaspoon": 3785, "tbsp,tablespoon": 3 * 3785, "cup": 48 * 3785, "pint": 96 * 3785, "quart": 192 * 3785, "gallon": 768 * 3785,
			"in³,cubic inch,cubic inche": 12_585, "ft³,cubic feet,cubic foot": 1728 * 12_585,
		},
		"money": {"cents,cent,¢,penny,pennie": 1, "pence,p": 1, "dollars,dollar": 100, "euros,euro": 100, sterling: 100},
		"share": {"%,percent,per cent,pct,percentage point": 1},
		"speed": {"km/h,km/hr,kph,kmph,km per hour,km per hr,km an hour,kilometres per hour,kilometers per hour": 125_000, "mph,mi/h,miles per hour,miles an hour": 201_168, "m/s,metres per second,meters per second": 450_000},
		"area": {
			"cm²,sq cm,square cm,square centimetre,square centimeter": 1e4, "m²,sq m,square metre,square meter": 1e8, "hectare,ha": 1e12,
			"km²,sq km,square km,square kilometre,square kilometer": 1e14, "ft²,sq ft,square feet,square foot": 9_290_304, "acre": 43_560 * 9_290_304,
			"in²,sq in,square inch,square inche": 64_516, "yd²,sq yd,square yard": 9 * 9_290_304, "mi²,sq mi,square mile": 640 * 43_560 * 9_290_304,
		},
		"data":         {"bit": 1, "kbit": 1e3, "Mbit": 1e6, "Gbit": 1e9, "byte": 8, "kB,kb,kilobyte": 8e3, "MB,mb,megabyte": 8e6, "GB,gb,gigabyte": 8e9, "TB,tb,terabyte": 8e12},
		"binary data":  {"KiB,kibibyte": 1, "MiB,mebibyte": 1 << 10, "GiB,gibibyte": 1 << 20, "TiB,tebibyte": 1 << 30},
		"Pa":           {"psi": 6_894_757_293, "atm,atmosphere": 101_325e6},
		"J":            {"cal,calorie": 4184e3, "kcal,kilocalorie": 4184e6},
		"torque":       {"N·m,Nm,N m,newton metre,newton meter": 1},
		"acceleration": {"m/s²,metres/s²,meters/s²": 1},
		"kelvin":       {"K,kelvin": 1},
		"celsius":      {"°c,degrees celsius,degrees c": 1},
		"fahrenheit":   {"°f,degrees fahrenheit,degrees f": 1},
	} {
		for spellings, size := range sizes {
			add(dimension, spellings, size)
		}
	}
	return known
}()

// conventions are the other sizes that custom gives some units, by their symbols.
var conventions = []map[string]int64{
	{"byte": 1, "kB": 1 << 10, "KiB": 1 << 10, "MB": 1 << 20, "MiB": 1 << 20, "GB": 1 << 30, "GiB": 1 << 30, "TB": 1 << 40, "TiB": 1 << 40},
	{"min": 1, "h": 60, "day": 24 * 60, "year": 365 * 24 * 60},
	{"week": 1, "year": 52},
	{"lb": 100, sterling: 100, "pence": 1}, // "45 pounds" may be either
}

// sizes returns each way to measure two units against each other.
func (u unit) sizes(other unit) (pairs [][2]int64) {
	if u.symbol == other.symbol || u.dimension == other.dimension && u.size != other.size { // a dollar is no euro
		pairs = append(pairs, [2]int64{u.size, other.size})
	}
	for _, sizes := range conventions {
		if a, b := sizes[u.symbol], sizes[other.symbol]; a > 0 && b > 0 {
			pairs = append(pairs, [2]int64{a, b})
		}
	}
	return pairs
}

// mayOmitPer reports whether a rate is also given without its divisor, as $18 a day and 30 miles a gallon are, and 10 N/m is not.
func (u unit) mayOmitPer() bool {
	divisor := units[u.per].dimension
	return u.per == "" || u.dimension == "money" || u.dimension == "length" || divisor == "time" || divisor == "calendar"
}

// marksANumber reports whether a unit is a percentage or a currency, which leave a gold a number rather than a quantity.
func (u unit) marksANumber() bool { return u.symbol == "%" || u.dimension == "money" && u.size > 1 }

// isHundredth reports whether a bare number may as well count wholes: 0.25 is 25%, and 25 cents.
func (u unit) isHundredth() bool { return u.symbol == "%" || u.dimension == "money" && u.size == 1 }

var (
	unitAhead = regexp.MustCompile(`^ ?(%|[°¢·\pL]+[²³]?)(/\pL+[²³]?)?( \pL+)?( \pL+)?`)
	divides   = regexp.MustCompile(`^(?: ?/| per )`)
	// The micro and ohm signs look like the Greek letters.
	unitNotation = strings.NewReplacer("^2", "²", "^{2}", "²", "^3", "³", "^{3}", "³", "m2", "m²", "m3", "m³", "/s2", "/s²", " per second squared", "/s²",
		"watt-", "watt ", "newton-", "newton ", "\u00b5", "μ", "\u2126", "Ω")
)

// unitAtStart returns the unit that a text starts with, with any that divides it, and what follows.
func unitAtStart(s string) (unit, string) {
	u, rest := longestUnit(unitNotation.Replace(s))
	return u.dividedBy(rest)
}

// dividedBy gives a unit the divisor that a text starts with, if any, and returns what follows.
func (u unit) dividedBy(s string) (_ unit, rest string) {
	if sign := divides.FindString(s); sign != "" && u.size > 0 {
		if divisor, rest := longestUnit(s[len(sign):]); divisor.size > 0 {
			u.per = divisor.symbol
			return cmp.Or(units[u.symbol+"/"+u.per], u), rest // a speed is a unit of its own
		}
	}
	return u, s
}

func longestUnit(s string) (_ unit, rest string) {
	at := unitAhead.FindStringSubmatchIndex(s)
	for group := len(at)/2 - 1; group > 0; group-- {
		if end := at[2*group+1]; end > 0 {
			name := s[at[2]:end]
			if name == "p" && at[2] > 0 { // 50p is in pence, and "5 p.a." is not
				break
			}
			for _, spelling := range []string{name, strings.TrimSuffix(name, "s"), strings.ToLower(name), strings.TrimSuffix(strings.ToLower(name), "s")} {
				if u, known := units[spelling]; known && (len(spelling) == len(name) || len(spelling) > 1) { // "vs" is no plural of v
					return u, s[end:]
				}
			}
		}
	}
	return unit{}, s
}
