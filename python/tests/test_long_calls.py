"""Ctrl-C, the GIL, limits and progress. Each endless call would run for hours."""

import _thread
import io
import signal
import threading

import numpy as np
import pytest
from tqdm import tqdm

import gridways
from gridways import maze, tiles, walks

HARD = tiles.generate((5, 5), count=2)
ENDLESS = [
    lambda **limits: tiles.solve(HARD[0], method="idastar", **limits),
    lambda **limits: tiles.solve_many(HARD, method="idastar", threads=2, **limits),
    lambda **limits: walks.count(board=(300, 300), steps=10**8, mod=7, method="dp", **limits),
]


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_a_call_while_other_threads_run(call):
    # A shell starts a background job with Ctrl-C ignored, and the call would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer is Python code, so it fires only if the call has let go of the GIL.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert walks.count(to=(7, 7), steps=10) == 515813


def test_an_exception_of_the_callback_ends_the_call():
    def give_up(done, total):
        assert threading.current_thread() is threading.main_thread()
        raise LookupError(walks.count(to=(7, 7), steps=10))

    with pytest.raises(LookupError, match="515813"):
        ENDLESS[2](progress=give_up)


def test_a_bare_answer_raises_when_it_is_stopped():
    with pytest.raises(gridways.StoppedError, match="time limit"):
        walks.series(board=(300, 300), steps=10**6, mod=7, time_limit=0.05)


def test_work_past_the_memory_limit_is_refused():
    with pytest.raises(gridways.TooLargeError, match="memory"):
        maze.distances(np.ones((2000, 2000), bool), memory_limit="8M")
    for generate in (maze.generate, tiles.generate):
        with pytest.raises(gridways.TooLargeError, match="memory"):
            generate(count=10**15)


def test_progress_ends_at_the_total():
    heard = []
    maze.generate(count=500, progress=lambda done, total: heard.append((done, total)))
    assert heard[-1] == (500, 500)
    assert heard == sorted(heard)


@pytest.mark.parametrize("pick", [lambda bar: bar, lambda bar: bar.update])
def test_progress_takes_a_tqdm_bar(pick):
    with tqdm(file=io.StringIO()) as bar:
        tiles.solve_many(tiles.generate(3, count=40), progress=pick(bar))
        assert (bar.n, bar.total) == (40, 40)
