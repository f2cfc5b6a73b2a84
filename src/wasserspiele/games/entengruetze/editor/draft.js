/** Edits to a set-up of Entengrütze in its file format. Each gives a new set-up; the server says if it is valid. */

/** @typedef {Record<string, string>} Team a seat's fields, by colour */
/** @typedef {{game: string, options: {players: number, goal: number | number[]}, animals: Team[]}} Setup */
/** @typedef {{team: Team, goal: number}} Absent a seat that was left out when the number of players went down */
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
 * A seat that comes back gets what it had. A new one gets its usual fields and, where goals differ, the furthest.
 * @param {Setup} setup
 * @param {number} players
 * @param {Team[]} usual the usual fields of a full table
 * @param {Absent[]} absent
 * @returns {{setup: Setup, absent: Absent[]}}
 */
export function withPlayers(setup, players, usual, absent) {
  const { goal } = setup.options;
  const goals = [goal].flat();
  const furthest = Math.max(...goals);
  const known = [...setup.animals.map((team, seat) => ({ team, goal: goals[seat] ?? furthest })), ...absent];
  const seats = usual.slice(0, players).map((team, seat) => known[seat] ?? { team, goal: furthest });
  const options = { ...setup.options, players, goal: Array.isArray(goal) ? seats.map((seat) => seat.goal) : goal };
  return { setup: { ...setup, options, animals: seats.map((seat) => seat.team) }, absent: known.slice(players) };
}
