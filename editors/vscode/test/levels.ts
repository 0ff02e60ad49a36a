// Levels that the tests of both editors use.

/** The box is meant to be pushed aside, but the cell at 1,5 lets the player walk round it. */
export const GAP = `must-use: box
solution: RR
BABA IS   YOU  edge
FLAG IS   WIN  edge
BOX  IS   PUSH edge
edge edge edge edge
baba box  flag .
.    .    .    edge
`;
