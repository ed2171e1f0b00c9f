// The llama.cpp calls that can throw, wrapped so that no exception reaches Go,
// and the callbacks, which must not run Go code. A wrapper that catches an
// exception logs it and returns NULL or SB_THREW, or 0 for a size.
#pragma once

#include <ggml-backend.h>
#include <gguf.h>
#include <llama.h>
#include <stdlib.h>
#include <string.h>

#define SB_THREW INT32_MIN

#ifdef __cplusplus
extern "C" {
#endif

void sb_initialize(void);

// The ggml commit whose headers we were compiled against, or "" if unknown.
const char *sb_header_commit(void);

// Returns and forgets the errors logged so far. The caller frees the string.
char *sb_take_errors(void);

// Returns a device's features, ended by a NULL name, or NULL.
struct ggml_backend_feature *sb_features(ggml_backend_dev_t device);

// Has a model read into memory instead of mapped, however this build's parameters say that.
void sb_unmap(struct llama_model_params *params);

// Returns a list of overrides that gives one key a text, or NULL. The caller frees it.
struct llama_model_kv_override *sb_override_text(const char *key, const char *text);

// A GGUF's header, whose two contexts the caller frees. If they are NULL, the rest says why.
struct sb_gguf {
    struct gguf_context *gguf;
    struct ggml_context *tensors; // without their data
    bool ran_out;                 // of the file
    char reason[256];             // the first error that ggml logged
};

// Reads the header of an open file, which ggml is told has claimed_size bytes.
struct sb_gguf sb_read_gguf(int descriptor, int64_t claimed_size);

struct llama_model *sb_load_model(const char *path, struct llama_model_params params);
struct llama_context *sb_new_context(struct llama_model *model, struct llama_context_params params);
int32_t sb_tokenize(const struct llama_vocab *vocab, const char *text, int32_t length, llama_token *tokens, int32_t room);
int32_t sb_piece(const struct llama_vocab *vocab, llama_token token, char *piece, int32_t room);
int32_t sb_decode(struct llama_context *context, struct llama_batch batch);
int32_t sb_encode(struct llama_context *context, struct llama_batch batch);
size_t sb_state_size(struct llama_context *context, llama_seq_id sequence);
size_t sb_save_state(struct llama_context *context, llama_seq_id sequence, uint8_t *state, size_t size);
size_t sb_restore_state(struct llama_context *context, llama_seq_id sequence, const uint8_t *state, size_t size);

// A context stops decoding once the flag that it watches is raised.
void sb_watch_flag(struct llama_context *context, bool *flag);
void sb_raise_flag(bool *flag);

#ifdef __cplusplus
}
#endif
