#include "paths.h"

#include <algorithm>
#include <cstring>

namespace kernels {
namespace {

// Rows are taken in groups, so that those who see a cell are the bits of one number, the first row highest.
using Rows = unsigned __int128;
constexpr int group_rows = 128;

constexpr ggml_fp16_t hidden = 0xfc00; // -infinity
constexpr uint64_t four_hidden = 0x0001000100010001ull * hidden;

Rows bit(int row) { return Rows(1) << (group_rows - 1 - row); }

struct Cell {
    Rows seen_by;
    int32_t index;
};

// mark notes the cells that a row sees, and returns their number, or -1 for an entry that is a bias.
int64_t mark(const ggml_fp16_t *mask, Rows row, std::vector<Cell> &cells) {
    int64_t seen = 0;
    for (size_t i = 0; i < cells.size(); i++) {
        if (i + 4 <= cells.size() && memcmp(mask + i, &four_hidden, sizeof four_hidden) == 0) {
            i += 3;
        } else if (mask[i] == 0) {
            cells[i].seen_by |= row;
            seen++;
        } else if (mask[i] != hidden) {
            return -1;
        }
    }
    return seen;
}

// add_path takes as many of some cells as make a path, and returns the rest.
const Cell *add_path(Paths &to, const Cell *cells, const Cell *end, int first_row) {
    Path path{{cells[0].index}, 1, int(to.viewers.size()), 0};
    for (int &n = path.length; n < path_cells && cells + n < end && (cells[n].seen_by & ~cells[n - 1].seen_by) == 0; n++) {
        path.cells[n] = cells[n].index;
    }
    Rows further = 0;
    for (int n = path.length; n > 0; further = cells[--n].seen_by) {
        int row = first_row;
        for (Rows leaving = cells[n - 1].seen_by & ~further; leaving != 0; leaving <<= 1, row++) {
            if (leaving & bit(0)) {
                to.viewers.push_back({row, n});
            }
        }
    }
    path.last_viewer = to.viewers.size();
    to.paths.push_back(path);
    return cells + path.length;
}

} // namespace

bool Paths::read(const ggml_tensor *mask, int64_t rows, int64_t cell_count) {
    paths.clear();
    viewers.clear();
    work_before.assign(1, 0);
    std::vector<Cell> cells;
    for (int64_t first = 0; first < rows; first += group_rows) {
        cells.resize(cell_count);
        for (int32_t i = 0; i < cell_count; i++) {
            cells[i] = {0, i};
        }
        for (int64_t r = first; r < std::min(rows, first + group_rows); r++) {
            const auto *entries = reinterpret_cast<const ggml_fp16_t *>(static_cast<const char *>(mask->data) + r * mask->nb[1]);
            const int64_t seen = mark(entries, bit(r - first), cells);
            if (seen < 0) {
                return false;
            }
            work_before.push_back(work_before.back() + seen + 1);
        }
        cells.erase(std::remove_if(cells.begin(), cells.end(), [](const Cell &c) { return c.seen_by == 0; }), cells.end());
        // In this order a cell comes before those under it, and is followed by the branch that has its first row.
        std::stable_sort(cells.begin(), cells.end(), [](const Cell &a, const Cell &b) { return a.seen_by > b.seen_by; });
        for (const Cell *next = cells.data(), *end = next + cells.size(); next < end;) {
            next = add_path(*this, next, end, first);
        }
    }
    return true;
}

} // namespace kernels
