// The tree that an attention mask describes, cut into paths.
//
// Going down a tree, each cell is seen by some of the rows that saw the one before. So along a
// path every row sees a first few cells and none after, and one number for each row says all that
// the mask did. A cell that no row sees is on no path. Masks that are no tree, such as a sliding
// window's, merely give shorter paths. The mask is the same in every layer, so this is done once a batch.
#pragma once

#include <ggml.h>

#include <cstdint>
#include <vector>

namespace kernels {

// One head's keys and values along a path fit in the first-level cache, or nearly.
constexpr int path_cells = 64;

// A Viewer is a row that sees the first so many cells of a path.
struct Viewer {
    int32_t row, cells;
};

struct Path {
    int32_t cells[path_cells];
    int length;
    int first_viewer, last_viewer; // those who see most come first
};

struct Paths {
    std::vector<Path> paths;
    std::vector<Viewer> viewers;
    std::vector<int64_t> work_before; // [rows + 1]: the cells that all earlier rows see, and one for each

    // read takes the first rows of an f16 mask. It returns false if that adds anything to a score but 0 or -infinity.
    bool read(const ggml_tensor *mask, int64_t rows, int64_t cells);
};

} // namespace kernels
