// Copies two tensors out of every graph that a context computes: a middle layer's output, which
// has every row of the batch, and the last norm's, which has only the rows that give logits.
#pragma once

#include <llama.h>

#ifdef __cplusplus
extern "C" {
#endif

struct sb_hidden;

// sb_tap makes the context of these parameters fill a new sb_hidden, which must outlive it.
struct sb_hidden *sb_tap(struct llama_context_params *params, int middle_layer);
void sb_hidden_free(struct sb_hidden *hidden);

// sb_hidden_take returns the values of the middle (0) or the last (1) tensor, and forgets their count.
// They are valid until the next graph. The count is 0 if no graph has had that tensor since the last call.
const float *sb_hidden_take(struct sb_hidden *hidden, int which, size_t *count);

#ifdef __cplusplus
}
#endif
