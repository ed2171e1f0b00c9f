// Package page makes a comparison into one HTML file that needs no network.
//
// Text from runs reaches the page only as JSON, and the scripts put it only into text nodes.
// The Content-Security-Policy allows nothing but the page's own script and style sheet.
package page

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"

	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/compare"
)

// Start is how every page starts.
const Start = `<!doctype html>` + "\n" + `<html lang="en" data-generator="stepbeam report">`

//go:embed assets
var assets embed.FS

// scripts are joined into one, so each may use the names of the others.
var scripts = []string{"dom.js", "chart.js", "overview.js", "tree.js", "viewer.js", "address.js", "main.js"}

// HTML returns the page, which starts with any advice. It calls the report's ReadTraces itself, so that each trace is read once.
func HTML(ctx context.Context, r *compare.Report, advice *report.Recommendation) ([]byte, error) {
	forests, err := forestsOf(ctx, r)
	if err != nil {
		return nil, err
	}
	layout, err := template.ParseFS(assets, "assets/page.html")
	if err != nil {
		return nil, err
	}
	var packs []template.JS
	for _, a := range r.Arms {
		forests[a].firstPack = len(packs)
		for _, pack := range forests[a].packs {
			packs = append(packs, template.JS(`"`+base64.StdEncoding.EncodeToString(pack)+`"`))
		}
	}
	script, style := joined(scripts...), joined("page.css")
	shown := viewOf(r, forests)
	if advice != nil {
		shown.Advice = []string{advice.Reason, advice.CommandLine()}
	}
	var page bytes.Buffer
	err = layout.Execute(&page, map[string]any{
		"Policy": fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; base-uri 'none'; form-action 'none'", hash(script), hash(style)),
		"Script": template.JS(script), "Style": template.CSS(style), "View": shown, "Packs": packs,
	})
	return page.Bytes(), err
}

func joined(names ...string) (text string) {
	for _, name := range names {
		data, _ := assets.ReadFile("assets/" + name) // it is embedded
		text += string(data)
	}
	return text
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
