package records

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// A sheetCheck looks for what excelize passes over in silence: it takes broken XML for
// the end of the sheet, and a formula that was never calculated for an empty cell.
type sheetCheck struct {
	source
	xml []byte
	// Libraries that cannot calculate ask for that to be done on opening, and some store 0 meanwhile.
	zeroIsPending bool
}

func newSheetCheck(from source, book *excelize.File, sheet string) sheetCheck {
	part := func(name string) []byte {
		stored, _ := book.Pkg.Load(name)
		data, _ := stored.([]byte)
		return data
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	_ = xml.Unmarshal(part("xl/_rels/workbook.xml.rels"), &links) // with no links there is nothing to check

	check := sheetCheck{source: from}
	if calculation := book.WorkBook.CalcPr; calculation != nil && calculation.FullCalcOnLoad != nil {
		check.zeroIsPending = *calculation.FullCalcOnLoad
	}
	index, _ := book.GetSheetIndex(sheet)
	for _, link := range links.Relationship {
		if link.ID == book.WorkBook.Sheets.Sheet[index].ID {
			name, absolute := strings.CutPrefix(link.Target, "/")
			if !absolute {
				name = path.Join("xl", name)
			}
			check.xml = part(name)
		}
	}
	return check
}

func (c sheetCheck) run(ctx context.Context) error {
	decoder := xml.NewDecoder(bytes.NewReader(c.xml))
	var cell xml.StartElement
	var value string
	var isFormula, hasValue, inValue bool
	for ctx.Err() == nil {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return badinput.Errorf("%s: the workbook is damaged: %w", c.name, err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if t.Name.Local == "c" {
				cell, value, isFormula, hasValue = t, "", false, false
			}
			inValue = t.Name.Local == "v"
			isFormula, hasValue = isFormula || t.Name.Local == "f", hasValue || inValue
		case xml.CharData:
			if isFormula && inValue {
				value = string(t)
			}
		case xml.EndElement:
			inValue = false
			if t.Name.Local != "c" || !isFormula {
				continue
			}
			emptyText := hasValue && attribute(cell, "t") == "str"
			if value == "" && !emptyText || value == "0" && c.zeroIsPending {
				return badinput.Errorf("%s: the formula in cell %.10s has not been calculated; open the workbook in a spreadsheet program, recalculate it and save it",
					c.name, attribute(cell, "r"))
			}
		}
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
