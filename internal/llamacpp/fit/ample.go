package fit

// ampleContexts let a GPU fill its batches with many questions. They end where those are full,
// and since each row of a batch attends over all the cells in use, whichever question has them.
var ampleContexts = []int{4 * UsualContext, 2 * UsualContext}

// AmpleContext returns a context above the usual at which all the models lie whole on discrete
// GPUs with room to spare, or 0 if there is none. It ignores the requests' own contexts.
func AmpleContext(requests []Request, free Memory) int {
	if len(free.GPUs) == 0 || free.Integrated {
		return 0
	}
	for _, context := range ampleContexts {
		if wholeOnGPUs(requests, context, free) {
			return context
		}
	}
	return 0
}

func wholeOnGPUs(requests []Request, context int, free Memory) bool {
	for _, r := range requests {
		p := r.place(context, r.allLayers(), free)
		if r.GPULayers != nil && *r.GPULayers >= 0 && *r.GPULayers < r.allLayers() || !p.roomyOnGPUs(free) || !p.roomyOnHost(free) {
			return false
		}
		free = p.leaves(free)
	}
	return true
}
