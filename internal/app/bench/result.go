package bench

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

const stockName, noReuseName = "--kernels llama", "--no-reuse"

// A Result is a comparison's figures. Those of an arm that did not run are null.
type Result struct {
	Model        string  `json:"model"`
	Kernels      string  `json:"kernels"` // stepbeam's
	Questions    int     `json:"questions"`
	PeerFlags    *string `json:"peer_flags"`
	PeerServers  int     `json:"peer_servers"`
	PeerParallel int     `json:"peer_parallel"`

	VsServer          *float64 `json:"vs_server"`
	VsServerGenerated *float64 `json:"vs_server_generated"`
	VsStock           *float64 `json:"vs_stock"`
	VsStockGenerated  *float64 `json:"vs_stock_generated"`
	VsNoReuse         *float64 `json:"vs_no_reuse"`

	ComputedOverMinimum float64  `json:"computed_over_minimum"`
	ShareInLlama        float64  `json:"share_in_llama"` // of stepbeam's wall time, inside llama_decode
	Peak                *float64 `json:"peak"`           // multiply-adds a second; null without our kernels
	ShareOfPeak         *float64 `json:"share_of_peak"`

	Stepbeam Timings  `json:"stepbeam"`
	Work     Work     `json:"work"` // stepbeam's
	Stock    *Timings `json:"stock"`
	Server   *Timings `json:"server"`
	NoReuse  *Timings `json:"no_reuse"`
	Screened []Trial  `json:"screened"`
}

// MultiplyAdds are those that a model's weights cost.
type MultiplyAdds struct {
	Row    float64 // for every row
	Logits float64 // more, for a row whose logits are wanted
}

func (r *Result) derive(weights MultiplyAdds, peak float64) {
	r.Questions = r.Stepbeam.Questions
	r.VsServer, r.VsServerGenerated = r.leads(r.Server)
	r.VsStock, r.VsStockGenerated = r.leads(r.Stock)
	r.VsNoReuse, _ = r.leads(r.NoReuse)
	r.ComputedOverMinimum = float64(r.Work.Rows) / float64(max(1, r.Work.MinimumRows))
	r.ShareInLlama = r.Work.DecodeSeconds / r.Stepbeam.Seconds
	if peak > 0 {
		done := float64(r.Work.Rows)*weights.Row + float64(r.Work.LogitRows)*weights.Logits
		r.Peak, r.ShareOfPeak = &peak, new(done/r.Stepbeam.Seconds/peak)
	}
}

// leads are how many times as fast as another arm stepbeam is, for each of the paper's
// tokens and for each generated one. The first favours the arm with the deeper trees.
func (r *Result) leads(other *Timings) (paper, generated *float64) {
	if other == nil {
		return nil, nil
	}
	return new(other.pace() / r.Stepbeam.pace()), new(other.generatedPace() / r.Stepbeam.generatedPace())
}

// Text returns the figures as a table.
func (r *Result) Text() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s\tquestions\tseconds\tpaper's tokens\tgenerated\trows\tms a row\trows a batch\tagainst stepbeam\n", r.Model)
	line := func(name string, t *Timings) {
		if t == nil {
			return
		}
		batch := "-"
		if t.RowsPerBatch != nil {
			batch = fmt.Sprintf("%.1f", *t.RowsPerBatch)
		}
		paper, generated := r.leads(t)
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%d\t%d\t%d\t%.2f\t%s\t%.2f ×\n",
			name, t.Questions, t.Seconds, t.PaperTokens, t.GeneratedTokens, t.ComputedTokens, t.MsPerRow, batch, min(*paper, *generated))
	}
	line("stepbeam", &r.Stepbeam)
	line(stockName, r.Stock)
	line("llama-server", r.Server)
	line(noReuseName, r.NoReuse)
	_ = table.Flush() // a Builder never fails

	text.WriteString("\nA ratio is of the time for one of the paper's tokens or for a generated token, whichever gives the smaller.\n")
	fmt.Fprintf(&text, "stepbeam computed %.3f times the fewest rows possible, and spent %.1f%% of its time in llama_decode.\n",
		r.ComputedOverMinimum, 100*r.ShareInLlama)
	fmt.Fprintf(&text, "Its kernels were %s", r.Kernels)
	if r.Peak != nil {
		fmt.Fprintf(&text, ", at %.1f%% of a peak of %.0f G multiply-adds a second", 100**r.ShareOfPeak, *r.Peak/1e9)
	}
	text.WriteString(".\n")
	if r.PeerFlags != nil {
		fmt.Fprintf(&text, "The peer was %v\n", Peer{Flags: *r.PeerFlags, Servers: r.PeerServers, Parallel: r.PeerParallel})
	}
	return text.String()
}
