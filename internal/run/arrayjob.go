package run

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	slurmID    = "SLURM_ARRAY_TASK_ID"
	slurmCount = "SLURM_ARRAY_TASK_COUNT"
	slurmMin   = "SLURM_ARRAY_TASK_MIN"
	slurmMax   = "SLURM_ARRAY_TASK_MAX"
	slurmStep  = "SLURM_ARRAY_TASK_STEP"

	kubernetesIndex = "JOB_COMPLETION_INDEX"
)

// ParseShard reads a value of --shard: I/N, auto, or auto/N. The last two read a scheduler's variables.
func ParseShard(value string, getenv func(string) string) (s Shard, err error) {
	index, count, counted := strings.Cut(value, "/")
	switch {
	case index != "auto":
		err = s.UnmarshalText([]byte(value))
	case getenv(slurmID) == "" && getenv(kubernetesIndex) == "":
		err = fmt.Errorf("auto is for a Slurm array or a Kubernetes Indexed Job, and neither %s nor %s is set; give I/N", slurmID, kubernetesIndex)
	case counted:
		err = s.UnmarshalText([]byte(cmp.Or(getenv(slurmID), getenv(kubernetesIndex)) + "/" + count))
	case getenv(slurmID) == "":
		err = errors.New("an Indexed Job does not tell its pods how many they are; give auto/N, with the Job's completions as N")
	default:
		s, err = placeInArray(getenv)
	}
	return s, err
}

// placeInArray returns a task's place among those of its Slurm array.
func placeInArray(getenv func(string) string) (Shard, error) {
	var err error
	number := func(name string, unset int) int {
		if getenv(name) == "" {
			return unset
		}
		n, bad := strconv.Atoi(getenv(name))
		if bad != nil {
			err = fmt.Errorf("%s is %.40q, which is not a whole number", name, getenv(name))
		}
		return n
	}
	id, count, first, step := number(slurmID, 0), number(slurmCount, 0), number(slurmMin, 0), max(1, number(slurmStep, 1))
	evenEnd := first + (count-1)*step
	last := number(slurmMax, evenEnd)

	const advice = "give auto/N if the tasks' ids are the shards' numbers, from 0, or else I/N"
	switch {
	case err != nil:
		return Shard{}, err
	case count == 0:
		return Shard{}, fmt.Errorf("%s is not set; %s", slurmCount, advice)
	case count == 1: // as shard 0/1, it would quietly do every task's work
		return Shard{}, fmt.Errorf("the array has only task %d, as when one is submitted again, so the number of shards is unknown; %s", id, advice)
	case last != evenEnd || (id-first)%step != 0:
		return Shard{}, fmt.Errorf("the array is a list of %d tasks between %d and %d, so this one's place in it is unknown; %s", count, first, last, advice)
	}
	s := Shard{(id - first) / step, count}
	return s, s.check()
}
