// What Go calls. A set is named by its index among those that can run here.
#pragma once

#include <ggml-backend.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float highest;
    double log_sum;
} sb_log_sum;

int sb_kernels_count(void);
const char *sb_kernels_name(int set);
ggml_backend_dev_t *sb_kernels_devices(int set);
ggml_backend_buffer_type_t sb_kernels_panels(int set);
bool sb_kernels_packs(int type);
bool sb_kernels_attends(int64_t head_size);
sb_log_sum sb_kernels_log_sum(int set, const float *logits, int64_t count);
int64_t sb_kernels_spin(int set, int64_t rounds);

#ifdef __cplusplus
}
#endif
