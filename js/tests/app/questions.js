// The three founding questions, and one for the small module, as one line of text.

export async function answer({ init, maze, tiles, walks }, small) {
  await Promise.all([init(), small.init()]);
  return [
    maze.reach("1 1\n0 9"),
    tiles.solve("8 6 7/2 5 4/3 0 1", { timeLimit: 60 }).length,
    walks.count({ to: [7, 7], steps: 10 }),
    new small.Maze([[1, 1, 9]]).solve().steps,
  ].join(" ");
}
