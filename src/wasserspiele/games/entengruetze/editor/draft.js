/** Edits to a set-up of Entengrütze in its file format. Each gives a new set-up; the server says if it is valid. */

/** @typedef {Record<string, string>} Team a seat's fields, by colour */
/** @typedef {{game: string, options: {players: number, goal: number | number[]}, animals: Team[]}} Setup */
/** @typedef {{seat: number, colour: string}} Animal */

/**
 * @param {Setup} setup
 * @returns {(Animal & {id: string})[]} each animal with the id of its field
 */
export const animals = (setup) =>
  setup.animals.flatMap((team, seat) => Object.entries(team).map(([colour, id]) => ({ seat, colour, id })));

/**
 * The animal on a field. If several share it, this is the one that is drawn on top.
 * @param {Setup} setup
 * @param {string | undefined} id
 */
export const animalOn = (setup, id) => animals(setup).findLast((animal) => animal.id === id);

/**
 * An animal that is in the way takes the field that the moved one leaves.
 * @param {Setup} setup
 * @param {Animal} animal
 * @param {string} id of its new field
 * @returns {Setup}
 */
export function moved(setup, { seat, colour }, id) {
  const teams = structuredClone(setup.animals);
  const other = animalOn(setup, id);
  if (other) teams[other.seat][other.colour] = teams[seat][colour];
  teams[seat][colour] = id;
  return { ...setup, animals: teams };
}

/**
 * A new seat gets its usual fields. Where each seat has its own goal, a new one gets the furthest.
 * @param {Setup} setup
 * @param {number} players
 * @param {Team[]} usual the usual fields of a full table
 * @returns {Setup}
 */
export function withPlayers(setup, players, usual) {
  const { goal } = setup.options;
  const seats = usual.slice(0, players);
  const goals = Array.isArray(goal) ? seats.map((_, seat) => goal[seat] ?? Math.max(...goal)) : goal;
  return {
    ...setup,
    options: { ...setup.options, players, goal: goals },
    animals: seats.map((team, seat) => setup.animals[seat] ?? team),
  };
}
