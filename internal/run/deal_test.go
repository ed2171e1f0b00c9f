package run

import (
	"slices"
	"strings"
	"testing"
)

func TestShardsHoldEveryItemOnce(t *testing.T) {
	for count := 1; count < 9; count++ {
		var items []int
		for n := range 12 {
			var all []int
			for index := range count {
				s := Shard{index, count}
				dealt := Deal(s, items)
				if len(dealt) != s.Size(n) || len(dealt) < n/count || len(dealt) > n/count+1 {
					t.Errorf("%s of %d items: got %v, and a size of %d", s, n, dealt, s.Size(n))
				}
				all = append(all, dealt...)
			}
			if slices.Sort(all); !slices.Equal(all, items) || !slices.Equal(Deal(Shard{}, items), items) {
				t.Errorf("%d shards of %v hold %v", count, items, all)
			}
			items = append(items, n)
		}
	}
}

func TestParse(t *testing.T) {
	for _, c := range []struct{ value, variables, want string }{
		{"2/4", "ID=0 COUNT=2", "2/4"},
		{"4/4", "", "error: there is no shard 4/4: they count from 0, up to 3/4"},
		{"-1/4", "", "error: there is no shard"},
		{"0/0", "", "error: the number of shards must be from 1"},
		{"0/1000001", "", "error: the number of shards must be from 1"},
		{"", "", "error: a shard is written I/N"},
		{"2", "", "error: a shard is written I/N"},
		{"auto", "", "error: auto is for a Slurm array"},
		{"auto", "ID=3 COUNT=4 MIN=0 MAX=3 STEP=1", "3/4"},
		{"auto", "ID=4 COUNT=4 MIN=1 MAX=4 STEP=1", "3/4"},
		{"auto", "ID=5 COUNT=4 MIN=1 MAX=7 STEP=2", "2/4"},
		{"auto", "ID=0 COUNT=3 MIN=0 MAX=4 STEP=1", "error: the array is a list"},
		{"auto", "ID=2 COUNT=1 MIN=2 MAX=2 STEP=1", "error: the array has only task 2"},
		{"auto", "ID=2", "error: SLURM_ARRAY_TASK_COUNT is not set"},
		{"auto", "ID=two COUNT=4", `error: SLURM_ARRAY_TASK_ID is "two"`},
		{"auto/4", "ID=2 COUNT=1 MIN=2 MAX=2 STEP=1", "2/4"},
		{"auto/4", "ID=4 COUNT=4 MIN=1 MAX=4 STEP=1", "error: there is no shard 4/4"},
		{"auto/4", "JOB_COMPLETION_INDEX=0", "0/4"},
		{"auto", "JOB_COMPLETION_INDEX=0", "error: an Indexed Job does not tell"},
	} {
		variables := map[string]string{}
		for pair := range strings.FieldsSeq(c.variables) {
			name, value, _ := strings.Cut(pair, "=")
			variables[name], variables["SLURM_ARRAY_TASK_"+name] = value, value
		}
		s, err := ParseShard(c.value, func(name string) string { return variables[name] })
		got := s.String()
		if err != nil {
			got = "error: " + err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%q with %s: got %s, want %s", c.value, c.variables, got, c.want)
		}
	}
}
