// The players of players.py whose mistake shows in a function, in JavaScript and by the same names.
// A player takes the rows and two cells with equal tiles, and returns the cells of a route or null.

const DIRECTIONS = [[-1, 0], [0, 1], [1, 0], [0, -1]];

const same = (p, q) => p[0] === q[0] && p[1] === q[1];
const at = (rows, [r, c]) => rows[r]?.[c];
const step = (cell, way) => [cell[0] + way[0], cell[1] + way[1]];
const has = (path, cell) => path.some((other) => same(other, cell));
const bends = (path) => path.slice(2).map((q, n) => path[n][0] !== q[0] && path[n][1] !== q[1]);
const turnsOf = (flags) => flags.filter(Boolean).length;
const shortSide = (rows) => Math.min(rows.length, rows[0].length);

function steps({ path, turns, facing }) {
  return DIRECTIONS.map((way) => ({
    path: [...path, step(path.at(-1), way)],
    turns: facing && facing !== way ? turns + 1 : turns,
    facing: way,
  }));
}

function marking(key, again = () => false) {
  return (seen, state) => {
    const mark = key(state.path.at(-1), state.facing, state.turns);
    if (seen.has(mark) && !again(state.turns, seen.get(mark))) return false;
    seen.set(mark, state.turns);
    return true;
  };
}

const BY_STATE = marking((cell, way, turns) => `${cell} ${way} ${turns}`);
const BY_CELL = marking(String);
const BY_CELL_AND_WAY = marking((cell, way) => `${cell} ${way}`);
const BY_FEWER_TURNS = marking(String, (turns, before) => turns < before);

function search(rows, a, b, options = {}) {
  const { admit = BY_STATE, depthFirst = false, limit = 2 } = options;
  const { free = (cell) => at(rows, cell) === 0, goal = (cell) => same(cell, b) } = options;
  const seen = new Map();
  const waiting = [{ path: [a], turns: 0 }];
  while (waiting.length) {
    const state = depthFirst ? waiting.pop() : waiting.shift();
    if (depthFirst && state.facing && !admit(seen, state)) continue;
    for (const next of steps(state)) {
      const cell = next.path.at(-1);
      if (next.turns > limit || has(state.path, cell)) continue;
      if (goal(cell)) return next.path;
      if (free(cell) && (depthFirst || admit(seen, next))) waiting.push(next);
    }
  }
  return null;
}

const searching = (options) => (rows, a, b) => search(rows, a, b, options);

const avoiding = (unused) => (rows, a, b) =>
  search(rows, a, b, { free: (cell) => at(rows, cell) === 0 && !unused(rows, cell, a, b) });

const passing = (through) => (rows, a, b) =>
  search(rows, a, b, { free: (cell) => at(rows, cell) === 0 || through(rows, cell, a) });

function fewestTurnsFirst(rows, a, b) {
  const settled = new Set();
  const waiting = [{ path: [a], turns: 0 }];
  while (waiting.length) {
    const state = waiting.sort((one, other) => one.turns - other.turns).shift();
    const here = state.path.at(-1);
    if (same(here, b)) return state.path;
    if (settled.has(`${here}`)) continue;
    settled.add(`${here}`);
    for (const next of steps(state)) {
      const cell = next.path.at(-1);
      if (next.turns <= 2 && (same(cell, b) || at(rows, cell) === 0)) waiting.push(next);
    }
  }
  return null;
}

function raysStopAtVisited(rows, a, b) {
  const seen = new Set([`${a}`]);
  let paths = [[a]];
  for (let leg = 0; leg < 3; leg++) {
    const earlier = paths;
    paths = [];
    for (const start of earlier) {
      for (const way of DIRECTIONS) {
        let path = start;
        for (let cell = step(start.at(-1), way); !seen.has(`${cell}`); cell = step(cell, way)) {
          path = [...path, cell];
          if (same(cell, b)) return path;
          if (at(rows, cell) !== 0) break;
          seen.add(`${cell}`);
          paths.push(path);
        }
      }
    }
  }
  return null;
}

function neverUnmarks(rows, a, b) {
  const marked = new Set([`${a}`]);
  function visit(state) {
    for (const next of steps(state).filter(({ turns }) => turns <= 2)) {
      const cell = next.path.at(-1);
      if (same(cell, b)) return next.path;
      if (marked.has(`${cell}`) || at(rows, cell) !== 0) continue;
      marked.add(`${cell}`);
      const found = visit(next);
      if (found) return found;
    }
    return null;
  }
  return visit({ path: [a], turns: 0 });
}

function walk(corners) {
  const path = [corners[0]];
  for (const [r, c] of corners) {
    const way = [Math.sign(r - path.at(-1)[0]), Math.sign(c - path.at(-1)[1])];
    while (!same(path.at(-1), [r, c])) path.push(step(path.at(-1), way));
  }
  return path;
}

// Try each lane that is `wanted`, but forget to look at the cells that `unchecked` picks.
const scanning = (unchecked, wanted = () => true) => (rows, a, b) => {
  const lanes = [
    ...rows.map((_, r) => [[r, a[1]], [r, b[1]]]),
    ...rows[0].map((_, c) => [[a[0], c], [b[0], c]]),
  ];
  for (const [p, q] of lanes) {
    const path = walk([a, p, q, b]);
    const skipped = unchecked(path, p, q);
    const isClear = path.slice(1, -1).every((cell) => at(rows, cell) === 0 || has(skipped, cell));
    if (isClear && wanted(rows, a, p, q, b) && new Set(path.map(String)).size === path.length) {
      return path;
    }
  }
  return null;
};

const lanesWhere = (wanted) => scanning(() => [], wanted);
const length = (p, q) => Math.abs(p[0] - q[0]) + Math.abs(p[1] - q[1]);
const swapped = ([r, c]) => [c, r];

export const RIGHT = {
  "breadth-first": searching({}),
  "depth-first": searching({ depthFirst: true }),
  "line-scan": lanesWhere(() => true),
};

export const WRONG = {
  "shortest-path-first": (rows, a, b) => {
    const path = search(rows, a, b, { admit: BY_CELL, limit: 999 });
    return path && turnsOf(bends(path)) <= 2 ? path : null;
  },
  "visited-cell": searching({ admit: BY_CELL }),
  "visited-cell-depth-first": searching({ admit: BY_CELL, depthFirst: true }),
  "visited-cell-and-direction": searching({ admit: BY_CELL_AND_WAY }),
  "visited-cell-and-direction-depth-first": searching({ admit: BY_CELL_AND_WAY, depthFirst: true }),
  "drops-ties": searching({ admit: BY_FEWER_TURNS }),
  "drops-ties-depth-first": searching({ admit: BY_FEWER_TURNS, depthFirst: true }),
  "fewest-turns-first": fewestTurnsFirst,
  "rays-stop-at-visited": raysStopAtVisited,
  "recursive-never-unmarks": neverUnmarks,
  "no-top-row": avoiding((rows, [r]) => r === 0),
  "no-bottom-row": avoiding((rows, [r]) => r === rows.length - 1),
  "no-left-column": avoiding((rows, [, c]) => c === 0),
  "no-right-column": avoiding((rows, [, c]) => c === rows[0].length - 1),
  "shallow-detours": avoiding((rows, [, c], a, b) => c > Math.max(a[1], b[1]) + 7),
  "stops-at-any-equal-tile": (rows, a, b) =>
    search(rows, a, b, { goal: (cell) => at(rows, cell) === at(rows, a) }),
  "passes-equal-tiles": passing((rows, cell, a) => at(rows, cell) === at(rows, a)),
  "leaves-the-board": passing((rows, [r, c]) => r === -1 && c >= -1 && c <= rows[0].length),
  "turns-on-a-tile": scanning((path, p, q) => [p, q]),
  "skips-the-second-corner": scanning((path, p, q) => (!same(p, path[0]) && q[0] > p[0] ? [q] : [])),
  "skips-the-last-step": scanning((path, p, q) => (q[1] < path.at(-1)[1] ? [path.at(-2)] : [])),
  "compares-identity": (rows, a, b) => at(rows, a) <= 256 && search(rows, a, b),
  "swaps-row-and-column": (rows, a, b) => {
    const [first, second] = [at(rows, swapped(a)), at(rows, swapped(b))];
    return first && first === second && search(rows, swapped(a), swapped(b))?.map(swapped);
  },
  "allows-a-third-turn": searching({ limit: 3 }),
  "allows-one-turn": searching({ limit: 1 }),
  "short-buffer": (rows, a, b) => search(rows, a, b)?.slice(0, rows.length + rows[0].length),
  "route-without-corners": (rows, a, b) => search(rows, a, b) && [a, b],
  "last-row-and-column": (rows, a, b) =>
    b[0] < rows.length - 1 && b[1] < rows[0].length - 1 && search(rows, a, b),
  "scans-the-shorter-side": lanesWhere(
    (rows, a, p, q, b) => Math.max(length(a, p), length(p, q), length(q, b)) <= shortSide(rows),
  ),
  "one-bound-for-both": avoiding((rows, cell) => Math.max(...cell) > shortSide(rows)),
  "no-loop-over-columns": lanesWhere((rows, a, p, q, b) => p[0] === q[0] || same(a, p) || same(b, q)),
  "no-u-shapes": lanesWhere((rows, a, p, q, b) => length(a, p) + length(p, b) === length(a, b)),
  "straight-only": searching({ limit: 0 }),
  "first-step-turns": (rows, a, b) => {
    const others = DIRECTIONS.slice(1).map((way) => step(a, way));
    return search(rows, a, b, { limit: 1 }) ?? avoiding((_, cell) => has(others, cell))(rows, a, b);
  },
  "five-steps": lanesWhere((rows, a, p, q) => length(p, q) <= 5),
  "no-limit-on-turns": searching({ admit: BY_CELL, limit: 999 }),
  "last-turn-is-free": (rows, a, b) => {
    const path = search(rows, a, b, { limit: 3 });
    return search(rows, a, b) ?? (path && turnsOf(bends(path).slice(0, -1)) <= 2 ? path : null);
  },
};
