- {term: Gridness, means: "how hexagonal a cell's map of firing is. Above about 0.3, it counts as a grid."}
- {term: Rescaling, means: "0 if nothing moves with the walls, and 1 if all keeps its place in proportion. On an unchanged axis, the opposite way is negative."}
- {term: Keeping to the nearer wall, means: "0 for a fixed ratio between the walls, and 1 for a fixed distance from the nearer one."}
- term: Tethering
  match: "[Tt]ether(?:ing|ed)"
  means: for homing, 1 if responses move with the starting wall. For maps, the share that align with the wall last touched; chance is 0.5.
- {term: Overshoot, means: "the distance walked back, over that in the familiar room, less 1."}
- {term: Fisher information, means: how finely the senses resolve position at each place.}
- {term: Warped, match: "(?:un)?warped", means: "a code that is finer where the senses are. The unwarped control is regular, and “difference” is the first less the second."}
- {term: Left and right, match: left − right, means: "a room's halves of equal area, along x."}
- {term: 90% region, match: "90% regions?", means: the places that the observer is 90% sure to be among.}
- {term: Boundary proximity, match: "[Bb]oundary proximity", means: "responses match the learned nearness to all four walls, where a near wall counts for more."}
- {term: Fixed ratio, match: "[Ff]ixed ratio", means: "responses keep their place in proportion. With a fixed distance, they keep to the nearer wall."}
