#include "guard.h"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <exception>
#include <mutex>
#include <string>

#define SB_QUOTE(text) #text
#define SB_STRING(macro) SB_QUOTE(macro)

namespace {

// The log is the only explanation that llama.cpp gives of a NULL or a -1.
const size_t max_error_bytes = 2048;
std::mutex errors_mutex;
std::string errors;
thread_local sb_gguf *being_read; // takes this thread's errors, which others must not mix with

void keep_errors(ggml_log_level level, const char *text, void *) {
    if (level != GGML_LOG_LEVEL_ERROR) {
        return;
    }
    if (being_read) {
        if (!being_read->reason[0]) {
            snprintf(being_read->reason, sizeof being_read->reason, "%.*s", int(strcspn(text, "\n")), text);
        }
        return;
    }
    std::lock_guard<std::mutex> lock(errors_mutex);
    errors += text;
    if (errors.size() > max_error_bytes) {
        errors.erase(0, errors.size() - max_error_bytes);
    }
}

template <typename Result, typename Call> Result guarded(Result failure, Call call) {
    try {
        return call();
    } catch (const std::exception &e) {
        keep_errors(GGML_LOG_LEVEL_ERROR, (std::string(e.what()) + "\n").c_str(), nullptr);
    } catch (...) {
        keep_errors(GGML_LOG_LEVEL_ERROR, "unknown exception\n", nullptr);
    }
    return failure;
}

// A portable build ships its backends as modules, beside libggml or in its
// bin folder. ggml_backend_load_all would also search the working directory.
void load_backend_modules() {
    Dl_info library;
    if (!dladdr(reinterpret_cast<void *>(&ggml_backend_dev_count), &library)) {
        return;
    }
    std::string folder = library.dli_fname;
    folder.erase(folder.rfind('/') + 1);
    for (const char *place : {".", "../bin"}) {
        if (!ggml_backend_dev_by_type(GGML_BACKEND_DEVICE_TYPE_CPU)) {
            ggml_backend_load_all_from_path((folder + place).c_str());
        }
    }
}

// Older builds have use_mmap where newer ones have load_mode. Only one of these compiles.
template <typename Params> auto unmap(Params *params) -> decltype(void(params->use_mmap)) { params->use_mmap = false; }
template <typename Params> auto unmap(Params *params) -> decltype(void(params->load_mode)) {
    params->load_mode = decltype(params->load_mode)::LLAMA_LOAD_MODE_NONE;
}

// A stream over a file that seems to have another size. Reads still stop at its real end.
struct resized_file {
    int descriptor;
    off64_t size, position;

    static ssize_t read(void *cookie, char *buffer, size_t length) {
        auto *file = static_cast<resized_file *>(cookie);
        ssize_t n = pread64(file->descriptor, buffer, length, file->position);
        file->position += n > 0 ? n : 0;
        return n;
    }

    static int seek(void *cookie, off64_t *offset, int whence) {
        auto *file = static_cast<resized_file *>(cookie);
        *offset += whence == SEEK_END ? file->size : whence == SEEK_CUR ? file->position : 0;
        file->position = *offset;
        return 0;
    }
};

} // namespace

void sb_initialize(void) {
    llama_log_set(keep_errors, nullptr);
    guarded(false, [] {
        load_backend_modules();
        if (ggml_backend_reg_count() > 0) { // with none, llama_backend_init searches the working directory
            llama_backend_init();
        }
        return true;
    });
}

const char *sb_header_commit(void) {
#ifdef STEPBEAM_GGML_COMMIT
    return SB_STRING(STEPBEAM_GGML_COMMIT);
#else
    return "";
#endif
}

char *sb_take_errors(void) {
    std::lock_guard<std::mutex> lock(errors_mutex);
    char *taken = strdup(errors.c_str());
    errors.clear();
    return taken;
}

ggml_backend_feature *sb_features(ggml_backend_dev_t device) {
    ggml_backend_reg_t backend = ggml_backend_dev_backend_reg(device);
    auto features = reinterpret_cast<ggml_backend_get_features_t>(
        ggml_backend_reg_get_proc_address(backend, "ggml_backend_get_features"));
    return features ? features(backend) : nullptr;
}

void sb_unmap(llama_model_params *params) { unmap(params); }

llama_model_kv_override *sb_override_text(const char *key, const char *text) {
    // An empty key ends the list.
    auto *list = static_cast<llama_model_kv_override *>(calloc(2, sizeof(llama_model_kv_override)));
    if (list) {
        list->tag = LLAMA_KV_OVERRIDE_TYPE_STR;
        snprintf(list->key, sizeof list->key, "%s", key);
        snprintf(list->val_str, sizeof list->val_str, "%s", text);
    }
    return list;
}

sb_gguf sb_read_gguf(int descriptor, int64_t claimed_size) {
    sb_gguf result = {};
    resized_file file = {descriptor, claimed_size, 0};
    if (FILE *stream = fopencookie(&file, "r", {resized_file::read, nullptr, resized_file::seek, nullptr})) {
        being_read = &result;
        result.gguf = guarded<gguf_context *>(nullptr, [&] { return gguf_init_from_file_ptr(stream, {/*no_alloc=*/true, &result.tensors}); });
        being_read = nullptr;
        result.ran_out = feof(stream);
        fclose(stream);
    }
    return result;
}

llama_model *sb_load_model(const char *path, llama_model_params params) {
    return guarded<llama_model *>(nullptr, [&] { return llama_model_load_from_file(path, params); });
}

llama_context *sb_new_context(llama_model *model, llama_context_params params) {
    return guarded<llama_context *>(nullptr, [&] { return llama_init_from_model(model, params); });
}

int32_t sb_tokenize(const llama_vocab *vocab, const char *text, int32_t length, llama_token *tokens, int32_t room) {
    return guarded(SB_THREW, [&] { return llama_tokenize(vocab, text, length, tokens, room, false, false); });
}

int32_t sb_piece(const llama_vocab *vocab, llama_token token, char *piece, int32_t room) {
    return guarded(SB_THREW, [&] { return llama_token_to_piece(vocab, token, piece, room, 0, true); });
}

int32_t sb_decode(llama_context *context, llama_batch batch) {
    return guarded(SB_THREW, [&] { return llama_decode(context, batch); });
}

int32_t sb_encode(llama_context *context, llama_batch batch) {
    return guarded(SB_THREW, [&] { return llama_encode(context, batch); });
}

size_t sb_state_size(llama_context *context, llama_seq_id sequence) {
    return guarded<size_t>(0, [&] { return llama_state_seq_get_size(context, sequence); });
}

size_t sb_save_state(llama_context *context, llama_seq_id sequence, uint8_t *state, size_t size) {
    return guarded<size_t>(0, [&] { return llama_state_seq_get_data(context, state, size, sequence); });
}

size_t sb_restore_state(llama_context *context, llama_seq_id sequence, const uint8_t *state, size_t size) {
    return guarded<size_t>(0, [&] { return llama_state_seq_set_data(context, state, size, sequence); });
}

void sb_watch_flag(llama_context *context, bool *flag) {
    llama_set_abort_callback(
        context, [](void *data) { return __atomic_load_n(static_cast<bool *>(data), __ATOMIC_RELAXED); }, flag);
}

void sb_raise_flag(bool *flag) { __atomic_store_n(flag, true, __ATOMIC_RELAXED); }
