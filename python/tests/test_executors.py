"""A batch gives the same answers on any executor, with any number of workers."""

import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from dask.distributed import Client, LocalCluster

import gridways
from gridways import maze, tiles
from gridways.maze import _workers

GRID = np.random.default_rng(0).random((60, 60)) < 0.75
QUERIES = np.random.default_rng(1).integers(0, 60, (1000, 4))


@pytest.fixture(scope="module", params=["1 thread", "3 threads", "2 processes", "2 dask"])
def executor(request, cache):
    count, kind = int(request.param[0]), request.param[2:]
    if kind == "dask":
        options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
        with LocalCluster(n_workers=count, **options) as cluster, Client(cluster) as client:
            yield client.get_executor()
    else:
        with (ProcessPoolExecutor if kind == "processes" else ThreadPoolExecutor)(count) as pool:
            yield pool


def test_puzzles(executor):
    boards = tiles.generate((3, 4), count=30, seed=1, goal="first", executor=executor)
    assert boards == tiles.generate((3, 4), count=30, seed=1, goal="first")
    goal = np.arange(12).reshape(3, 4)
    assert tiles.solve_many(boards, goal, executor=executor) == tiles.solve_many(boards, goal)
    assert tiles.count_many(boards, goal, executor=executor) == tiles.count_many(boards, goal)


@pytest.mark.parametrize("index", [False, True])
def test_queries(executor, index):
    prepared = maze.Maze(GRID, moves=8, index=index)
    assert prepared.solve_many(QUERIES, executor=executor) == prepared.solve_many(QUERIES)
    reachable = prepared.reach_many(QUERIES, executor=executor)
    assert np.array_equal(reachable, prepared.reach_many(QUERIES))


def test_a_data_set_and_its_progress(executor):
    heard = []
    made = maze.generate(count=100, executor=executor, progress=lambda *pair: heard.append(pair))
    assert made == maze.generate(count=100)
    assert len(heard) > 1
    assert heard[-1] == (100, 100)


def test_errors_come_back_whole(executor):
    with pytest.raises(gridways.InputError, match="query 1001"):
        maze.solve_many(GRID, [*QUERIES, (0, 0, 60, 0)], executor=executor)
    with pytest.raises(gridways.InputError, match="unknown method"):
        tiles.solve_many(["1/0"], method="magic", executor=executor)


def test_a_worker_loads_a_maze_once():
    _workers._load_once.cache_clear()
    with ThreadPoolExecutor(3) as pool:
        maze.solve_many(GRID, QUERIES, executor=pool)
    loads = _workers._load_once.cache_info()
    assert (loads.misses, loads.hits) == (1, 3)


def test_equal_batches_at_once_share_no_task(executor):
    def give_up(done, total):
        raise LookupError

    expected = maze.solve_many(GRID, QUERIES)
    with pytest.raises(LookupError):
        maze.solve_many(GRID, QUERIES, executor=executor, progress=give_up)
    assert maze.solve_many(GRID, QUERIES, executor=executor) == expected


def test_a_large_map_is_not_sent_with_every_few_queries():
    class Weighing(ThreadPoolExecutor):
        sent = 0

        def submit(self, *task):
            self.sent += len(pickle.dumps(task))
            return super().submit(*task)

    grid = np.random.default_rng(0).random((2048, 2048)) < 0.75
    with Weighing(2) as pool:
        maze.Maze(grid).reach_many(np.zeros((65536, 4), int), executor=pool)
    assert 0 < pool.sent < 100e6
