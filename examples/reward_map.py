"""Turns a distance field into a reward map, and lets a greedy agent climb it."""

import numpy as np

from gridways import maze

DISCOUNT = 0.99
STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def main() -> None:
    world = maze.generate((41, 61), kind="braid", seed=3)
    # Steps cost the same both ways, so the field from the goal is each cell's distance to it.
    field = maze.distances(world, start=world.to)
    field.draw("reward_map.png")
    # The value of each cell for a reward of 1 at the goal. A wall is infinitely far, so worth 0.
    rewards = np.pad(DISCOUNT**field.distances, 1)

    cell, steps = world.start, 0
    while cell != world.to:
        beside = [(cell[0] + down, cell[1] + right) for down, right in STEPS]
        cell = max(beside, key=lambda place: rewards[place[0] + 1, place[1] + 1])
        steps += 1
    print(f"a greedy agent arrives in {steps} steps; the shortest path has {world.steps}")


if __name__ == "__main__":
    main()
