// A typical wrong solution: it finds one shortest path, and only then counts its turns.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>

const int ROWS = 14, COLUMNS = 10;
const int DOWN[] = {-1, 0, 1, 0}, RIGHT[] = {0, 1, 0, -1};
int board[ROWS * COLUMNS];

std::vector<int> shortest_path(int start, int end) {
    std::vector<int> parent(ROWS * COLUMNS, -1), path;
    std::queue<int> waiting;
    parent[start] = start;
    for (waiting.push(start); !waiting.empty(); waiting.pop()) {
        for (int way = 0; way < 4; way++) {
            int row = waiting.front() / COLUMNS + DOWN[way];
            int column = waiting.front() % COLUMNS + RIGHT[way];
            int cell = row * COLUMNS + column;
            if (row < 0 || row >= ROWS || column < 0 || column >= COLUMNS) continue;
            if (parent[cell] >= 0) continue;
            parent[cell] = waiting.front();
            if (!board[cell]) waiting.push(cell);
        }
    }
    if (parent[end] < 0) return path;
    for (int cell = end; cell != start; cell = parent[cell]) path.push_back(cell);
    path.push_back(start);
    std::reverse(path.begin(), path.end());
    return path;
}

int main() {
    for (int& value : board)
        if (scanf("%d", &value) != 1) return 1;
    for (int r1, c1, r2, c2; scanf("%d%d%d%d", &r1, &c1, &r2, &c2) == 4;) {
        int start = r1 * COLUMNS + c1, end = r2 * COLUMNS + c2, turns = 0;
        std::vector<int> path;
        if (start != end && board[start] && board[start] == board[end])
            path = shortest_path(start, end);
        for (size_t i = 2; i < path.size(); i++)
            turns += path[i] - path[i - 1] != path[i - 1] - path[i - 2];
        if (path.empty() || turns > 2) {
            puts("Failed!");
            continue;
        }
        puts("Succeed!");
        for (int cell : path) printf("(%d,%d)\n", cell / COLUMNS, cell % COLUMNS);
        board[start] = board[end] = 0;
    }
}
